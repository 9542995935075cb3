/** Canvas's OAuth2 provider, as read in oauth2_provider_controller.rb and authentication_methods.rb. */
import { randomBytes } from "node:crypto";
import { Router } from "express";
import type { Request } from "express";
import { z } from "zod";
import { bearerToken } from "../access-tokens.js";
import { html } from "../pages/html.js";
import { layout } from "../pages/layout.js";
import type { User } from "../records.js";
import { found, parseOrRefuse, Refusal, refuseAsJson, refusing } from "../refusal.js";
import type { Site } from "../site.js";
import type { Reply, Traffic } from "../traffic.js";
import type { OwnActivities } from "./activities.js";
import { membersOf } from "./records.js";

const LIFETIME_SECONDS = 3600;
const AUTHORIZE = "/login/oauth2/auth";

const asking = z.object({
  client_id: z.string(),
  response_type: z.literal("code"),
  redirect_uri: z.url(),
  scope: z.string().default(""),
  state: z.string().default(""),
  /** The sandbox has no sign-in, so its page asks who is there. */
  user: z.string().optional(),
});

const granting = z.object({
  client_id: z.string(),
  client_secret: z.string(),
  redirect_uri: z.string().optional(),
  code: z.string().optional(),
  refresh_token: z.string().optional(),
});

const newToken = () => `1~${randomBytes(24).toString("hex")}`;

/** The user behind a call, or the reply that turns it down. */
export function authenticate(site: Site, own: OwnActivities, request: Request, scope: string) {
  const grant = own.grants.find(({ access }) => access === bearerToken(request));
  const refusal = (message: string, headers?: Reply["headers"]) => ({
    refusal: { status: 401, headers, body: { errors: [{ message }] } },
  });
  if (!grant || grant.expiresAt < site.now()) {
    return refusal("Invalid access token.", { "WWW-Authenticate": 'Bearer realm="canvas-lms"' });
  }
  const isAllowed = scope === "" || grant.scopes.includes(scope);
  return isAllowed ? { user: grant.user } : refusal("Insufficient scopes on access token.");
}

export function oauthRoutes(site: Site, own: OwnActivities, traffic: Traffic): Router {
  const codes = new Map<string, { user: User; scopes: string[] }>();

  const authorize = refusing(refuseAsJson, (request, response) => {
    const asked = parseOrRefuse(asking, request.query, 400);
    if (asked.client_id !== own.key.clientId) throw new Refusal(401, "invalid_client");
    if (asked.redirect_uri !== own.key.redirectUri) throw new Refusal(400, "invalid_request");
    const back = (fields: Record<string, string>) => {
      const query = new URLSearchParams({ ...fields, state: asked.state });
      response.redirect(`${asked.redirect_uri}?${query.toString()}`);
    };
    const scopes = asked.scope.split(" ");
    if (!scopes.every((scope) => own.key.scopes.includes(scope))) {
      back({ error: "invalid_scope" });
    } else if (asked.user === undefined) {
      const staff = [...site.courses.values()].flatMap((course) =>
        membersOf(course, "instructor", "assistant"),
      );
      const links = [...new Set(staff)].map(
        ({ id, name }) =>
          html`<li><a href="${request.originalUrl}&user=${id}">Authorize as ${name}</a></li>`,
      );
      response.send(
        layout(
          site,
          "A tool asks to use your account",
          html`<ul>
            ${links}
          </ul>`,
        ).text,
      );
    } else {
      const code = newToken();
      codes.set(code, { user: found(site.users.get(asked.user), "That user"), scopes });
      back({ code });
    }
  });

  function issue({ body }: { body: unknown }): Reply {
    const form = parseOrRefuse(granting, body, 400);
    if (form.client_id !== own.key.clientId || form.client_secret !== own.key.secret) {
      return { status: 401, body: { error: "invalid_client" } };
    }
    const consent = form.redirect_uri === own.key.redirectUri && codes.get(form.code ?? "");
    codes.delete(form.code ?? "");
    const first = consent && { ...consent, access: "", refresh: newToken(), expiresAt: 0 };
    if (first) own.grants.push(first);
    const grant = first || own.grants.find(({ refresh }) => refresh === form.refresh_token);
    if (!grant) return { status: 400, body: { error: "invalid_grant" } };
    // A grant has one access token at a time.
    Object.assign(grant, { access: newToken(), expiresAt: site.now() + LIFETIME_SECONDS * 1000 });
    const user = { id: grant.user.serial, name: grant.user.name };
    const token = { access_token: grant.access, token_type: "Bearer", user };
    const refresh_token = first ? first.refresh : undefined;
    return { body: { ...token, refresh_token, expires_in: LIFETIME_SECONDS } };
  }

  function revoke(request: Request): Reply {
    const caller = authenticate(site, own, request, "");
    if ("refusal" in caller) return caller.refusal;
    own.grants = own.grants.filter(({ access }) => access !== bearerToken(request));
    return { body: {} };
  }

  const forUsers = z.object({ grant_type: z.enum(["authorization_code", "refresh_token"]) });
  const { token } = site.dialect.paths;
  return Router()
    .get(AUTHORIZE, authorize)
    .post(
      token,
      (request, _, next) => next(forUsers.safeParse(request.body).success ? undefined : "route"),
      traffic.serve("consent", issue),
    )
    .delete(token, traffic.serve("consent", revoke));
}
