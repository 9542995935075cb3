import type { Tensor2D } from "@tensorflow/tfjs-core";
import { differentiable } from "../differentiable.js";
import { sum } from "../row-mix.js";
import type { Heap } from "./heap.js";

/** Joins columns. The gradient of `tf.concat` copies the whole matrix out of the heap for each part. */
export function sideBySide(heap: Heap, parts: Tensor2D[]): Tensor2D {
  const rows = parts[0]!.shape[0];
  const widths = parts.map((part) => part.shape[1]);
  const width = sum(widths);
  const placeIn = (whole: Tensor2D, part: number) =>
    heap.at(whole) + sum(widths.slice(0, part)) * Float32Array.BYTES_PER_ELEMENT;

  return differentiable(parts, () => {
    const value = heap.uninitialised(rows, width);
    for (const [part, columns] of widths.entries()) {
      heap.kernels.copyColumns(
        heap.at(parts[part]!),
        columns,
        rows,
        columns,
        placeIn(value, part),
        width,
      );
    }
    return {
      value,
      saved: {},
      backward: (dValue) =>
        widths.map((columns, part) => {
          const dPart = heap.uninitialised(rows, columns);
          heap.kernels.copyColumns(
            placeIn(dValue, part),
            width,
            rows,
            columns,
            heap.at(dPart),
            columns,
          );
          return dPart;
        }),
    };
  });
}
