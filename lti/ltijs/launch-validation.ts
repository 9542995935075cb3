import type { RemoteJWKSet } from "jose";
import type { DatabasePlugin, Platform } from "ltijs";
import Auth from "ltijs/dist/Utils/Auth.js";
import { LaunchError, type LaunchErrorCode } from "../launch-errors.js";
import { verifySignature } from "../token-signature.js";
import { CLAIM } from "../vocabulary.js";

/** What the login that began this launch leads us to expect. */
export interface ExpectedLaunch {
  iss: string;
  clientId: string;
  nonce: string;
}

const CODES: Record<string, LaunchErrorCode | undefined> = {
  INVALID_JWT_RECEIVED: "INVALID_TOKEN",
  ISS_CLAIM_DOES_NOT_MATCH: "WRONG_ISSUER",
  UNREGISTERED_PLATFORM: "WRONG_AUDIENCE",
  AZP_DOES_NOT_MATCH_CLIENTID: "WRONG_AUDIENCE",
  NO_MESSAGE_TYPE_CLAIM: "WRONG_MESSAGE_TYPE",
  NO_TARGET_LINK_URI_CLAIM: "INVALID_CLAIMS",
  NO_RESOURCE_LINK_ID_CLAIM: "MISSING_RESOURCE_LINK",
  NO_LTI_VERSION_CLAIM: "WRONG_VERSION",
  WRONG_LTI_VERSION_CLAIM: "WRONG_VERSION",
  NO_DEPLOYMENT_ID_CLAIM: "MISSING_DEPLOYMENT",
  NO_SUB_CLAIM: "MISSING_USER",
  NO_ROLES_CLAIM: "MISSING_ROLES",
};

/** ltijs's validation, with clock leeway, the login's own nonce, and submission review. */
export class LaunchValidation extends Auth {
  static override async verifyToken(
    token: string,
    keys: RemoteJWKSet,
    expected: ExpectedLaunch,
    platform: Platform,
    database: DatabasePlugin,
  ): Promise<unknown> {
    const claims = await verifySignature(token, keys);
    if (claims.nonce !== expected.nonce) throw new LaunchError("INVALID_NONCE");
    // LTI Security 5.1.3. ltijs looks at `azp` only when it is there and `aud` is a list.
    const isShared = Array.isArray(claims.aud) && claims.aud.length > 1;
    if ((isShared || claims.azp) && claims.azp !== expected.clientId) {
      throw new LaunchError("WRONG_AUDIENCE");
    }
    await this.oidcValidation(claims, platform, expected, database);
    // A review request must carry all that a link's launch does.
    const isReview = claims[CLAIM.messageType] === "LtiSubmissionReviewRequest";
    const asLink = { ...claims, [CLAIM.messageType]: "LtiResourceLinkRequest" };
    await this.claimValidation(isReview ? asLink : claims);
    return claims;
  }
}

/** ltijs refuses with plain errors. Any other error, such as the database's, is passed on. */
export function asLaunchError(error: unknown): unknown {
  const code = error instanceof Error && CODES[error.message];
  return code ? new LaunchError(code) : error;
}
