import { hkdfSync } from "node:crypto";
import type { Needs } from "../runtime/runtime.js";

/** Derived from the server's secret, so that neither the database nor a backup can sign. */
export function secretOf({ settings }: Needs<"settings">, webhookId: string): string {
  const key = hkdfSync("sha256", settings.secret, webhookId, "comarker webhook", 32);
  return `whsec_${Buffer.from(key).toString("base64")}`;
}
