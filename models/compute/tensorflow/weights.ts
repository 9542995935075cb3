import type { Random } from "../../random.js";
import { directionsOf, type Architecture, type Convolution } from "./architecture.js";
import { sum } from "./row-mix.js";

export type Weights = Record<string, Float32Array>;

/** The name and shape of every weight. The names are part of the model file. */
export function weightShapes(architecture: Architecture): Map<string, number[]> {
  const { dimensions, pieces, convolution, lstmUnits, attentionUnits, outputs } = architecture;
  const shapes = new Map<string, number[]>();
  let width = dimensions;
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
    shapes.set("attention.kernel", [width, attentionUnits]);
    shapes.set("attention.bias", [attentionUnits]);
    shapes.set("attention.query", [attentionUnits, 1]);
  }
  const pools = [attentionUnits, architecture.pooling].filter(Boolean).length;
  shapes.set("output.kernel", [pools * width + architecture.textFeatures, outputs]);
  shapes.set("output.bias", [outputs]);
  return shapes;
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

/**
 * Glorot's uniform start. Pieces start at zero, so words start at their pretrained vectors. So does
 * an output that reads features, whose random start would be noise that few marks cannot undo.
 */
export function initialWeights(architecture: Architecture, random: Random): Weights {
  const weights: Weights = {};
  for (const [name, shape] of weightShapes(architecture)) {
    const values = new Float32Array(sizeOf(shape));
    const readsFeatures = name === "output.kernel" && architecture.textFeatures > 0;
    const isZero = shape.length === 1 || name === "pieces" || readsFeatures;
    const limit = Math.sqrt(6 / sum(shape));
    weights[name] = isZero ? values : values.map(() => (2 * random.next() - 1) * limit);
  }
  return weights;
}
