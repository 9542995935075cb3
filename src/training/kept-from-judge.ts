import type { Flag } from "../../models/prediction.js";
import type { Needs } from "../runtime/runtime.js";

const MAY_INSTRUCT: Flag[] = [
  "ADDRESSES_MARKER",
  "MAY_SWAY_JUDGE",
  "HIDDEN_CHARACTERS",
  "WRONG_LANGUAGE",
];

/**
 * The ids of the examples that the judge is not shown beside other students' answers. A copied one
 * is traced by its author and its text. Any flag that was ever raised counts, since one that came
 * and went with the briefing would change the briefing for ever.
 */
export async function keptFromJudge(app: Needs<"db">, questionId: string): Promise<string[]> {
  const rows = await app.db.$queryRaw<{ id: string }[]>`
    SELECT DISTINCT e.id FROM "Example" e
      JOIN "Submission" s ON s."studentId" = e."authorId"
      JOIN "Answer" a ON a."submissionId" = s.id AND a.text = e.text
    WHERE e."questionId" = ${questionId}
      AND (EXISTS (SELECT FROM "Concern" WHERE "answerId" = a.id)
        OR EXISTS (SELECT FROM "Prediction" WHERE "answerId" = a.id AND flags && ${MAY_INSTRUCT}::text[]))`;
  return rows.map(({ id }) => id);
}
