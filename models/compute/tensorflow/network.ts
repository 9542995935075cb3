// Every network is this one definition, with the parts that its architecture names.
import * as tf from "@tensorflow/tfjs-core";
import { directionsOf, type Architecture, type Convolution } from "./architecture.js";
import type { Batch, Layout } from "./batch.js";
import { firstTokenAfter } from "./bert-layer.js";
import type { Direction, Operations, Sequences } from "./operations.js";
import { gathering, indexes, lastRows, peakIndexes, pooling, windows } from "./row-mix.js";
import { weightShapes, type Weights } from "./weights.js";

/** What explanations credit. Features are absent when the architecture has none. */
export interface Inputs {
  vectors: tf.Tensor2D;
  sentenceFeatures?: tf.Tensor2D;
  textFeatures?: tf.Tensor2D;
}

export interface Outputs {
  logits: tf.Tensor2D;
  /** From 0, the lowest mark, to 1, the highest. */
  estimates: tf.Tensor2D;
  /** One weight for each word or sentence, in proportion within a text. */
  attention?: tf.Tensor2D;
}

export type Dropout = (values: tf.Tensor2D, place: "input" | "output") => tf.Tensor2D;

/** Keeps the exponential of an attention score, and every ratio of two, a normal float. */
const ATTENTION_LIMIT = 20;
/** In words or sentences. A sum divided by this still shows how many there were, which a true mean hides. */
const PADDED_LENGTH = 32;

export function weightTensors(
  architecture: Architecture,
  weights: Weights,
): Map<string, tf.Tensor> {
  const shapes = [...weightShapes(architecture)];
  return new Map(shapes.map(([name, shape]) => [name, tf.tensor(weights[name]!, shape)]));
}

export class Network {
  constructor(
    private readonly ops: Operations,
    private readonly architecture: Architecture,
    private readonly weights: ReadonlyMap<string, tf.Tensor>,
    private readonly dropout: Dropout = (values) => values,
  ) {}

  embed(batch: Batch): Inputs {
    const { dimensions, sentenceFeatures, textFeatures } = this.architecture;
    const matrix = (values: Float32Array, width: number) =>
      tf.tensor2d(values, [values.length / width, width]);
    const pretrained = matrix(batch.vectors, dimensions);
    return {
      vectors:
        batch.pieces.from.length > 0
          ? tf.add(pretrained, this.ops.mixRows(this.matrix("pieces"), batch.pieces))
          : pretrained,
      ...(sentenceFeatures > 0 && {
        sentenceFeatures: matrix(batch.sentenceFeatures, sentenceFeatures),
      }),
      ...(textFeatures > 0 && { textFeatures: matrix(batch.textFeatures, textFeatures) }),
    };
  }

  run(inputs: Inputs, layout: Layout): Outputs {
    const { convolution, unit, sentenceConvolution, lstmUnits, bertLayer } = this.architecture;
    const lengths = unit === "word" ? layout.wordsPerText : layout.sentencesPerText;
    let values = this.dropout(inputs.vectors, "input");
    if (convolution) {
      const runs = unit === "word" ? lengths : layout.sentenceLengths;
      values = this.convolve("convolution", convolution, values, {
        rows: layout.rows,
        lengths: runs,
      });
    }
    if (unit === "sentence") {
      const sentences = this.mean(values, layout.sentenceLengths);
      values = this.dropout(this.sideBySide(sentences, inputs.sentenceFeatures), "input");
    }
    const sequences = { rows: convolution ? indexes(values.shape[0]) : layout.rows, lengths };
    if (sentenceConvolution)
      values = this.convolve("sentences", sentenceConvolution, values, sequences);
    if (lstmUnits) values = this.readInOrder(values, sequences);
    const { pooled, attention } = bertLayer
      ? firstTokenAfter(this.ops, this.weights, bertLayer.heads, values, sequences)
      : this.summarise(values, lengths);
    const logits = this.dense(
      "output",
      this.sideBySide(this.dropout(pooled, "output"), inputs.textFeatures),
    );
    return { logits, estimates: this.estimate(logits), attention };
  }

  /** Each distinct word is projected once for all places in the window; a window is then a sum. */
  private convolve(
    layer: string,
    { window, filters }: Convolution,
    vectors: tf.Tensor2D,
    { rows, lengths }: Sequences,
  ): tf.Tensor2D {
    // Every window has a centre, so the bias is added there: once for each distinct word.
    const before = (window >> 1) * filters;
    const bias = tf.pad1d(this.vector(`${layer}.bias`), [before, (window - 1) * filters - before]);
    const projected = this.ops.dense(vectors, this.matrix(`${layer}.kernel`), bias);
    const byPlace = tf.reshape<tf.Rank.R2>(projected, [-1, filters]);
    return this.ops.relu(this.ops.mixRows(byPlace, windows(rows, lengths, window)));
  }

  private readInOrder(inputs: tf.Tensor2D, sequences: Sequences): tf.Tensor2D {
    const read = (direction: Direction) => {
      const weights = {
        input: this.matrix(`${direction}.input`),
        recurrent: this.matrix(`${direction}.recurrent`),
        bias: this.vector(`${direction}.bias`),
      };
      return this.ops.lstm(inputs, sequences, weights, direction);
    };
    return this.sideBySide(...directionsOf(this.architecture).map(read));
  }

  private summarise(states: tf.Tensor2D, lengths: number[]) {
    const attention = this.architecture.attentionUnits ? this.attend(states) : undefined;
    const attended = attention && this.weightedMean(states, attention, lengths);
    return { pooled: this.sideBySide(attended, this.pool(states, lengths)), attention };
  }

  /** The numerators of the softmax in section 3.2 of Dasgupta et al. */
  private attend(states: tf.Tensor2D): tf.Tensor2D {
    const keys = this.ops.tanh(this.dense("attention", states));
    const scores = this.ops.dense(keys, this.matrix("attention.query"));
    return tf.exp(tf.clipByValue(scores, -ATTENTION_LIMIT, ATTENTION_LIMIT));
  }

  private weightedMean(states: tf.Tensor2D, weights: tf.Tensor2D, lengths: number[]): tf.Tensor2D {
    const sums = pooling(lengths, "sum");
    return tf.div(this.ops.mixRows(tf.mul(states, weights), sums), this.ops.mixRows(weights, sums));
  }

  private mean(states: tf.Tensor2D, lengths: number[]): tf.Tensor2D {
    return this.architecture.pooling === "padded-mean"
      ? tf.div(this.ops.mixRows(states, pooling(lengths, "sum")), PADDED_LENGTH)
      : this.ops.mixRows(states, pooling(lengths, "mean"));
  }

  private pool(states: tf.Tensor2D, lengths: number[]): tf.Tensor2D | undefined {
    const kind = this.architecture.pooling;
    if (kind === null) return undefined;
    if (kind === "last") return this.ops.mixRows(states, gathering(lastRows(lengths)));
    if (kind !== "max") return this.mean(states, lengths);
    const width = states.shape[1];
    const peaks = gathering(peakIndexes(states.dataSync<"float32">(), width, lengths));
    return tf.reshape(this.ops.mixRows(tf.reshape(states, [-1, 1]), peaks), [-1, width]);
  }

  private estimate(logits: tf.Tensor2D): tf.Tensor2D {
    const { outputs } = this.architecture;
    if (outputs === 1) return tf.sigmoid(logits);
    const levels = Array.from({ length: outputs }, (_, level) => [level / (outputs - 1)]);
    return this.ops.dense(tf.softmax(logits), tf.tensor2d(levels));
  }

  private sideBySide(...parts: (tf.Tensor2D | undefined)[]): tf.Tensor2D {
    const present = parts.filter((part) => part !== undefined);
    return present.length === 1 ? present[0]! : this.ops.sideBySide(present);
  }

  private dense(layer: string, inputs: tf.Tensor2D): tf.Tensor2D {
    return this.ops.dense(inputs, this.matrix(`${layer}.kernel`), this.vector(`${layer}.bias`));
  }

  private matrix(name: string): tf.Tensor2D {
    return this.weights.get(name) as tf.Tensor2D;
  }

  private vector(name: string): tf.Tensor1D {
    return this.weights.get(name) as tf.Tensor1D;
  }
}
