import { deleteExpiredSessions } from "../access/sessions.js";
import type { App } from "../app.js";
import { deleteExpiredLogins } from "../launch/logins.js";
import { wakeDeliveries } from "../passback/deliver-grades.js";

/** Each worker asks for this once a minute. */
export async function keepHouse(app: App): Promise<void> {
  await wakeDeliveries(app);
  await deleteExpiredSessions(app);
  await deleteExpiredLogins(app);
  await app.jobs.prune();
}
