// Each network's parts and training settings. docs/models.md sets them side by side.
import type { Architecture } from "../../compute/tensorflow/architecture.js";
import type { TrainingSettings } from "../../compute/tensorflow/jobs.js";
import type { QuestionKind } from "../../question.js";

export interface Recipe {
  layers: Omit<
    Architecture,
    "dimensions" | "pieces" | "sentenceFeatures" | "textFeatures" | "outputs"
  >;
  /** The most pieces of words to learn a vector for. With none, the vectors are frozen. */
  maxPieces: number;
  features: boolean;
  output: "sigmoid" | "softmax";
  training: TrainingSettings;
}

/** Table 2 of Xia et al. */
const PAPER_GA_BILSTM: Recipe = {
  layers: { convolution: null, unit: "word", lstmUnits: 128, attentionUnits: 256, pooling: null },
  maxPieces: 0,
  features: false,
  output: "softmax",
  training: {
    optimiser: "adam",
    rate: 0.01,
    rateDecay: 0.95,
    loss: "cross-entropy",
    batchSize: 32,
    epochs: 100,
    patience: 30,
    selectBy: "kappa",
    dropout: { word: 0, input: 0, output: 0.5 },
    averageEpochs: 0,
  },
};

/** Table 3 and section 4.2 of Dasgupta et al. */
const PAPER_QE_C_LSTM: Recipe = {
  layers: {
    convolution: { window: 5, filters: 100 },
    unit: "sentence",
    lstmUnits: 100,
    attentionUnits: 200,
    pooling: null,
  },
  maxPieces: 0,
  features: true,
  output: "sigmoid",
  training: {
    optimiser: "rmsprop",
    rate: 0.001,
    rateDecay: 1,
    loss: "squared-error",
    batchSize: 10,
    epochs: 200,
    patience: Infinity,
    selectBy: "kappa",
    dropout: { word: 0, input: 0, output: 0.5 },
    averageEpochs: 0,
  },
};

export const GA_BILSTM: Recipe = {
  layers: { convolution: null, unit: "word", lstmUnits: 48, attentionUnits: 32, pooling: "max" },
  maxPieces: 4096,
  features: false,
  output: "sigmoid",
  training: {
    optimiser: "adam",
    rate: 0.006,
    rateDecay: 1,
    loss: "cross-entropy",
    batchSize: 32,
    epochs: 20,
    patience: 3,
    selectBy: "squared-error",
    dropout: { word: 0.05, input: 0.3, output: 0.3 },
    averageEpochs: 2,
  },
};

const QE_C_LSTM: Recipe = {
  layers: {
    convolution: { window: 3, filters: 64 },
    unit: "sentence",
    lstmUnits: 48,
    attentionUnits: 32,
    pooling: null,
  },
  maxPieces: 0,
  features: true,
  output: "sigmoid",
  training: { ...GA_BILSTM.training, rate: 0.005, dropout: { word: 0.1, input: 0.3, output: 0.5 } },
};

interface Network {
  description: string;
  /** The kind of question for which `auto` blends it in, if any. */
  blendedFor: QuestionKind | null;
  recipe: (preset?: "paper") => Recipe;
}

const gaBilstm = (preset?: "paper") => (preset === "paper" ? PAPER_GA_BILSTM : GA_BILSTM);
const qeCLstm = (preset?: "paper") => (preset === "paper" ? PAPER_QE_C_LSTM : QE_C_LSTM);

function withLayers(recipe: Recipe, layers: Partial<Recipe["layers"]>): Recipe {
  return { ...recipe, layers: { ...recipe.layers, ...layers } };
}

/** In steps. With no feature for an essay's length, an LSTM must remember long enough to count. */
const LONGEST_MEMORY = { word: 1_000, sentence: 50 };

/** The essay paper's baselines have the sizes of its network, and no features. */
function essayBaseline(
  description: string,
  changes: Partial<Recipe["layers"]>,
  tuning?: Partial<TrainingSettings>,
): Network {
  return {
    description,
    blendedFor: null,
    recipe(preset) {
      const { training, ...recipe } = withLayers(qeCLstm(preset), changes);
      const { lstmUnits, unit } = recipe.layers;
      const longestMemory = lstmUnits ? LONGEST_MEMORY[unit] : undefined;
      return {
        ...recipe,
        features: false,
        training: { ...training, longestMemory, ...(!preset && tuning) },
      };
    },
  };
}

const LSTM_OVER_WORDS = {
  unit: "word",
  readsForwardOnly: true,
  attentionUnits: null,
  pooling: "mean",
} as const;

/** By the name that `--scorer` takes and model files hold. */
export const NETWORKS = {
  "ga-bilstm": {
    description: "The short-answer paper's network.",
    blendedFor: "short-answer",
    recipe: gaBilstm,
  },
  "qe-c-lstm": { description: "The essay paper's network.", blendedFor: "essay", recipe: qeCLstm },
  cnn: {
    description: "A convolution alone.",
    blendedFor: null,
    recipe: (preset?: "paper") =>
      withLayers(gaBilstm(preset), {
        convolution: qeCLstm(preset).layers.convolution,
        lstmUnits: null,
        attentionUnits: null,
        pooling: "max",
      }),
  },
  bilstm: {
    description: "GA-BiLSTM without attention.",
    blendedFor: null,
    recipe: (preset?: "paper") =>
      withLayers(gaBilstm(preset), {
        attentionUnits: null,
        pooling: gaBilstm(preset).layers.pooling ?? "mean",
      }),
  },
  "cnn-lstm-attention": essayBaseline("Qe-C-LSTM without linguistic features.", {}),
  lstm: essayBaseline("An LSTM's last state.", {
    ...LSTM_OVER_WORDS,
    convolution: null,
    pooling: "last",
  }),
  "lstm-mot": essayBaseline("The mean of an LSTM's states.", {
    ...LSTM_OVER_WORDS,
    convolution: null,
  }),
  "lstm-cnn": essayBaseline(
    "A convolution, and then the mean of an LSTM's states.",
    LSTM_OVER_WORDS,
  ),
  "cnn-cnn-mot": essayBaseline(
    "A convolution over words, and one over sentences.",
    {
      attentionUnits: null,
      pooling: "padded-mean",
      sentenceConvolution: QE_C_LSTM.layers.convolution!,
      lstmUnits: null,
    },
    { startsSmall: true, rate: 0.003, patience: 4 },
  ),
} satisfies Record<string, Network>;

export type NetworkName = keyof typeof NETWORKS;
