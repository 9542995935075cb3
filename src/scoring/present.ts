// A stored prediction, told in the units of a later version of its question.
import { tidy } from "../questions/scale.js";
import type { Attribution, Explanation, KeyPointMatch } from "../../models/prediction.js";
import {
  type StoredPrediction,
  storedCriterionScores,
  suggestedScore,
} from "../grading/suggestions.js";
import { byCriterion, convert } from "../questions/conversion.js";
import { criteriaOf } from "../questions/rubric.js";
import type { Prisma, QuestionVersion } from "../runtime/db/generated/client.js";

type Scaled = StoredPrediction["version"];

/** What one unit of the old scale is on the new: of the total, or of the criterion with `id`. */
function unit(from: Scaled, to: Scaled, id?: string): number {
  const top = (version: Scaled) =>
    criteriaOf(version).find((item) => item.id === id)?.scale.max ?? version.scaleMax;
  return top(to) / top(from);
}

export function predictionOn(version: QuestionVersion, prediction: StoredPrediction) {
  const converted = convert(suggestedScore(prediction), version);
  const stored = storedCriterionScores.parse(prediction.criteria);
  const criteria = byCriterion(converted, version).map((item) => {
    const rawScore = stored.find(({ id }) => id === item.id)?.rawScore ?? 0;
    return { ...item, rawScore: rawScore * unit(prediction.version, version, item.id) };
  });
  const rawScore = prediction.rawScore * unit(prediction.version, version);
  return { score: converted.score, rawScore, criteria };
}

function times<Part extends { contribution: number }>(factor: number, parts: Part[]): Part[] {
  return parts.map((part) => ({ ...part, contribution: part.contribution * factor }));
}

function stretch(factor: number, { baseline, spans, features }: Attribution): Attribution {
  return {
    baseline: baseline * factor,
    spans: times(factor, spans),
    features: times(factor, features),
  };
}

/** One from before the reader lacks these fields. */
type Stored = Lacking<Omit<Explanation, "keyPoints">, "wrongIdeas" | "flagged"> & {
  keyPoints: Lacking<KeyPointMatch, "isSure" | "contradicted">[];
};
type Lacking<Whole, Field extends keyof Whole> = Omit<Whole, Field> & Partial<Pick<Whole, Field>>;

function withLaterFields(stored: Stored): Explanation {
  const keyPoints = stored.keyPoints.map((each) => ({
    isSure: false,
    contradicted: false,
    ...each,
  }));
  return { wrongIdeas: [], flagged: [], ...stored, keyPoints };
}

/** It still adds up to the raw score that `predictionOn` gives. */
export function explanationOn(
  version: QuestionVersion,
  row: { explanation: Prisma.JsonValue },
  given: QuestionVersion,
): Explanation {
  const explanation = withLaterFields(row.explanation as unknown as Stored);
  if (version.id === given.id) return explanation;
  const criteria = criteriaOf(version).flatMap(({ id, name }) => {
    const old = explanation.criteria[criteriaOf(given).findIndex((item) => item.id === id)];
    if (!old) return [];
    const factor = unit(given, version, id);
    const scores = { score: tidy(old.score * factor), rawScore: old.rawScore * factor };
    return [{ ...old, ...scores, ...stretch(factor, old), name }];
  });
  const factor = unit(given, version);
  const sentences = times(factor, explanation.sentences);
  return { ...explanation, ...stretch(factor, explanation), sentences, criteria };
}
