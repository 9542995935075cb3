import { quadraticWeightedKappa } from "../../models/evaluation/index.js";
import { type HeldOutScore, MARKS_BEFORE_TRUST } from "../../models/model.js";

const NOTICEABLE_KAPPA = 0.02;
const STANDARD_ERRORS = 2;

/**
 * Says, in words for the instructor, if a new model is worse than the serving one. The two are
 * compared on the same unseen answers, and a difference that chance could explain is ignored.
 */
export function worseThan(serving: HeldOutScore[], candidate: HeldOutScore[]): string | null {
  const earlier = new Map(serving.map(({ id, score }) => [id, score]));
  const pairs = candidate.flatMap(({ id, human, score }) => {
    const before = earlier.get(id);
    return before === undefined ? [] : [{ human, before, after: score }];
  });
  if (pairs.length < MARKS_BEFORE_TRUST) return null;

  const losses = pairs.map(
    ({ human, before, after }) => (after - human) ** 2 - (before - human) ** 2,
  );
  const mean = losses.reduce((sum, loss) => sum + loss, 0) / losses.length;
  const variance = losses.reduce((sum, loss) => sum + (loss - mean) ** 2, 0) / (losses.length - 1);
  if (mean <= STANDARD_ERRORS * Math.sqrt(variance / losses.length)) return null;

  const humans = pairs.map(({ human }) => human);
  const kappa = (side: "before" | "after") =>
    quadraticWeightedKappa(
      humans,
      pairs.map((pair) => pair[side]),
    ).value ?? 0;
  const [before, after] = [kappa("before"), kappa("after")];
  if (before - after < NOTICEABLE_KAPPA) return null;
  return (
    `This model agrees with your marks less than the one before it did: a kappa of ` +
    `${after.toFixed(2)} against ${before.toFixed(2)}, on the same ${pairs.length} answers.`
  );
}
