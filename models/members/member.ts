/** What a member of the blend declares, is given, and gives back. docs/extending.md has a recipe. */
import type { Estimator, HeldOut } from "../blend/estimator.js";
import type { Network } from "../compute/onnx/network.js";
import type { Language } from "../language/index.js";
import type { Meaning } from "../meaning/meaning.js";
import type { Progress, Resources, TrainOptions } from "../model.js";
import type { Flag } from "../prediction.js";
import type { Example, ScaledQuestion } from "../question.js";
import type { Batch } from "../readings/batch.js";
import type { SubmittedText } from "../readings/read.js";
import type { RubricItem } from "../rubric/items.js";
import type { Verdicts } from "../rubric/verdicts.js";
import type { ValueKey } from "../values/value-key.js";
import type { TrainingSet } from "./training-set.js";

export interface MarkedAnswer extends Example, SubmittedText {
  id: string;
}

interface Subject {
  question: ScaledQuestion;
  rubric: readonly RubricItem[];
  language: Language;
}

/** What there is to learn from, by which a member says whether it applies. */
export interface Task extends Subject {
  /** `auto`, or the name of the one member that was asked for. */
  scorer: string;
  examples: readonly MarkedAnswer[];
  hasReader: boolean;
  /** Whether the question is answered with a name, a date or a phrase. */
  isPhrase: boolean;
  hasEqualMarks: boolean;
  hasJudge?: boolean;
}

/** What a member is given both to fit and to load. */
export interface Setting extends Subject {
  resources: Resources;
  /** The model's one source of sentence vectors. To be had at loading, it must be asked for in `fit`. */
  meaning: () => Promise<Meaning>;
  /** The encoder behind those vectors, if one is. It must be asked for in `fit` too. */
  encoder: () => Promise<Network | null>;
  reader: Network | null;
  /** Null unless the question is about values. */
  values: ValueKey | null;
  /** For a member that corrects the prior: the mean of the priors that apply, if any do. */
  prior: Estimator | null;
}

export interface FitContext
  extends
    Task,
    Setting,
    Pick<TrainOptions, "epochs" | "preset" | "quick" | "judgeExamplesFrom" | "keptFromJudge"> {
  /** May choose settings, and is never trained on. */
  dev: readonly MarkedAnswer[];
  seed: number;
  /** For each text, the verdicts of each prior that gives any. */
  priorVerdicts: (batch: Batch) => Promise<Verdicts[][]>;
  /** From 0, for a member with several runs. */
  run: number;
  threads: number;
  /** Texts to read or to score, through the caller's store of readings. */
  batchOf: (texts: readonly SubmittedText[]) => Batch;
  /** The examples' grams and features, measured once for all the members. */
  trainingSet: (onProgress?: (fraction: number) => void) => Promise<TrainingSet>;
  signal: AbortSignal;
  onProgress: (progress: Progress) => void;
}

export interface Review {
  flags: Flag[];
  draft?: string;
}

export interface FittedMember {
  /** Estimates on the question's scale, with null to abstain. A member that is down throws. */
  predict: Estimator<null>["predict"];
  /** Needed unless the member's `explanation` is `none`. It abstains where `predict` does. */
  explain?: Estimator<null>["explain"];
  /** For each text, its verdicts on the rubric's items. */
  verdicts?: (batch: Batch) => Promise<Verdicts[]>;
  /** For each text, its reasons for a person to read it, and its draft of feedback. */
  review?: (batch: Batch) => Promise<Review[]>;
  /** For each criterion but the last, how far an answer is from that criterion's share of its score. */
  criterionResiduals?: readonly Estimator[];
  /** By the id of a key point or deduction, what the markers' verdicts add to its probability. */
  pointCorrections?: ReadonlyMap<string, Pick<Estimator, "predict">>;
  /** What `load` needs, as JSON data in which any value may be a Float32Array or a Uint32Array. */
  save: () => unknown;
}

export interface Fit {
  fitted: FittedMember;
  /** By the examples' positions. They fix its weight. The development rows are scored for it. */
  heldOut?: HeldOut;
}

/** Importing a declaration must be cheap: `fit` and `load` import what does the work. */
export interface Member {
  /** Model files hold it, so it never changes. */
  readonly name: string;
  /** With this, `--scorer` can ask for the member alone. */
  readonly scorerDescription?: string;
  /** A prior needs no marks, and is in the blend only until there are some. A learner always is. */
  readonly role: "prior" | "learner";
  /** Of fitting. `quick` leaves a slow member out, and its runs share the threads. */
  readonly cost: "quick" | "slow";
  /** The tags of the languages that it can read. */
  readonly languages: "any" | readonly string[];
  /** What it credits. With `none`, its whole estimate appears as one feature under its name. */
  readonly explanation: "words" | "features" | "words-and-features" | "none";
  /** If so it takes each entry's `submitted`, and its offsets are into that. Others get values restated. */
  readonly readsAsSubmitted?: boolean;
  /** Whether it builds on `prior`. */
  readonly correctsPrior?: boolean;
  appliesTo(task: Task): boolean;
  /** If so it is fitted for its verdicts, even where its estimates are not wanted. */
  givesVerdicts?(task: Task): boolean;
  /** How many fits are averaged. One by default. */
  runs?(task: Task): number;
  fit(context: FitContext): Promise<Fit>;
  /** It checks `saved`, and a ZodError is reported as a damaged file. */
  load(saved: unknown, setting: Setting): Promise<FittedMember>;
}

/** Trees and networks would give an unseen phrase the usual mark, and equal marks teach nothing. */
export function hasVariedProse({ isPhrase, hasEqualMarks }: Task): boolean {
  return !isPhrase && !hasEqualMarks;
}
