// Canvas's OAuth2 flow for a teacher's consent: doc/api/oauth_endpoints.md.
import { z } from "zod";
import { id } from "../../fields.js";
import type { Http } from "../../http.js";
import { failure, parseReply, succeeded } from "../../replies.js";

const COURSE = "/api/v1/courses/:course_id";
const SUBMISSION = `${COURSE}/assignments/:assignment_id/submissions/:user_id`;

/** One for each call that is made. docs/canvas.md lists the same, and a test keeps it so. */
export const CANVAS_SCOPES = [
  `url:GET|${COURSE}/permissions`,
  `url:GET|${COURSE}/users`,
  `url:GET|${COURSE}/assignments`,
  `url:GET|${COURSE}/assignments/:id`,
  `url:GET|${COURSE}/students/submissions`,
  `url:GET|${SUBMISSION}`,
  `url:PUT|${SUBMISSION}`,
  `url:GET|${COURSE}/quizzes/:quiz_id/questions`,
  `url:GET|${COURSE}/quizzes/:quiz_id/groups/:id`,
  `url:PUT|${COURSE}/quizzes/:quiz_id/submissions/:id`,
];

/** An API developer key. An LTI key cannot serve as one. */
export interface CanvasKey {
  site: string;
  clientId: string;
  secret: string;
  redirectUri: string;
}

export function consentUrl({ site, clientId, redirectUri }: CanvasKey, state: string): string {
  const query = new URLSearchParams({
    client_id: clientId,
    response_type: "code",
    redirect_uri: redirectUri,
    scope: CANVAS_SCOPES.join(" "),
    state,
  });
  return `${site}/login/oauth2/auth?${query.toString()}`;
}

const grantSchema = z.object({
  access_token: z.string(),
  /** It comes only with the first, and is used again and again. */
  refresh_token: z.string().optional(),
  user: z.object({ id }),
});

type Proof = { code: string } | { refresh_token: string };

export async function requestGrant(http: Http, key: CanvasKey, proof: Proof) {
  const fields = {
    grant_type: "code" in proof ? "authorization_code" : "refresh_token",
    client_id: key.clientId,
    client_secret: key.secret,
    redirect_uri: key.redirectUri,
    ...proof,
  };
  const reply = await http.send({
    url: `${key.site}/login/oauth2/token`,
    body: {
      type: "application/x-www-form-urlencoded",
      text: new URLSearchParams(fields).toString(),
    },
  });
  if (succeeded(reply)) return parseReply(reply, grantSchema);
  if (reply.text.includes("invalid_client")) throw failure(reply, "API_KEY_REFUSED");
  const isRevoked = /invalid_grant|refresh_token not found/.test(reply.text);
  throw failure(reply, isRevoked ? "CONSENT_NEEDED" : undefined);
}

export async function revokeGrant(http: Http, { site }: CanvasKey, bearer: string): Promise<void> {
  const body = { type: "application/json", text: "{}", method: "DELETE" } as const;
  const reply = await http.send({ url: `${site}/login/oauth2/token`, bearer, body });
  if (!succeeded(reply)) throw failure(reply);
}
