// The reasons for a model's score: only what it is sure of, and only where that fits the score.
import { measuresAmount } from "../../../models/features/family.js";
import { NOTABLE } from "../../../models/feedback/summary.js";
import { notesToTell } from "../../../models/feedback/writing-note.js";
import type { Explanation } from "../../../models/prediction.js";
import { convert } from "../../questions/conversion.js";
import { itemTotal } from "../../questions/item-total.js";
import {
  criteriaOf,
  keyPointsOf,
  type Rubric,
  rubricOf,
  type Scaled,
} from "../../questions/rubric.js";
import { type StoredPrediction, suggestedScore } from "../suggestions.js";
import { criterionFeedback, type Feedback, NO_REASONS, reason } from "./feedback.js";
import { earnedWithoutKey, missingWithoutKey } from "./hidden-key.js";
import { nextStepFor, NOTHING_TO_CHANGE, REREAD } from "./next-step.js";

type Explained = StoredPrediction & { explanation: Explanation };

export function feedbackFromPrediction(
  prediction: Explained,
  text: string,
  version: Scaled,
  showsKeyPoints: boolean,
): Feedback {
  const whose = { author: "MODEL", text } as const;
  if (text.trim() === "") {
    const nextStep = "Write what you know, even if it is only part of an answer.";
    return { ...NO_REASONS, ...whose, missing: [reason("No answer was given.")], nextStep };
  }
  const { explanation, version: then } = prediction;
  const { score, itemScores } = convert(suggestedScore(prediction), version);
  const rubric = rubricOf(version);
  const [isLowest, isTop] = [score <= rubric.scale.min, score >= rubric.scale.max];
  const notable = NOTABLE * (then.scaleMax - then.scaleMin);

  const sure = sureVerdicts(prediction, rubric, score);
  const made = isLowest ? [] : sure.filter(({ met }) => met);
  const lacking = isTop ? [] : sure.filter(({ met }) => !met);
  const earned = made.map(({ text: words, evidence }) => reason(words, { passage: evidence }));
  const missing = lacking.map(({ text: words }) => reason(words));
  const criteriaThen = criteriaOf(then);
  const criteria = rubric.criteria.flatMap((criterion) => {
    const found = explanation.criteria[criteriaThen.findIndex(({ id }) => id === criterion.id)];
    const given = itemScores?.[criterion.id];
    return found?.isLearned && given !== undefined
      ? { criterion, score: given, passage: found.verdict?.evidence ?? null }
      : [];
  });

  const [best] = explanation.sentences.toSorted((a, b) => b.contribution - a.contribution);
  const counted =
    !isLowest && made.length === 0 && best && best.contribution > notable
      ? [
          reason("These words counted most for you.", {
            passage: { start: best.start, end: best.end },
          }),
        ]
      : [];
  const amount = explanation.features
    .filter(({ name }) => measuresAmount(name))
    .reduce((sum, { contribution }) => sum + contribution, 0);
  const isBrief = !isTop && amount < -notable;
  const named = [
    ...(showsKeyPoints ? missing : missingWithoutKey(missing)),
    ...(isBrief ? [reason("It says less than the answers that score higher.")] : []),
  ];
  const { notes } = explanation;
  const told = made.length + lacking.length;
  const isPartial = told > 0 && told < rubric.points.filter(({ kind }) => kind === "point").length;
  const isUnexplained = !isTop && named.length === 0 && criteria.length === 0;

  return {
    ...NO_REASONS,
    ...whose,
    earned: [...(showsKeyPoints ? earned : earnedWithoutKey(earned)), ...counted],
    missing: named,
    criteria: criteria.map(({ criterion, score: given, passage }) =>
      criterionFeedback(criterion, given, { passage, comments: [] }),
    ),
    passages: notesToTell(notes).map((note) => ({ ...note, isWritingNote: true })),
    scoreNotes: [
      isPartial && "The model names only the points that it is sure of, so there may be others.",
      isUnexplained && "The model is not sure enough of what is missing to name it. A person can.",
    ].filter((note) => note !== false),
    nextStep: isTop
      ? NOTHING_TO_CHANGE
      : (nextStepFor({ criteria, points: lacking, showsKeyPoints }) ??
        (isBrief
          ? "Take one of your points further, with a reason or an example."
          : notes.length > 0
            ? "Go through the notes on spelling and grammar, and correct what they point to."
            : REREAD)),
  };
}

/** None, if no way of judging the other items would give this score. */
function sureVerdicts({ explanation, version: then }: Explained, rubric: Rubric, score: number) {
  const pointsThen = keyPointsOf(then);
  const sure = rubric.points.flatMap((point) => {
    const found = explanation.keyPoints.find(({ index }) => pointsThen[index]?.id === point.id);
    // The model read other words than a reworded point has.
    return found?.isSure && pointsThen[found.index]?.text === point.text
      ? { ...point, met: found.met, evidence: found.evidence }
      : [];
  });
  const totalIf = (rest: "best" | "worst") => {
    const scores = rubric.points.map(({ id, worth }) => {
      const met = sure.find((each) => each.id === id)?.met ?? worth > 0 === (rest === "best");
      return [id, Number(met)] as const;
    });
    return itemTotal(rubric, Object.fromEntries(scores))?.total ?? score;
  };
  return totalIf("worst") <= score && score <= totalIf("best") ? sure : [];
}
