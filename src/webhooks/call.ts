// One signed call, as https://www.standardwebhooks.com specifies it.
import { Webhook as Signer } from "standardwebhooks";
import type { Http, Reply } from "../../lti/http.js";
import { LmsError } from "../../lti/lms-error.js";
import { hashToken } from "../access/tokens.js";
import type { FeedEvent } from "../events/feed.js";
import type { Webhook } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { PRIVATE_HOSTS_REMEDY } from "./registry.js";
import { secretOf } from "./secret.js";

export interface Outcome {
  status: number | null;
  /** Null when the receiver took the event. */
  cause: string | null;
  message: string | null;
  retryAfterMs?: number;
}

export async function callWebhook(
  app: Needs<"settings" | "now">,
  http: Http,
  webhook: Webhook,
  { type, createdAt, ...data }: FeedEvent,
  signal: AbortSignal,
): Promise<Outcome> {
  const secret = secretOf(app, webhook.id);
  if (hashToken(secret) !== webhook.secretHash) {
    const message =
      "COMARKER_SECRET has changed, so this webhook's secret cannot be used. Make a new webhook, with this one's cursor as `after`.";
    return { status: null, cause: "SECRET_CHANGED", message };
  }
  const text = JSON.stringify({ type, timestamp: createdAt, data });
  const now = app.now();
  const headers = {
    "webhook-id": data.id,
    "webhook-timestamp": String(Math.floor(now.getTime() / 1000)),
    "webhook-signature": new Signer(secret).sign(data.id, now, text),
  };
  try {
    const body = { type: "application/json", text };
    return outcomeOf(await http.send({ url: webhook.url, headers, body, signal }), now);
  } catch (error) {
    if (!(error instanceof LmsError)) throw error;
    const remedy = error.code === "ADDRESS_REFUSED" ? ` ${PRIVATE_HOSTS_REMEDY}` : "";
    return { status: null, cause: error.code, message: error.message + remedy };
  }
}

/** Only 2xx is a success. A redirect is not followed. */
function outcomeOf({ status, headers }: Reply, now: Date): Outcome {
  if (status >= 200 && status < 300) return { status, cause: null, message: null };
  const wait = headers["retry-after"] ?? "";
  const retryAfterMs = /^\d+$/.test(wait) ? Number(wait) * 1000 : Date.parse(wait) - +now || 0;
  const cause = status === 410 ? "GONE" : "REFUSED";
  return { status, cause, message: `The receiver answered ${status}.`, retryAfterMs };
}
