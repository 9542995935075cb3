import type { Transaction } from "../runtime/db/database.js";
import type { Grade } from "../runtime/db/generated/client.js";
import { labelled } from "./feedback-drafts.js";
import { type GradePart, partsOf, unansweredOf } from "./grade-parts.js";

const EXCUSED = "It was added after you submitted, so it earns the same share as the rest.";
const INVITED =
  "It was added after you submitted. It earns nothing until you have answered it and that is marked.";

/** Says who gave each grade and, unless reasons are held until the due date, why. By grade id. */
export async function gradebookComments(
  tx: Transaction,
  grades: Grade[],
  questions: { id: string }[],
  reasonsHeld: boolean,
): Promise<Map<string, string>> {
  if (grades.length === 0) return new Map();
  const sources = reasonsHeld ? [] : grades.flatMap(partsOf).map(sourceOf);
  const rows = await tx.$queryRaw<{ id: string; reason: string | null; draft: string | null }[]>`
    SELECT id, comment AS reason, NULL AS draft FROM "Mark" WHERE id = ANY(${sources})
    UNION ALL
    SELECT p.id, explanation->>'summary', CASE WHEN q."sendsDrafts" THEN explanation->>'feedbackDraft' END
    FROM "Prediction" p JOIN "QuestionVersion" v ON v.id = p."versionId"
      JOIN "Question" q ON q.id = v."questionId"
    WHERE p.id = ANY(${sources})
      AND NOT EXISTS (SELECT FROM "Concern" WHERE "answerId" = p."answerId")`;
  const reasons = new Map(rows.map(({ id, reason, draft }) => [id, [reason, labelled(draft)]]));

  const ownLines = (grade: Grade) => [
    ...partsOf(grade).map((part) => {
      const giver = part.markId ? "Marked by a person." : "Marked by a model.";
      return { ...part, said: [giver, ...(reasons.get(sourceOf(part)) ?? [])] };
    }),
    ...unansweredOf(grade).map((part) => ({
      ...part,
      said: [part.excused ? EXCUSED : INVITED],
    })),
  ];
  return new Map(
    grades.map((grade) => {
      const own = ownLines(grade);
      const lines = questions.flatMap(({ id }, index) => {
        const line = own.find(({ questionId }) => questionId === id);
        if (!line) return [];
        const label =
          questions.length > 1 && `Question ${index + 1}: ${line.points} of ${line.maxPoints}.`;
        return [label, ...line.said].filter(Boolean).join(" ");
      });
      return [grade.id, lines.join("\n")];
    }),
  );
}

function sourceOf({ markId, predictionId }: GradePart): string {
  return markId ?? predictionId ?? "";
}
