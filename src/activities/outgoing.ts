import type { Mark } from "../../lti/coursework/coursework.js";
import { loadFeedback } from "../grading/feedback/load.js";
import { partsOf } from "../grading/grade-parts.js";
import { gradebookComments } from "../grading/gradebook-comments.js";
import { GIVEN_OUTSIDE } from "../intake/outside-marks.js";
import { plainText } from "../markup/plain-text.js";
import type { Task } from "../passback/leases.js";
import { isHolding } from "../questions/due-date.js";
import type { AssignmentWithQuestions } from "../questions/lookup.js";
import { criteriaOf } from "../questions/rubric.js";
import type { Needs } from "../runtime/runtime.js";
import type { Pairing } from "./questions.js";

export interface Outgoing {
  mark: Mark;
  comment: string;
  /** It is the LMS's own mark, which was brought in. */
  isLmsMark: boolean;
}

/** A delivery's grade, question by question, in the LMS's terms. A withdrawal has none. */
export async function marksToSend(
  app: Needs<"db" | "now">,
  { gradeId, comment: whole }: Task,
  assignment: AssignmentWithQuestions,
  pairing: Pairing,
): Promise<Map<string, Outgoing>> {
  const outgoing = new Map<string, Outgoing>();
  const grade = gradeId && (await app.db.grade.findUnique({ where: { id: gradeId } }));
  if (!grade) return outgoing;
  const now = app.now();
  const parts = partsOf(grade);
  const reasonsHeld = isHolding(assignment, "REASONS", now);
  const feedback = await loadFeedback(app.db, parts, now);
  const fromLms = await app.db.mark.findMany({
    where: { id: { in: parts.flatMap(({ markId }) => markId ?? []) }, markedBy: GIVEN_OUTSIDE },
    select: { id: true },
  });

  for (const [place, { questionId, score, maxScore, markId }] of parts.entries()) {
    const question = assignment.questions.find(({ id }) => id === questionId);
    const paired = Object.values(pairing).find((each) => each.questionId === questionId);
    if (!question || !paired) continue;
    const items = criteriaOf(question.current);
    const criteria = Object.entries(paired.criteria).flatMap(([key, itemId]) => {
      const name = items.find(({ id }) => id === itemId)?.name;
      const given = feedback[place]?.criteria.find((each) => each.name === name);
      if (!given) return [];
      const comment = reasonsHeld ? "" : given.comments.map(plainText).join("\n");
      return [[key, { score: given.score, comment }] as const];
    });
    const comment =
      assignment.questions.length === 1
        ? whole
        : (await gradebookComments(app.db, [grade], [question], reasonsHeld, now)).get(grade.id);
    outgoing.set(questionId, {
      mark: { share: score / maxScore, criteria: Object.fromEntries(criteria) },
      comment: comment?.trim() ?? "",
      isLmsMark: fromLms.some(({ id }) => id === markId),
    });
  }
  return outgoing;
}
