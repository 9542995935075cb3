/** The platform's half of the OpenID Connect launch (1EdTech Security Framework 1.0, section 5.1). */
import { randomUUID } from "node:crypto";
import { CompactSign } from "jose";
import type { CompactJWSHeaderParameters } from "jose";
import { z } from "zod";
import { deploymentOf, launchClaims, targetLinkUri } from "./launch-claims.js";
import type { Claims } from "./launch-claims.js";
import { placeOf } from "./records.js";
import type { LaunchTarget } from "./records.js";
import { parseOrRefuse, Refusal } from "./refusal.js";
import { createSigningKey } from "./signing-key.js";
import type { SigningKey } from "./signing-key.js";
import type { Site } from "./site.js";

export const STORAGE_FRAME = "post_message_forwarding";

export interface FormPost {
  action: string;
  fields: Record<string, string>;
}

/** Ways to spoil an id_token. Each function edits its argument in place. */
export interface TokenTampering {
  claims?: (claims: Claims) => void;
  header?: (header: CompactJWSHeaderParameters) => void;
  /** Signs with a key that the site never published, under the published key's id. */
  key?: "unpublished";
}

const authenticationRequest = z.object({
  scope: z.literal("openid"),
  response_type: z.literal("id_token"),
  response_mode: z.literal("form_post"),
  prompt: z.literal("none"),
  client_id: z.string(),
  redirect_uri: z.string(),
  login_hint: z.string(),
  lti_message_hint: z.string(),
  nonce: z.string().min(1),
  state: z.string().min(1),
});

export class Launches {
  readonly #pending = new Map<string, { target: LaunchTarget; storage: object }>();
  #key?: Promise<SigningKey>;

  constructor(private readonly site: Site) {}

  /** Made on first use, because an RSA key takes longer than the rest of a start. */
  key(): Promise<SigningKey> {
    return (this.#key ??= createSigningKey());
  }

  async rotateKey(): Promise<void> {
    await (this.#key = createSigningKey());
  }

  /** The login initiation that the LMS's page posts to the tool. */
  initiate(target: LaunchTarget, offersStorage: boolean): FormPost {
    const { site } = this;
    const { course, tool } = placeOf(target);
    if (!tool.enabled) throw new Refusal(403, `${tool.name} has not been activated.`);
    const isCanvas = site.dialect.name === "canvas";
    const storage: FormPost["fields"] =
      isCanvas && offersStorage ? { lti_storage_target: STORAGE_FRAME } : {};
    // Moodle's hint is JSON, so it breaks in a tool that does not escape what it passes on.
    const hint = JSON.stringify({ launchid: randomUUID() });
    this.#pending.set(hint, { target, storage });
    const fields = {
      iss: site.issuer,
      client_id: tool.clientId,
      login_hint: target.user.id,
      lti_message_hint: hint,
      target_link_uri: targetLinkUri(site, target),
      [isCanvas ? "deployment_id" : "lti_deployment_id"]: deploymentOf(course, tool),
      ...storage,
    };
    return { action: tool.loginUrl, fields };
  }

  /** Answers the tool's authentication request. As on both platforms, a hint works once. */
  async authorize(parameters: unknown, tampering: TokenTampering = {}): Promise<FormPost> {
    const request = parseOrRefuse(authenticationRequest, parameters, 400);
    const pending = this.#pending.get(request.lti_message_hint);
    if (!pending) throw new Refusal(400, "This launch is unknown, or has been used already.");
    this.#pending.delete(request.lti_message_hint);

    const { target, storage } = pending;
    const { tool } = placeOf(target);
    if (request.client_id !== tool.clientId) throw new Refusal(400, "unauthorized_client");
    if (request.login_hint !== target.user.id) throw new Refusal(400, "access_denied");
    if (!tool.redirectUris.includes(request.redirect_uri)) {
      throw new Refusal(400, "Invalid redirect_uri");
    }
    const token = await this.#sign(launchClaims(this.site, target, request.nonce), tampering);
    return {
      action: request.redirect_uri,
      fields: { id_token: token, state: request.state, ...storage },
    };
  }

  async #sign(claims: Claims, tampering: TokenTampering): Promise<string> {
    const key = await this.key();
    const header = { alg: "RS256", typ: "JWT", kid: key.kid };
    tampering.claims?.(claims);
    tampering.header?.(header);
    const { privateKey } = tampering.key ? await createSigningKey() : key;
    const payload = Buffer.from(JSON.stringify(claims));
    return new CompactSign(payload).setProtectedHeader(header).sign(privateKey);
  }
}
