// One epoch of each network beside pytorch_lstm.py, on the same number of texts, in CPU time.
import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { QuestionKind } from "../../models/question.js";
import { fitNetwork } from "../../models/members/networks/fit.js";
import type { NetworkName } from "../../models/members/networks/recipes.js";
import { DEFAULT_LANGUAGE } from "../../models/language/index.js";
import type { Prompt } from "../datasets.js";
import { childrenCpuSeconds } from "./process-meter.js";
import { ratioOf, ROUNDS } from "./rounds.js";
import { median, type Figure, type Workshop } from "./workshop.js";

const EPOCHS = 3;
const NETWORKS = [
  { kind: "short-answer", name: "ga-bilstm", peerName: "sas" },
  { kind: "essay", name: "qe-c-lstm", peerName: "aes" },
] as const;

const SIZES = [
  { sizes: "the paper's sizes", preset: "paper" },
  { sizes: "the default sizes", preset: undefined },
] as const;
const NATIVE_PACKAGE = "@tensorflow/tfjs-node-gpu";
/** The native back end's process inherits these, which hold it to one thread of the CPU. */
const NATIVE_SETTINGS = {
  CUDA_VISIBLE_DEVICES: "-1",
  OMP_NUM_THREADS: "1",
  TF_NUM_INTEROP_THREADS: "1",
  TF_NUM_INTRAOP_THREADS: "1",
};

interface Side {
  backend: "wasm" | "native";
  preset?: "paper";
}

export async function epochs(workshop: Workshop): Promise<Figure[]> {
  const before = process.env;
  process.env = { ...before, ...NATIVE_SETTINGS };
  try {
    return await compare(workshop, installedBackends());
  } finally {
    process.env = before;
  }
}

async function compare(workshop: Workshop, backends: Side["backend"][]): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const { kind, name, peerName } of NETWORKS) {
    const prompt = workshop.prompt(kind);
    const peerTimes: number[] = [];
    const sides = SIZES.flatMap((size) =>
      backends.map((backend) => ({ ...size, backend, times: new Array<number>() })),
    );
    for (let round = 0; round < ROUNDS; round++) {
      const peer = await peerEpoch(workshop, kind, peerName);
      peerTimes.push(peer.seconds);
      const rows = { ...prompt, train: prompt.train.slice(0, peer.texts) };
      for (const side of sides) side.times.push(await ourEpoch(name, rows, side));
    }
    for (const { sizes, backend, times } of sides) {
      figures.push([
        `One epoch of \`${name}\` at ${sizes} on \`${backend}\`, over PyTorch's`,
        `${ratioOf(times, peerTimes)}: ${median(times).toFixed(2)} s over ${median(peerTimes).toFixed(2)} s`,
      ]);
    }
  }
  return figures;
}

function installedBackends(): Side["backend"][] {
  try {
    createRequire(import.meta.url).resolve(NATIVE_PACKAGE);
    return ["wasm", "native"];
  } catch {
    console.error(`Without ${NATIVE_PACKAGE}, the native back end is not timed.`);
    return ["wasm"];
  }
}

function ownCpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

async function ourEpoch(
  name: NetworkName,
  { question, train }: Prompt,
  { backend, preset }: Side,
): Promise<number> {
  const cpuSeconds = backend === "native" ? childrenCpuSeconds : ownCpuSeconds;
  const stageEnds = new Map<string, number>();
  await fitNetwork(name, {
    question,
    language: DEFAULT_LANGUAGE,
    train,
    // One row keeps the scorer from holding out its own; the peer does not time its dev rows either.
    dev: train.slice(0, 1),
    preset,
    // An epoch is timed from the end of the one before.
    epochs: EPOCHS + 1,
    seed: 0,
    resources: { backend },
    onProgress({ stage }) {
      if (stage.includes("epoch")) stageEnds.set(stage, cpuSeconds());
    },
  });
  const ends = [...stageEnds.values()];
  return median(ends.slice(1).map((end, index) => end - ends[index]!));
}

async function peerEpoch(
  workshop: Workshop,
  kind: QuestionKind,
  peerName: string,
): Promise<{ texts: number; seconds: number }> {
  const prompt = workshop.prompt(kind);
  const vectorsFile = join(workshop.folder, "vectors.txt");
  await writeFile(vectorsFile, await gloveText(prompt));
  const { stdout } = await workshop.python(
    [
      "import runpy, time, torch",
      "time.perf_counter = time.process_time",
      "runpy.run_path('pytorch_lstm.py', run_name='__main__')",
    ],
    ...[peerName, prompt.id, vectorsFile, "--epochs", String(EPOCHS), "--threads", "1"],
  );
  const [, texts, seconds] = /(\d+) texts, ([\d.]+) s an epoch/.exec(stdout) ?? [];
  if (!seconds) throw new Error(`pytorch_lstm.py printed no time: ${stdout}`);
  return { texts: Number(texts), seconds: Number(seconds) };
}

/** Our own vectors for the prompt's words, so that both sides have inputs of one width. */
async function gloveText({ train }: Prompt): Promise<string> {
  const vectors = await DEFAULT_LANGUAGE.openVectors({});
  const words = new Set(train.flatMap(({ text }) => text.toLowerCase().match(/[a-z]+/g) ?? []));
  return [...words].map((word) => `${word} ${vectors.vectorOf(word).join(" ")}\n`).join("");
}
