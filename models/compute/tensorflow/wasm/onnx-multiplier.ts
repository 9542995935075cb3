// ONNX Runtime's matrix product, on views of the WASM heap. It uses the processor's widest vectors,
// where WebAssembly's hold four floats.
import { createRequire } from "node:module";
import { MessageChannel } from "node:worker_threads";
import type { InferenceSession } from "onnxruntime-common";
import { Graph } from "../../onnx/graph.js";
import { SESSION_OPTIONS } from "../../onnx/runtime.js";
import type { Address } from "../../wasm/kernels.js";
import {
  kernelMultiplier,
  shapeOf,
  type Multiplier,
  type Product,
  type ProductOptions,
} from "./multiplier.js";

type Tensors = Record<string, { type: "float32"; data: Float32Array; dims: number[] }>;

interface Session {
  loadModel(
    buffer: ArrayBufferLike,
    offset: number,
    length: number,
    options: InferenceSession.SessionOptions,
  ): void;
  run(inputs: Tensors, outputs: Tensors, options: object): Tensors;
}

/** The package's public `run` puts a promise round this one, and a gradient cannot wait for it. */
const { binding } = createRequire(import.meta.url)("onnxruntime-node/dist/binding.js") as {
  binding: { InferenceSession: new () => Session };
};

/** With fewer multiplications than this, the call costs more than it saves. */
const MIN_MULTIPLICATIONS = 200_000;
/** Our kernel does the work of this many rows, however few there are. */
const TILE_ROWS = 4;

type Gemm = (inputs: Tensors, result: Tensors[string]) => void;

const gemms = new Map<string, Gemm>();
const closedPort = new MessageChannel().port1;
closedPort.close();

export const onnxMultiplier: Multiplier = (heap, right, options) => {
  const { transpose, bias } = options;
  const [inner, columns] = shapeOf(right, transpose === "right");
  const key = `${transpose} ${Boolean(bias)}`;
  if (!gemms.has(key)) gemms.set(key, openGemm(options));
  const gemm = gemms.get(key)!;
  const matrix = (address: Address, dims: [number, number]) =>
    ({ type: "float32", data: heap.floats(address, dims[0] * dims[1]), dims }) as const;
  let small: Product | undefined;

  return (left, rows, result) => {
    if (Math.max(rows, TILE_ROWS) * inner * columns < MIN_MULTIPLICATIONS) {
      (small ??= kernelMultiplier(heap, right, options))(left, rows, result);
      return;
    }
    const inputs = {
      left: matrix(left, transpose === "left" ? [inner, rows] : [rows, inner]),
      right: matrix(heap.at(right), right.shape),
      ...(bias && { bias: matrix(heap.at(bias), [1, columns]) }),
    };
    gemm(inputs, matrix(result, [rows, columns]));
  };
};

function openGemm({ transpose, bias }: ProductOptions): Gemm {
  const graph = new Graph();
  const names = bias ? ["left", "right", "bias"] : ["left", "right"];
  const output = graph.op(
    "Gemm",
    names.map((name) => graph.input(name, "float32")),
    { transA: Number(transpose === "left"), transB: Number(transpose === "right") },
  );
  const model = graph.finish(output);
  const session = new binding.InferenceSession();
  session.loadModel(model.buffer, model.byteOffset, model.byteLength, SESSION_OPTIONS);
  return (inputs, result) => {
    // It writes the result in place, and returns a copy as well.
    discard(session.run(inputs, { [output]: result }, {})[output]!.data);
  };
}

/** Frees the values at once. Left to the garbage collector, they would cost a sixth of an epoch. */
function discard({ buffer }: Float32Array): void {
  closedPort.postMessage(null, [buffer as ArrayBuffer]);
}
