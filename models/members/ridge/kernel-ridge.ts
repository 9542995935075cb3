/** Chooses the kernels for a question, and fits them to what the prior leaves unexplained. */
import { pause } from "../../cancellation.js";
import { products } from "../../compute/wasm/matrix-product.js";
import { isConstant, mean } from "../../evaluation/moments.js";
import type { QuestionKind } from "../../question.js";
import { Random } from "../../random.js";
import { asWritten, type Batch } from "../../readings/batch.js";
import type { ReadingWatch } from "../../readings/read.js";
import { markedResiduals } from "../../rubric/criteria.js";
import { criteriaIn, pointsIn } from "../../rubric/items.js";
import { verdictResiduals } from "../../rubric/verdicts.js";
import type { Fit, FitContext } from "../member.js";
import { trainingRows } from "../training-set.js";
import { conceptKernel } from "./concept-kernel.js";
import { readTokens } from "./concepts.js";
import { featureKernel } from "./feature-kernel.js";
import { impressionKernel, readImpressions } from "./impression-kernel.js";
import type { Kernel } from "./kernel.js";
import { meaningKernel, vectorOf } from "./meaning-kernel.js";
import { fitRidge, tune, type RidgeSettings } from "./ridge.js";
import { fittedRidge } from "./stored-ridge.js";
import { WeightedSum } from "./weighted-sum.js";
import { wordingKernel } from "./wording.js";

interface Defaults extends Record<
  "letters" | "terms" | "meaning" | "features" | "impression" | "penalty",
  number
> {
  /** How freely the marks may steepen or flatten the prior. */
  slope: number;
}

// Chosen on the training rows of ASAP-SAS, ASAP-AES and German SAF, and on four prompts of ELLIPSE.
const DEFAULTS: Record<QuestionKind, Defaults> = {
  "short-answer": {
    letters: 0.7,
    terms: 0.4,
    meaning: 0.3,
    features: 0.15,
    impression: 0.15,
    slope: 3,
    penalty: 0.6,
  },
  essay: {
    letters: 0.8,
    terms: 0.2,
    meaning: 0.2,
    features: 0.3,
    impression: 0.3,
    slope: 15,
    penalty: 0.8,
  },
};

/** Concepts take over part of the work of letters and meaning. */
const BESIDE_CONCEPTS = { concepts: 0.4, letters: 0.35, meaning: 0.2 };
/** Tokens and impressions take minutes to read past the first, and too much memory past the second. */
const MOST_MARKS_TO_READ_CLOSELY = { quick: 400, full: 3_000 };

/** Where on the progress bar the meanings, the concepts, the impressions and the wording have been read. */
const MEANINGS_READ = 0.15;
const CONCEPTS_READ = 0.3;
const IMPRESSIONS_READ = 0.6;
const WORDING_READ = 0.8;
const TEXTS_PER_PAUSE = 64;

export async function fitKernelRidge(context: FitContext): Promise<Fit> {
  const { question, rubric, examples, isPhrase, seed, signal, onProgress } = context;
  const { min, max } = question.scale;
  const rows = trainingRows(context);
  const marks = rows.map(({ score }) => score);
  const batch = context.batchOf(rows);
  const defaults = await (isPhrase ? phraseSettings(context) : proseSettings(context, batch));
  onProgress({ stage: "Learning from the marks", fraction: WORDING_READ });

  // A phrase unlike every marked one is most likely wrong, however few wrong ones were marked.
  const level = isPhrase && !isConstant(marks) ? min : mean(marks);
  const prior = context.prior
    ? WeightedSum.single("prior", null, context.prior)
    : new WeightedSum(level);
  const priorValues = await prior.predict(batch);
  if (context.prior && !isPhrase) {
    const kernel = slopeKernel(prior, priorValues, max - min);
    defaults.kernels.push({ kernel, weight: DEFAULTS[question.kind].slope });
  }
  const residuals = marks.map((mark, row) => mark - priorValues[row]!);
  const settings = tune(defaults, residuals, new Random(seed));
  const fit = (chosen: number[], targets: number[][]) =>
    fitRidge(
      settings,
      new Random(seed).shuffled(chosen),
      targets.map((target) => marks.map((_, row) => target[row] ?? 0)),
      () => pause(signal),
    );

  const { sum, leftOut } = (await fit([...marks.keys()], [residuals]))[0]!;
  const byCriterion = markedResiduals(criteriaIn(rubric), examples);
  const criterionFits = byCriterion ? await fit(byCriterion.rows, byCriterion.targets) : [];
  const points: [string, WeightedSum][] = [];
  if (examples.some((example) => example.points)) {
    const verdicts = await context.priorVerdicts(batch);
    for (const { rows: judged, ids, targets } of verdictResiduals(rubric, examples, verdicts)) {
      for (const [at, each] of (await fit(judged, targets)).entries())
        points.push([ids[at]!, each.sum]);
    }
  }
  return {
    fitted: fittedRidge(
      WeightedSum.of([
        [1, prior],
        [1, sum],
      ]),
      criterionFits.map((each) => each.sum),
      points,
    ),
    heldOut: new Map(examples.map((_, row) => [row, priorValues[row]! + leftOut.get(row)!])),
  };
}

function reading({ onProgress }: FitContext, from: number, to: number) {
  return (fraction: number) =>
    onProgress({ stage: "Reading the answers", fraction: from + (to - from) * fraction });
}

async function phraseSettings(context: FitContext): Promise<RidgeSettings> {
  const { table } = await context.trainingSet(reading(context, 0, WORDING_READ));
  const kernel = wordingKernel(table, { letters: 0.35, terms: 0.65 }, true);
  return { kernels: [{ kernel, weight: 1 }], bias: 0, penalty: 0.05 };
}

async function proseSettings(context: FitContext, batch: Batch): Promise<RidgeSettings> {
  const { question, language, examples, quick, signal } = context;
  const meaning = await context.meaning();
  const watch = (from: number, to: number) => (fraction: number) => {
    reading(context, from, to)(fraction);
    return pause(signal);
  };
  const vectors: Float32Array[] = [];
  for (const sentences of await meaning(batch, watch(0, MEANINGS_READ))) {
    if (vectors.push(vectorOf(sentences)) % TEXTS_PER_PAUSE === 0) await pause(signal);
  }
  const readsClosely = examples.length <= MOST_MARKS_TO_READ_CLOSELY[quick ? "quick" : "full"];
  const concepts =
    readsClosely && question.kind === "short-answer"
      ? await conceptsIn(context, batch, watch(MEANINGS_READ, CONCEPTS_READ))
      : null;
  const reader = readsClosely ? context.reader : null;
  const impression =
    reader &&
    impressionKernel(
      await readImpressions(reader, batch, watch(CONCEPTS_READ, IMPRESSIONS_READ)),
      reader,
    );
  const { table, features } = await context.trainingSet(
    reading(context, IMPRESSIONS_READ, WORDING_READ),
  );

  const defaults = { ...DEFAULTS[question.kind], ...(concepts && BESIDE_CONCEPTS) };
  const tunable = (kernel: Kernel | null, weight: number) =>
    kernel ? [{ kernel, weight, tunable: true }] : [];
  const kernels = [
    { kernel: wordingKernel(table, defaults, false), weight: 1 },
    ...tunable(featureKernel(features.values, features.set), defaults.features),
    ...tunable(meaningKernel(vectors, meaning, language), defaults.meaning),
    ...tunable(concepts, BESIDE_CONCEPTS.concepts),
    ...tunable(impression, defaults.impression),
  ];
  return { kernels, bias: 1, penalty: defaults.penalty };
}

async function conceptsIn(context: FitContext, batch: Batch, watch: ReadingWatch) {
  const { rubric, language, seed } = context;
  const encoder = await context.encoder();
  if (!encoder) return null;
  const texts = await readTokens(encoder, language, batch, watch);
  const key = batch.beside(pointsIn(rubric).map(({ text }) => asWritten(text)));
  const points = (await readTokens(encoder, language, key)).map((read) => read());
  const order = new Random(seed).shuffled([...texts.keys()]);
  return conceptKernel(texts, order, points, encoder, language);
}

/** Likeness in what the prior gives, as a share of the scale's `range`. */
function slopeKernel(prior: WeightedSum, values: number[], range: number): Kernel {
  const centre = mean(values);
  const shares = values.map((value) => (value - centre) / range);
  return {
    matrix: (rows) =>
      products(
        Float32Array.from(rows, (row) => shares[row]!),
        rows.length,
      ),
    condense(coefficients) {
      const slope = shares.reduce((sum, share, row) => sum + coefficients[row]! * share, 0) / range;
      return prior.through({ slope, offset: -slope * centre });
    },
  };
}
