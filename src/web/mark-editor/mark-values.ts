import { notesToTell } from "../../../models/feedback/writing-note.js";
import { itemTotal } from "../../questions/item-total.js";
import type {
  AnswerToMarkFragment,
  MarkInput,
  StaffQuestionFragment as Question,
  StandingMarkFragment as Mark,
} from "../generated/graphql.js";
import { formatNumber } from "../text/format.js";
import { hasItems, partsOf, pointsOf, problemWith } from "./rubric-parts.js";

export type Annotation = Mark["annotations"][number];
export type Passage = NonNullable<Annotation["passage"]>;
type Prediction = NonNullable<AnswerToMarkFragment["prediction"]>;

/** A mark as it is being given. Numbers stay as they were typed. */
export interface MarkValues {
  /** Whether it is a bare total, with no verdicts. */
  isTotal: boolean;
  /** One for each part. */
  scores: string[];
  /** The ticked key points and deductions. */
  met: string[];
  adjustment: string;
  comment: string;
  annotations: Annotation[];
}

interface Scored {
  score: number;
  criteria: { name: string; score: number }[];
}

/** The scores of a mark or a suggestion, by part; without one, a blank for each. */
export function scoresOf(question: Question, isTotal: boolean, given?: Scored | null): string[] {
  if (isTotal) return [String(given?.score ?? "")];
  return question.criteria.map(({ name }) =>
    String(given?.criteria.find((criterion) => criterion.name === name)?.score ?? ""),
  );
}

export function blankValues(question: Question, wantsTotal = false): MarkValues {
  const isTotal = wantsTotal || !hasItems(question);
  const scores = scoresOf(question, isTotal);
  return { isTotal, scores, met: [], adjustment: "", comment: "", annotations: [] };
}

export function valuesOf(question: Question, mark: Mark): MarkValues {
  const isTotal = mark.criteria.length + mark.points.length === 0;
  return {
    isTotal,
    scores: scoresOf(question, isTotal, mark),
    met: mark.points.flatMap(({ id, met }) => (met ? id : [])),
    adjustment: mark.adjustment === 0 ? "" : String(mark.adjustment),
    comment: mark.comment ?? "",
    annotations: mark.annotations,
  };
}

/** The model's verdicts with their evidence. A criterion has evidence only where a judge quoted some. */
export function suggestedValues(
  question: Question,
  prediction: Prediction,
  wantsTotal = false,
): MarkValues {
  const blank = blankValues(question, wantsTotal);
  const { rubric } = prediction.explanation;
  return {
    ...blank,
    scores: scoresOf(question, blank.isTotal, prediction),
    met: rubric.flatMap(({ id, met }) => (met ? id : [])),
    annotations: rubric.flatMap(({ id, met, strength, evidence }) =>
      evidence && (met ?? strength !== null)
        ? { kind: "EVIDENCE", itemId: id, passage: evidence, text: null }
        : [],
    ),
  };
}

/** What the form starts from. A writer who may be at risk gets no notes from a program. */
export function openingValues(
  question: Question,
  { mark, prediction, concern }: AnswerToMarkFragment,
  blind: boolean,
  wantsTotal = false,
): MarkValues {
  if (mark) return valuesOf(question, mark);
  if (blind || !prediction) return blankValues(question, wantsTotal);
  const values = suggestedValues(question, prediction, wantsTotal);
  const notes = notesToTell(concern ? [] : prediction.explanation.notes).map(
    (note): Annotation => ({ kind: "WRITING_NOTE", itemId: null, ...note }),
  );
  return { ...values, annotations: [...values.annotations, ...notes] };
}

const verdictsIn = ({ isTotal, scores, met, adjustment }: MarkValues) =>
  JSON.stringify([isTotal, scores, met.toSorted(), adjustment]);

/** A mark from before an item was added can get a comment and stay as it is. */
function keepsOlderMark(question: Question, mark: Mark | null, values: MarkValues): boolean {
  return (
    mark !== null &&
    !values.isTotal &&
    mark.criteria.length + mark.points.length <
      question.criteria.length + pointsOf(question).length &&
    verdictsIn(valuesOf(question, mark)) === verdictsIn(values)
  );
}

export function totalOf(question: Question, values: MarkValues, mark: Mark | null): number {
  if (mark && keepsOlderMark(question, mark, values)) return mark.score;
  const { isTotal, scores, met, adjustment } = values;
  if (isTotal) return Number(scores[0]);
  const points = pointsOf(question);
  const verdicts = Object.fromEntries([
    ...question.criteria.map(({ id }, part) => [id, Number(scores[part])] as const),
    ...points.map(({ id }) => [id, Number(met.includes(id))] as const),
  ]);
  const items = itemTotal({ ...question, points }, verdicts);
  return Number(((items?.total ?? 0) + Number(adjustment)).toFixed(6));
}

/** For each part, the scores that the mark or the suggestion has, on a step or not. */
export function carriedScores(question: Question, answer: AnswerToMarkFragment, isTotal: boolean) {
  const carried = [answer.mark, answer.prediction].map((given) =>
    scoresOf(question, isTotal, given),
  );
  return partsOf(question, isTotal).map((_, part) =>
    carried.flatMap((scores) => scores[part] ?? []),
  );
}

/** What keeps it from being saved. A part shows its own problem, so that one has no words here. */
export function obstacleTo(question: Question, answer: AnswerToMarkFragment, values: MarkValues) {
  const { isTotal, scores, adjustment } = values;
  if (keepsOlderMark(question, answer.mark, values)) return null;
  const between = carriedScores(question, answer, isTotal);
  const wrong = partsOf(question, isTotal).find((part, index) =>
    problemWith(part, scores[index] ?? "", between[index] ?? []),
  );
  if (wrong)
    return isTotal ? "Correct the score first." : `Correct the score for ${wrong.name} first.`;
  if (scores.includes(""))
    return scores.length > 1 ? "Score every criterion first." : "Choose a score first.";
  if (isTotal) return null;
  if (!/^([+-]?\d*\.?\d+)?$/.test(adjustment))
    return "The adjustment must be a number, such as -0.5.";
  const total = totalOf(question, values, null);
  const { min, max } = question.scale;
  return total < min || total > max
    ? `With the adjustment the score is ${formatNumber(total)}, outside the scale of ${formatNumber(min)} to ${formatNumber(max)}.`
    : null;
}

/** Evidence counts only for a verdict that is given, and a remark outlasts an item that is gone. */
export function annotationsInForce(question: Question, { isTotal, met, annotations }: MarkValues) {
  const ids = [...question.criteria, ...pointsOf(question)].map(({ id }) => id);
  const given = isTotal ? [] : [...question.criteria.map(({ id }) => id), ...met];
  return annotations.flatMap((each) => {
    const itemId = ids.find((id) => id === each.itemId) ?? null;
    if (each.kind === "EVIDENCE") return itemId && given.includes(itemId) ? each : [];
    return each.text?.trim() ? { ...each, itemId } : [];
  });
}

export function markInput(
  question: Question,
  values: MarkValues,
  mark: Mark | null,
): Omit<MarkInput, "answers" | "answersAppeal"> {
  const { isTotal, scores, met, adjustment, comment } = values;
  const annotations = annotationsInForce(question, values);
  const words = { comment, annotations, questionVersion: question.version };
  if (keepsOlderMark(question, mark, values)) return words;
  if (isTotal) return { ...words, score: Number(scores[0]), isTotal: true };
  return {
    ...words,
    criteria: question.criteria.map(({ name }, part) => ({ name, score: Number(scores[part]) })),
    points: pointsOf(question).flatMap(({ id }) => (met.includes(id) ? id : [])),
    adjustment: Number(adjustment),
  };
}

/** The key points that came after the standing mark, and that saving would judge to be missing unasked. */
export function newlyMissing(question: Question, values: MarkValues, mark: Mark | null): string[] {
  if (!mark || values.isTotal || mark.points.length === 0 || keepsOlderMark(question, mark, values))
    return [];
  const known = [...values.met, ...mark.points.map(({ id }) => id)];
  return question.keyPoints.flatMap(({ id, text }) => (known.includes(id) ? [] : text));
}
