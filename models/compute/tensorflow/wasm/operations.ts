import { isMainThread } from "node:worker_threads";
import { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import { differentiable } from "../differentiable.js";
import type { Operations } from "../operations.js";
import { transposed } from "../row-mix.js";
import { dense } from "./dense.js";
import { Heap } from "./heap.js";
import { kernelMultiplier, type Multiplier } from "./multiplier.js";
import { recurrence } from "./recurrence.js";
import { sideBySide } from "./side-by-side.js";

let started: Promise<BackendWasm> | undefined;
let scoring: Promise<Operations> | undefined;
let training: Promise<Operations> | undefined;

/** Starts TensorFlow.js's WASM back end in this thread, once. */
export function wasmOperations(): Promise<Operations> {
  return (scoring ??= open(kernelMultiplier));
}

/**
 * The same with ONNX Runtime's faster product. Scoring does without it, since its rounding may
 * depend on a row's batch-mates. So does a worker thread, after whose end it cannot be loaded again.
 */
export function trainingOperations(): Promise<Operations> {
  if (!isMainThread) return wasmOperations();
  return (training ??= import("./onnx-multiplier.js").then(({ onnxMultiplier }) =>
    open(onnxMultiplier),
  ));
}

async function open(multiplier: Multiplier): Promise<Operations> {
  return operationsOn(new Heap(await (started ??= startBackend()), multiplier));
}

async function startBackend(): Promise<BackendWasm> {
  // Emscripten's start-up adds listeners that rethrow, which would overrule the application's own.
  const emitter: NodeJS.EventEmitter = process;
  const events = ["uncaughtException", "unhandledRejection"];
  const before = new Set(events.flatMap((event) => emitter.listeners(event)));
  await tf.setBackend("wasm");
  for (const event of events) {
    for (const listener of emitter.listeners(event)) {
      if (!before.has(listener)) emitter.off(event, listener as () => void);
    }
  }
  const backend = tf.backend();
  if (!(backend instanceof BackendWasm))
    throw new Error("TensorFlow.js's WASM back end did not start.");
  shareClones(backend);
  return backend;
}

/** Every tensor that is saved for a gradient is cloned, and this back end's own clone is a copy. */
function shareClones(backend: BackendWasm): void {
  tf.unregisterKernel(tf.Identity, "wasm");
  tf.registerKernel({
    kernelName: tf.Identity,
    backendName: "wasm",
    kernelFunc({ inputs }) {
      const { dataId, shape, dtype } = inputs.x!;
      backend.incRef(dataId);
      return { dataId, shape, dtype };
    },
  });
}

function operationsOn(heap: Heap): Operations {
  const { kernels } = heap;

  function activation(name: "tanh" | "relu", inputs: tf.Tensor2D): tf.Tensor2D {
    return differentiable([inputs], () => {
      const value = heap.uninitialised(...inputs.shape);
      kernels[name](heap.at(inputs), inputs.size, heap.at(value));
      return {
        value,
        saved: { value },
        backward(dValue, saved) {
          const dInputs = heap.uninitialised(...inputs.shape);
          kernels[`${name}Backward`](
            heap.at(saved.value),
            heap.at(dValue),
            inputs.size,
            heap.at(dInputs),
          );
          return [dInputs];
        },
      };
    });
  }

  return {
    dense: (inputs, weights, bias) => dense(heap, { inputs, weights, bias }),
    tanh: (inputs) => activation("tanh", inputs),
    relu: (inputs) => activation("relu", inputs),
    mixRows: (inputs, mix) =>
      differentiable([inputs], () => ({
        value: heap.mix(inputs, mix),
        saved: {},
        backward: (dValue) => [heap.mix(dValue, transposed(mix, inputs.shape[0]))],
      })),
    sideBySide: (parts) => sideBySide(heap, parts),
    lstm(inputs, sequences, { input, recurrent, bias }, direction) {
      const projected = dense(heap, { inputs, weights: input, bias });
      return recurrence(heap, projected, recurrent, sequences, direction);
    },
    sumOfSquares: (values) => kernels.sumOfSquares(heap.at(values), values.size),
    update({ value, mean, square, average }, gradient, step) {
      kernels.optimiserStep(
        heap.at(value),
        heap.at(gradient),
        heap.at(mean),
        heap.at(square),
        heap.at(average),
        value.size,
        step.gradientScale,
        step.rate,
        step.meanDecay,
        step.squareDecay,
        step.epsilon,
        step.averageDecay,
      );
    },
  };
}
