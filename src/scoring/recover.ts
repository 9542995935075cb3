import { WITHOUT } from "../../models/meaning/networks.js";
import type { WithEngine } from "../engine/engine.js";
import { OUTAGES } from "../runtime/outages.js";
import type { Needs } from "../runtime/runtime.js";

/** Looks for what an outage left behind: answers with no score or screening, and models fitted without a network. */
export async function recoverFromOutages(app: Needs<"db" | "jobs"> & WithEngine): Promise<void> {
  const stalled = await app.db.answer.groupBy({
    by: "questionId",
    where: { state: "WAITING", scoringError: { in: OUTAGES } },
  });
  for (const { questionId } of stalled) await app.jobs.enqueue(app.db, "refresh", { questionId });

  const unscreened = await app.db.answer.groupBy({ by: "questionId", where: { screened: false } });
  for (const { questionId } of unscreened) await app.jobs.enqueue(app.db, "screen", { questionId });

  for (const role of ["encoder", "reader"] as const) {
    const weakened = await app.db.$queryRaw<{ language: string; ids: string[] }[]>`
      SELECT v.language, array_agg(q.id) AS ids
      FROM "Question" q JOIN "ModelVersion" m ON m.id = q."servingModelId"
        JOIN "QuestionVersion" v ON v.id = q."versionId"
      WHERE NOT q."modelPinned" AND strpos(m.report->>'warnings', ${WITHOUT[role]}) > 0
        AND NOT EXISTS (SELECT FROM "TrainingRun" WHERE "questionId" = q.id AND "finishedAt" IS NULL)
      GROUP BY v.language`;
    for (const { language, ids } of weakened) {
      if (!(await app.engine.hasNetwork(role, language))) continue;
      // After new work, since every question on the install may be among them.
      for (const questionId of ids)
        await app.jobs.enqueue(app.db, "refresh", { questionId }, { priority: -1 });
    }
  }
}
