/** ONNX Runtime, which ships no types that Node's module resolution can follow. */
import { createRequire } from "node:module";
import type * as Runtime from "onnxruntime-common";

const require = createRequire(import.meta.url);
const runtime = require("onnxruntime-node") as typeof Runtime;
export const Tensor: typeof Runtime.Tensor = runtime.Tensor;

export type Inputs = Record<string, Runtime.Tensor>;

/** Gives the graph's first output, from those of the inputs that it asks for. */
export type Run = (inputs: Inputs) => Promise<Runtime.Tensor>;

export const SESSION_OPTIONS: Runtime.InferenceSession.SessionOptions = {
  intraOpNumThreads: 1,
  interOpNumThreads: 1,
  // A plan for each shape of input would be kept for ever.
  enableMemPattern: false,
};

export async function openGraph(path: string): Promise<Run> {
  const session = await runtime.InferenceSession.create(path, SESSION_OPTIONS);
  return async (inputs) => {
    const wanted = Object.fromEntries(session.inputNames.map((name) => [name, inputs[name]!]));
    return (await session.run(wanted))[session.outputNames[0]!]!;
  };
}
