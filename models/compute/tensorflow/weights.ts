import type { Random } from "../../random.js";
import { directionsOf, type Architecture, type Convolution } from "./architecture.js";
import type { TrainingJob } from "./jobs.js";
import { sum } from "./row-mix.js";

export type Weights = Record<string, Float32Array>;

/** The name and shape of every weight. The names are part of the model file. */
export function weightShapes(architecture: Architecture): Map<string, number[]> {
  const { dimensions, pieces, convolution, lstmUnits, attentionUnits, bertLayer } = architecture;
  const shapes = new Map<string, number[]>();
  let width = dimensions;
  const dense = (layer: string, inputs: number, outputs: number) =>
    shapes.set(`${layer}.kernel`, [inputs, outputs]).set(`${layer}.bias`, [outputs]);
  const convolve = (layer: string, { window, filters }: Convolution) => {
    shapes.set(`${layer}.kernel`, [width, window * filters]);
    shapes.set(`${layer}.bias`, [filters]);
    width = filters;
  };
  if (pieces > 0) shapes.set("pieces", [pieces, dimensions]);
  if (convolution) convolve("convolution", convolution);
  width += architecture.sentenceFeatures;
  if (architecture.sentenceConvolution) convolve("sentences", architecture.sentenceConvolution);
  if (lstmUnits) {
    const directions = directionsOf(architecture);
    for (const direction of directions) {
      shapes.set(`${direction}.input`, [width, 4 * lstmUnits]);
      shapes.set(`${direction}.recurrent`, [lstmUnits, 4 * lstmUnits]);
      shapes.set(`${direction}.bias`, [4 * lstmUnits]);
    }
    width = directions.length * lstmUnits;
  }
  if (attentionUnits) {
    dense("attention", width, attentionUnits);
    shapes.set("attention.query", [attentionUnits, 1]);
  }
  if (bertLayer) {
    const { wideUnits } = bertLayer;
    for (const name of ["query", "key", "value", "attended"]) dense(`bert.${name}`, width, width);
    dense("bert.wide", width, wideUnits);
    dense("bert.narrow", wideUnits, width);
    for (const name of ["middle.gain", "middle.bias", "end.gain", "end.bias"])
      shapes.set(`bert.${name}`, [width]);
  }
  const pools = [bertLayer, attentionUnits, architecture.pooling].filter(Boolean).length;
  dense("output", pools * width + architecture.textFeatures, architecture.outputs);
  return shapes;
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

/**
 * Glorot's uniform start. Pieces start at zero, so words start at their pretrained vectors. So does
 * an output that reads features, whose random start would be noise that few marks cannot undo.
 */
export function initialWeights(
  {
    architecture,
    settings,
    pretrained,
  }: Pick<TrainingJob, "architecture" | "settings" | "pretrained">,
  random: Random,
): Weights {
  const weights = { ...pretrained };
  for (const [name, shape] of weightShapes(architecture)) {
    if (name in weights) continue;
    const values = new Float32Array(sizeOf(shape));
    const readsFeatures = name === "output.kernel" && architecture.textFeatures > 0;
    const isZero = shape.length === 1 || name === "pieces" || readsFeatures;
    const limit = settings.startsSmall ? shape[0]! ** -0.5 : Math.sqrt(6 / sum(shape));
    weights[name] = isZero ? values : values.map(() => (2 * random.next() - 1) * limit);
  }
  if (settings.longestMemory) {
    for (const direction of directionsOf(architecture)) {
      spreadMemories(weights[`${direction}.bias`]!, settings.longestMemory);
    }
  }
  return weights;
}

/** Sets the input and forget gates so that the units remember for spans up to `longest` (Tallec and Ollivier, 2018). */
function spreadMemories(biases: Float32Array, longest: number): void {
  const units = biases.length / 4;
  for (let unit = 0; unit < units; unit++) {
    const bias = Math.log(longest) * (unit / (units - 1));
    biases[unit] = -bias;
    biases[units + unit] = bias;
  }
}
