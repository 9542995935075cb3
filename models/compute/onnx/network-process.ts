/**
 * Runs the pretrained networks. It has a process of its own because ONNX Runtime blocks the event
 * loop, and cannot be loaded again once a worker thread that used it has ended.
 */
import { getPriority, setPriority } from "node:os";
import { LRUCache } from "lru-cache";
import { serve, type Remote } from "../../subprocess.js";
import type { LoadedNetwork, States } from "./load-network.js";
import { findNetworkFiles, type NetworkFiles } from "./network-files.js";
import type { NetworkCallbacks, NetworkRequest, Runner } from "./protocol.js";
import { packRows } from "./quantise.js";

/** MiniLM was trained on no more. */
const SENTENCE_TOKENS = 256;
/** An essay's opening shows the quality of its language, and attention costs the square of the length. */
const OPENING_TOKENS = 384;

const loaded = new Map<string, Promise<LoadedNetwork>>();
/** A sentence is wanted for its meaning, for its tokens and by the screen, one soon after another. */
const recent = new LRUCache<string, States>({
  maxSize: 24 * 2 ** 20,
  sizeCalculation: ({ values }) => values.byteLength,
});

function load(files: NetworkFiles): Promise<LoadedNetwork> {
  const open = async () => {
    const { loadBuilt, loadExported } = await import("./load-network.js");
    return files.kind === "built"
      ? loadBuilt(files.folder)
      : loadExported(files.network, files.tokenizer);
  };
  const key = JSON.stringify(files);
  if (!loaded.has(key)) {
    loaded.set(key, open());
    loaded.get(key)!.catch(() => loaded.delete(key));
  }
  return loaded.get(key)!;
}

function sumOf({ values, width }: States): Float32Array {
  const sum = new Float32Array(width);
  for (let index = 0; index < values.length; index++) sum[index % width]! += values[index]!;
  return sum;
}

async function inTurn<Input, Output>(inputs: Input[], read: (input: Input) => Promise<Output>) {
  const outputs: Output[] = [];
  for (const input of inputs) outputs.push(await read(input));
  return outputs;
}

async function answer(
  request: NetworkRequest,
  parent: Remote<NetworkCallbacks>,
): ReturnType<Runner> {
  if (request.niceness && request.niceness > getPriority()) setPriority(request.niceness);
  if (request.type === "find") {
    const { role, name, cacheDir } = request;
    return findNetworkFiles(role, name, cacheDir, (received, total) => {
      void parent.onDownload({ name, received, total });
    });
  }
  const { checksum } = request.files;
  const network = await load(request.files);
  async function statesOf(sentence: string) {
    const key = `${checksum} ${sentence}`;
    const states = recent.get(key) ?? (await network.states(sentence, SENTENCE_TOKENS));
    recent.set(key, states);
    return states;
  }
  switch (request.type) {
    case "embed":
      return inTurn(request.inputs, async (text) => {
        const sum = sumOf(await statesOf(text));
        const length = Math.hypot(...sum);
        return sum.map((value) => value / length);
      });
    case "tokens":
      return inTurn(request.inputs, async (text) => {
        const { values, width } = await statesOf(text);
        return { width, packed: packRows(values.subarray(width, -width), width) };
      });
    case "pieces":
      return inTurn(request.inputs, async (words) => {
        const { counts, values, width } = await network.pieces(words);
        return { counts, packed: packRows(values, width) };
      });
    case "describe":
      return inTurn(request.inputs, async (text) => {
        const states = await network.states(text, OPENING_TOKENS);
        return sumOf(states).map((value) => (value * states.width) / states.values.length);
      });
    case "infer":
      return inTurn(request.inputs, ([premise, hypothesis]) => network.infer(premise, hypothesis));
  }
}

// Ctrl-C and a service manager signal the whole process group. The parent decides when we stop.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => undefined);
serve(answer);
