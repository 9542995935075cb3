// The reasons for a person's mark. They come from that person's verdicts and words, and nothing else.
import { adjustmentOf, byPoint, convert } from "../../questions/conversion.js";
import { type ItemTotal, itemTotal } from "../../questions/item-total.js";
import { itemsOf, type Point, rubricOf, type Scaled } from "../../questions/rubric.js";
import { tidy } from "../../questions/scale.js";
import { annotationsOf } from "../annotations.js";
import type { StoredMark } from "../suggestions.js";
import { criterionFeedback, type Feedback, reason, shown } from "./feedback.js";
import { earnedWithoutKey, missingWithoutKey } from "./hidden-key.js";
import { nextStepFor, NOTHING_TO_CHANGE } from "./next-step.js";

export function feedbackFromMark(
  mark: StoredMark,
  text: string,
  version: Scaled,
  showsKeyPoints: boolean,
): Feedback {
  const given = convert(mark, version);
  const rubric = rubricOf(version);
  const { min, max } = rubric.scale;
  const items = given.itemScores && itemTotal(rubric, given.itemScores);
  const annotations = annotationsOf(mark, itemsOf(version));
  const remarks = annotations.filter(({ kind }) => kind !== "EVIDENCE");
  const about = (id: string) => ({
    passage:
      annotations.find(({ kind, itemId }) => kind === "EVIDENCE" && itemId === id)?.passage ?? null,
    comments: remarks.flatMap((each) => (each.itemId === id && !each.passage && each.text) || []),
  });
  const reasonFor = ({ id, text: words, worth }: Point, met: boolean) =>
    reason(
      words,
      met ? { ...about(id), points: tidy(worth) || null } : { ...about(id), passage: null },
    );

  const verdicts = byPoint(given, version);
  const made = verdicts.filter(
    ({ kind, met, worth }) => kind === "point" && met && (worth > 0 || given.score > min),
  );
  const faults = verdicts.filter(({ kind, met }) => kind === "deduction" && met);
  const beforeFaults = (items?.start ?? 0) + (items?.carried ?? 0) + worthOf(made);
  // Where the other points were enough, or the marker gave the top score all the same, none is missing.
  const isFull = given.score >= max || tidy(beforeFaults) >= max;
  const lacking = isFull ? [] : verdicts.filter(({ kind, met }) => kind === "point" && !met);
  const criteria = rubric.criteria.flatMap((criterion) => {
    const score = given.itemScores?.[criterion.id];
    return score === undefined ? [] : { criterion, score };
  });

  const earned = made.map((point) => reasonFor(point, true));
  const missing = lacking.map((point) => reasonFor(point, false));
  const told = [...made, ...faults, ...lacking, ...criteria.map(({ criterion }) => criterion)];
  const untold = remarks.filter(
    ({ itemId, passage }) => !passage && !told.some(({ id }) => id === itemId),
  );
  const marker = mark.byAssistant ? "the teaching assistant" : "your instructor";
  return {
    author: mark.byAssistant ? "ASSISTANT" : "INSTRUCTOR",
    text,
    isBare: given.itemScores === null,
    comments: [mark.comment, ...untold.map((each) => each.text)].flatMap((each) => each ?? []),
    earned: showsKeyPoints ? earned : earnedWithoutKey(earned),
    missing: [
      ...(showsKeyPoints ? missing : missingWithoutKey(missing)),
      ...faults.map((fault) => reasonFor(fault, true)),
    ],
    criteria: criteria.map(({ criterion, score }) =>
      criterionFeedback(criterion, score, about(criterion.id)),
    ),
    passages: remarks.flatMap(({ kind, passage, text: words }) =>
      passage && words ? { passage, text: words, isWritingNote: kind === "WRITING_NOTE" } : [],
    ),
    scoreNotes: items
      ? arithmetic(
          items,
          { min, max, beforeFaults, lost: worthOf(faults) },
          adjustmentOf(given, version),
        )
      : [
          given.itemScores
            ? "A criterion was added after this was marked. Until that is marked too, the score keeps its share of the top score."
            : `It was marked as a whole: ${shown(given.score)} out of ${shown(max)}.`,
        ],
    nextStep:
      given.score >= max && faults.length === 0
        ? NOTHING_TO_CHANGE
        : (nextStepFor({ criteria, points: [...lacking, ...faults], showsKeyPoints }) ??
          `Ask ${marker} if you do not see what would have earned more.`),
  };
}

function worthOf(points: Point[]): number {
  return points.reduce((sum, { worth }) => sum + worth, 0);
}

/** With these, a student can work the score out from the reasons. */
function arithmetic(
  { basis, start, carried, total }: ItemTotal,
  { min, max, beforeFaults, lost }: Record<"min" | "max" | "beforeFaults" | "lost", number>,
  adjustment: number,
): string[] {
  return [
    basis === "TOP" && lost === 0 && "None of the faults that cost marks was found.",
    basis !== "CRITERIA" && start > 0 && `Every answer starts from ${shown(start)}.`,
    carried > 0 &&
      `A point was added after this was marked. Until it is judged, it earns the same share as the others: ${shown(carried)}.`,
    tidy(beforeFaults) > max && `Credit stops at the top score, ${shown(max)}.`,
    tidy(Math.min(max, beforeFaults) + lost) < total && `No score is below ${shown(min)}.`,
    adjustment > 0 && `The marker added ${shown(adjustment)}.`,
    adjustment < 0 && `The marker took off ${shown(-adjustment)}${lost < 0 ? " more" : ""}.`,
  ].filter((note) => note !== false);
}
