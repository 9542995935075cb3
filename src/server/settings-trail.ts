import { isDeepStrictEqual } from "node:util";
import { audit } from "../access/audit.js";
import type { Needs } from "../runtime/runtime.js";

/** Records, as a process starts, the settings that bear on grades or on privacy, if they are new. */
export async function recordSettings({ db, settings }: Needs<"db" | "settings">): Promise<void> {
  const { publicUrl, retentionDays, privateLmsHosts, privateWebhookHosts, resources } = settings;
  const { encoder = null, vectors = null, liwc = null, judge } = resources;
  const detail = {
    ...{ publicUrl, retentionDays: retentionDays ?? null, privateLmsHosts, privateWebhookHosts },
    ...{ encoder, vectors, liwc },
    ...(judge && { judge: judge.model, judgeUrl: judge.url ?? null }),
  };
  const action = "SERVER_SETTINGS_CHANGED";
  const last = await db.auditEvent.findFirst({ where: { action }, orderBy: { id: "desc" } });
  if (isDeepStrictEqual(last?.detail, detail)) return;
  await audit(db, { tenantId: null, actor: null, action, detail });
}
