import { WITHOUT } from "../../models/meaning/networks.js";
import type { WithEngine } from "../engine/engine.js";
import { OUTAGES } from "../runtime/outages.js";
import type { Needs } from "../runtime/runtime.js";

/** Looks for what an outage left behind: answers with no score, and models fitted without a network. */
export async function recoverFromOutages(app: Needs<"db" | "jobs"> & WithEngine): Promise<void> {
  const stalled = await app.db.answer.groupBy({
    by: "questionId",
    where: { state: "WAITING", scoringError: { in: OUTAGES } },
  });
  for (const { questionId } of stalled) await app.jobs.enqueue(app.db, "refresh", { questionId });

  for (const role of ["encoder", "reader"] as const) {
    const weakened = await app.db.$queryRaw<{ id: string }[]>`
      SELECT q.id FROM "Question" q JOIN "ModelVersion" m ON m.id = q."servingModelId"
      WHERE NOT q."modelPinned" AND strpos(m.report->>'warnings', ${WITHOUT[role]}) > 0
        AND NOT EXISTS (SELECT FROM "TrainingRun" WHERE "questionId" = q.id AND "finishedAt" IS NULL)`;
    if (weakened.length === 0 || !(await app.engine.hasNetwork(role))) continue;
    // After new work, since every question on the install may be among them.
    for (const { id } of weakened)
      await app.jobs.enqueue(app.db, "refresh", { questionId: id }, { priority: -1 });
  }
}
