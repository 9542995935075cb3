// The only folder that knows ltijs, whose next major version is a rewrite.

import { randomUUID } from "node:crypto";
import { decodeJwt } from "jose";
import ltijs, { type DatabasePlugin, type Provider } from "ltijs";
import Keyset from "ltijs/dist/Utils/Keyset.js";
import Request from "ltijs/dist/Utils/Request.js";
import { LaunchError } from "../launch-errors.js";
import { readLaunch, type DeepLinkingSettings, type Launch } from "../launch.js";
import type { PlatformKeys } from "../platform-keys.js";
import type { Platform } from "../platform.js";
import type { LtiStorage } from "../storage.js";
import { signAsTool } from "../tool-signature.js";
import { databasePlugin } from "./database-plugin.js";
import { asLaunchError, LaunchValidation } from "./launch-validation.js";

export interface LoginHints {
  login_hint: string;
  lti_message_hint?: string;
  lti_deployment_id?: string;
}

/** The messages that pass through the browser. */
export class Messages {
  private readonly database: DatabasePlugin;
  private readonly provider: Provider;

  constructor(
    private readonly storage: LtiStorage,
    platformKeys: PlatformKeys,
  ) {
    this.database = databasePlugin(storage, platformKeys);
    // ltijs exports one instance for the whole process. Ours is never deployed, since that would
    // take over SIGINT, and its routes are not served, so nothing is ever signed with this key.
    const ProviderClass = ltijs.Provider.constructor as new () => Provider;
    this.provider = new ProviderClass().setup(
      randomUUID(),
      { plugin: this.database },
      { cors: false },
    );
  }

  /** Where to send the browser to have the LMS sign a launch. */
  async authorizationUrl(
    { issuer, clientId }: Platform,
    hints: LoginHints,
    { state, nonce, launchUrl }: { state: string; nonce: string; launchUrl: string },
  ): Promise<string> {
    const platform = await this.provider.getPlatform(issuer, clientId);
    if (!platform) throw new LaunchError("UNKNOWN_PLATFORM");
    // The login's own target is unsigned, and the LMS matches the redirect URI exactly.
    const login = { ...hints, client_id: clientId, target_link_uri: launchUrl };
    const query = await Request.ltiAdvantageLogin(login, platform, state);
    const url = new URL(await platform.platformAuthenticationEndpoint());
    for (const [name, value] of Object.entries({ ...query, nonce }))
      url.searchParams.set(name, value);
    return url.href;
  }

  /** Verifies an id_token against the login that asked for it, and spends that login's nonce. */
  async verifyLaunch(
    token: string,
    { issuer, clientId }: Platform,
    nonce: string,
  ): Promise<Launch> {
    try {
      decodeJwt(token);
    } catch {
      // ltijs throws a bare SyntaxError for a token that is not JSON.
      throw new LaunchError("INVALID_TOKEN");
    }
    const expected = { iss: issuer, clientId, nonce };
    const platformFor = async (_issuer: string, audience: unknown) =>
      audience === clientId && this.provider.getPlatform(issuer, clientId);
    try {
      return readLaunch(
        await LaunchValidation.validateToken(
          token,
          false,
          expected,
          platformFor,
          undefined,
          this.database,
        ),
      );
    } catch (error) {
      throw asLaunchError(error);
    }
  }

  async deepLinkingResponse(
    { issuer, clientId }: Platform,
    { deploymentId, settings }: { deploymentId: string; settings: DeepLinkingSettings },
    item: object,
  ): Promise<string> {
    const platformContext = { deepLinkingSettings: settings };
    const request = { iss: issuer, clientId, deploymentId, platformContext };
    const message = await this.provider.DeepLinking.createDeepLinkingMessage(request, [item]);
    // ltijs dates it this very second, which an LMS whose clock is behind would refuse.
    return signAsTool(decodeJwt(message), await this.storage.signingKey());
  }

  keySet(): Promise<{ keys: object[] }> {
    return Keyset.build(this.database);
  }
}
