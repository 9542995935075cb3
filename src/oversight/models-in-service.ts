import type { Principal } from "../access/principal.js";
import type { Needs } from "../runtime/runtime.js";
import { assignmentsOverseen } from "./use.js";

/** Counts the questions whose answers a model scores, by what that model blends. */
export async function modelsInService({ db }: Needs<"db">, principal: Principal) {
  const { tenantId, courseId } = principal;
  const served = { assignment: assignmentsOverseen(principal), servingModelId: { not: null } };
  const members = await db.$queryRaw<{ name: string; questions: number }[]>`
    SELECT member->>'name' AS name, count(DISTINCT q.id)::int AS questions
    FROM "Assignment" a JOIN "Question" q ON q."assignmentId" = a.id
    JOIN "ModelVersion" m ON m.id = q."servingModelId", jsonb_array_elements(m.report->'members') member
    WHERE a."tenantId" = ${tenantId} AND (${courseId}::text IS NULL OR a."courseId" = ${courseId})
      AND (member->>'weight')::float > 0
    GROUP BY 1 ORDER BY 2 DESC, 1`;
  const validated = { report: { path: ["evaluation", "count"], gt: 0 } };
  return {
    members,
    questions: await db.question.count({ where: served }),
    validated: await db.question.count({ where: { ...served, servingModel: validated } }),
    paused: await db.question.count({ where: { ...served, releasePausedAt: { not: null } } }),
  };
}
