import type { Description, Mark } from "../../lti/coursework/coursework.js";
import { loadFeedback } from "../grading/feedback/load.js";
import { partsOf } from "../grading/grade-parts.js";
import { gradebookComments } from "../grading/gradebook-comments.js";
import { AS_SUGGESTION, suggestedScore } from "../grading/suggestions.js";
import { GIVEN_OUTSIDE } from "../intake/outside-marks.js";
import { plainText } from "../markup/plain-text.js";
import type { Task } from "../passback/leases.js";
import { convert } from "../questions/conversion.js";
import { isHolding } from "../questions/due-date.js";
import type { AssignmentWithQuestions, Question } from "../questions/lookup.js";
import { criteriaOf } from "../questions/rubric.js";
import type { Needs } from "../runtime/runtime.js";
import type { Pairing } from "./questions.js";

export interface Outgoing {
  mark: Mark;
  comment: string;
  /** It is the LMS's own mark, which was brought in. */
  isLmsMark: boolean;
}

/** The student sees the level that is picked, and would take it for a verdict on the criterion. */
const ONLY_A_SHARE =
  "The model scored the work as a whole. This is a share of that score, and not a verdict on this criterion.";

/** How the model divided its score among the criteria, which feedback leaves out until it is learned. */
async function sharesOfWhole(
  app: Needs<"db">,
  predictionId: string,
  question: Question,
  paired: Pairing[string],
): Promise<Mark["criteria"]> {
  const where = { id: predictionId };
  const prediction = await app.db.prediction.findUniqueOrThrow({ where, ...AS_SUGGESTION });
  const { itemScores } = convert(suggestedScore(prediction), question.current);
  const shares = Object.entries(paired.criteria).flatMap(([key, itemId]) => {
    const score = itemScores?.[itemId];
    return score === undefined ? [] : [[key, { score, comment: ONLY_A_SHARE }] as const];
  });
  return Object.fromEntries(shares);
}

/** A delivery's grade, question by question, in the LMS's terms. A withdrawal has none. */
export async function marksToSend(
  app: Needs<"db" | "now">,
  { gradeId, comment: whole }: Task,
  assignment: AssignmentWithQuestions,
  pairing: Pairing,
  { needsEveryCriterion }: Description,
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

  for (const [place, { questionId, score, maxScore, markId, predictionId }] of parts.entries()) {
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
    const lacksCriteria = needsEveryCriterion && criteria.length === 0 && items.length > 0;
    const filled =
      lacksCriteria && markId === null && predictionId !== null
        ? await sharesOfWhole(app, predictionId, question, paired)
        : Object.fromEntries(criteria);
    const comment =
      assignment.questions.length === 1
        ? whole
        : (await gradebookComments(app.db, [grade], [question], reasonsHeld, now)).get(grade.id);
    outgoing.set(questionId, {
      mark: { share: score / maxScore, criteria: filled },
      comment: comment?.trim() ?? "",
      isLmsMark: fromLms.some(({ id }) => id === markId),
    });
  }
  return outgoing;
}
