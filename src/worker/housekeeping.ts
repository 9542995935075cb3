import { deleteExpiredSessions } from "../access/sessions.js";
import { wakeActivities } from "../activities/schedule.js";
import { deleteExpiredClaims } from "../grading/claims.js";
import { wakePostings } from "../grading/posting/post.js";
import { deleteUnusedUploads } from "../intake/uploads.js";
import { wakeDeliveries } from "../passback/deliver-grades.js";
import { sweepPictures } from "../pictures/deletion.js";
import { deleteExpiredLogins } from "../platforms/logins.js";
import type { Needs } from "../runtime/runtime.js";
import { deleteOldAttempts, wakeWebhooks } from "../webhooks/send.js";

export async function keepHouse(app: Needs<"db" | "jobs" | "now">): Promise<void> {
  await wakeDeliveries(app);
  await wakeActivities(app);
  await wakeWebhooks(app);
  await wakePostings(app);
  await deleteOldAttempts(app);
  await deleteExpiredSessions(app);
  await deleteExpiredLogins(app);
  await deleteExpiredClaims(app);
  await deleteUnusedUploads(app);
  await sweepPictures(app);
}
