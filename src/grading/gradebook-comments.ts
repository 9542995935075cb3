import type { Transaction } from "../runtime/db/database.js";
import type { Grade } from "../runtime/db/generated/client.js";
import { feedbackText, whoMarked } from "./feedback/as-text.js";
import { loadFeedback } from "./feedback/load.js";
import { labelled } from "./feedback-drafts.js";
import { partsOf, unansweredOf } from "./grade-parts.js";

const EXCUSED = "It was added after you submitted, so it earns the same share as the rest.";
const INVITED =
  "It was added after you submitted. It earns nothing until you have answered it and that is marked.";

/** Says who gave each grade and, unless reasons are held until the due date, why. By grade id. */
export async function gradebookComments(
  tx: Transaction,
  grades: Grade[],
  questions: { id: string }[],
  reasonsHeld: boolean,
  now: Date,
): Promise<Map<string, string>> {
  if (grades.length === 0) return new Map();
  const parts = grades.flatMap(partsOf);
  const feedback = await loadFeedback(tx, parts, now);
  const said = new Map(
    feedback.map((each, place) => [
      parts[place]?.answerId,
      reasonsHeld
        ? whoMarked(each)
        : [feedbackText(each), labelled(each.draft)].filter(Boolean).join("\n"),
    ]),
  );

  const ownLines = (grade: Grade) => [
    ...partsOf(grade).map((part) => ({ ...part, said: said.get(part.answerId) })),
    ...unansweredOf(grade).map((part) => ({
      ...part,
      said: part.excused ? EXCUSED : INVITED,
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
        return [label, line.said].filter(Boolean).join(" ");
      });
      return [grade.id, lines.join("\n")];
    }),
  );
}
