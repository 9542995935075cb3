import type { Principal } from "../access/principal.js";
import { found, submissionsInReach } from "../access/reach.js";
import type { App } from "../app.js";
import type { Submission } from "../db/generated/client.js";

export function findSubmission(app: App, principal: Principal, id: string): Promise<Submission> {
  const where = { AND: [{ id }, submissionsInReach(principal)] };
  return found("submission", app.db.submission.findFirst({ where }));
}
