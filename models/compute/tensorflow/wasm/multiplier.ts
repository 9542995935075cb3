import type { Tensor1D, Tensor2D } from "@tensorflow/tfjs-core";
import type { Address } from "../../wasm/kernels.js";
import type { Heap } from "./heap.js";

export interface ProductOptions {
  /** The factor that is stored as its transpose. */
  transpose?: "left" | "right";
  /** Added to every row of the result. */
  bias?: Tensor1D;
}

/** Overwrites `rows` rows at `result` with the product of `left` and the right factor. */
export type Product = (left: Address, rows: number, result: Address) => void;

/** Readies a right factor, for as many products as an LSTM has steps. */
export type Multiplier = (heap: Heap, right: Tensor2D, options: ProductOptions) => Product;

/** Our own product, in which no row of the result depends on the others, even in its rounding. */
export const kernelMultiplier: Multiplier = (heap, right, { transpose, bias }) => {
  const { kernels, workspace } = heap;
  const [inner, columns] = shapeOf(right, transpose === "right");
  const packed = heap.at(heap.uninitialised(1, kernels.packedLength(inner, columns)));
  kernels.pack(heap.at(right), inner, columns, transpose === "right", packed);

  return (left, rows, result) => {
    const start = heap.floats(result, rows * columns);
    if (bias) {
      const row = heap.floats(heap.at(bias), columns);
      for (let at = 0; at < start.length; at += columns) start.set(row, at);
    } else {
      start.fill(0);
    }
    kernels.addProduct(left, rows, inner, transpose === "left", packed, columns, result, workspace);
  };
};

export function shapeOf({ shape }: Tensor2D, transposed: boolean): [number, number] {
  return transposed ? [shape[1], shape[0]] : shape;
}
