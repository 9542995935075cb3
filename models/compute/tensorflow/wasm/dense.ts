// A dense layer. It is a registered kernel because `tf.customGrad` computes every input's gradient,
// and a kernel's are computed only when wanted: not for frozen vectors, nor for an explanation's weights.
import * as tf from "@tensorflow/tfjs-core";
import { pooling } from "../row-mix.js";
import type { Heap } from "./heap.js";

const KERNEL = "ComarkerDense";

interface Factors {
  inputs: tf.Tensor2D;
  weights: tf.Tensor2D;
  bias?: tf.Tensor1D;
}

/** A kernel's attributes are typed as plain values, but are passed on as they are. */
const heapOf = (attributes: unknown) => (attributes as { heap: Heap }).heap;

tf.registerKernel({
  kernelName: KERNEL,
  backendName: "wasm",
  kernelFunc({ inputs: factors, attrs }) {
    const { inputs, weights, bias } = factors as unknown as Factors;
    return heapOf(attrs).product(inputs, weights, { bias });
  },
});

tf.registerGradient({
  kernelName: KERNEL,
  inputsToSave: ["inputs", "weights"],
  gradFunc(gradient, saved, attrs) {
    const heap = heapOf(attrs);
    const dValue = gradient as tf.Tensor2D;
    const [inputs, weights] = saved as [tf.Tensor2D, tf.Tensor2D];
    return {
      inputs: () => heap.product(dValue, weights, { transpose: "right" }),
      weights: () => heap.product(inputs, dValue, { transpose: "left" }),
      bias: () => tf.reshape(heap.mix(dValue, pooling([dValue.shape[0]], "sum")), [-1]),
    };
  },
});

export function dense(heap: Heap, { inputs, weights, bias }: Factors): tf.Tensor2D {
  const attributes = { heap } as unknown as tf.NamedAttrMap;
  return tf.engine().runKernel(KERNEL, { inputs, weights, ...(bias && { bias }) }, attributes);
}
