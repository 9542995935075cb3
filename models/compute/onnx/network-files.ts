/** Finds a network's files in a folder or on huggingface.co, and builds those that need it. */
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import lockfile from "proper-lockfile";
import { inferenceLabels, parseConfig, type BertConfig } from "./bert-config.js";
import { cachedHubFile, checked, sha256, type CheckedFile, type OnBytes } from "./hub.js";
import { PINNED } from "./pinned.js";

export type Role = "encoder" | "reader" | "bert";

export type NetworkFiles = {
  /** Of the publisher's files, so that the same network is known under any name. */
  checksum: string;
} & ({ kind: "exported"; network: string; tokenizer: string } | { kind: "built"; folder: string });

const EXPORTED = "onnx/model_quantized.onnx";
const EXPORTED_IN_A_FOLDER = [EXPORTED, "onnx/model.onnx", "model_quantized.onnx", "model.onnx"];
const [CONFIG, TOKENIZER, WEIGHTS] = ["config.json", "tokenizer.json", "model.safetensors"];
const HUB_NAME = /^\w[\w.-]*\/\w[\w.-]*$/;
/** Goes up whenever `build.ts` would write other files. */
const BUILD = 1;

interface Source {
  /** Null if there is no such file. */
  file(name: string): Promise<CheckedFile | null>;
  /** Where a graph that needs no building may be. */
  exported: string[];
}

export async function findNetworkFiles(
  role: Role,
  name: string,
  cacheDir = join(homedir(), ".cache", "comarker"),
  onBytes?: OnBytes,
): Promise<NetworkFiles> {
  if (existsSync(name) || !HUB_NAME.test(name)) {
    const file = async (path: string) =>
      existsSync(join(name, path)) ? checked(join(name, path)) : null;
    return filesOf(role, { file, exported: EXPORTED_IN_A_FOLDER }, cacheDir);
  }

  const model = PINNED.find(({ repo }) => repo === name) ?? { repo: name, revision: "main" };
  const folder = join(cacheDir, "encoders", name);
  const has = (path: string) => existsSync(join(folder, path));
  const file = (path: string) => cachedHubFile(model, path, folder, onBytes);
  if (!model.checksums?.[WEIGHTS]) {
    const find = () => filesOf(role, { file, exported: has(WEIGHTS) ? [] : [EXPORTED] }, cacheDir);
    // A cache that is complete may be read-only.
    return has(EXPORTED) || has(WEIGHTS) ? find() : alone(folder, find);
  }

  const checksums = [CONFIG, TOKENIZER, WEIGHTS].map((path) => model.checksums![path]!);
  const built = builtFrom(role, checksums, cacheDir);
  await unlessThere(built.folder, folder, async () => {
    await filesOf(role, { file, exported: [] }, cacheDir);
    // The build is far smaller, and the pinned checksums find it without them.
    await rm(folder, { recursive: true });
  });
  await checkKind(role, built.folder);
  return built;
}

function builtFrom(role: Role, checksums: string[], cacheDir: string) {
  const checksum = sha256(checksums.join(""));
  const folder = join(cacheDir, "built", `${checksum}-${BUILD}${role === "bert" ? "-tuned" : ""}`);
  return { kind: "built", checksum, folder } as const;
}

async function filesOf(role: Role, source: Source, cacheDir: string): Promise<NetworkFiles> {
  const needed = async (name: string) => {
    const file = await source.file(name);
    if (!file) throw new Error(`it has no ${name}`);
    return file;
  };
  const tokenizer = await needed(TOKENIZER);
  for (const name of role === "encoder" ? source.exported : []) {
    const network = await source.file(name);
    if (!network) continue;
    const checksum = sha256(network.checksum + tokenizer.checksum);
    return { kind: "exported", checksum, network: network.path, tokenizer: tokenizer.path };
  }

  const config = await needed(CONFIG);
  await checkKind(role, dirname(config.path));
  const weights = await needed(WEIGHTS);
  const checksums = [config, tokenizer, weights].map(({ checksum }) => checksum);
  const built = builtFrom(role, checksums, cacheDir);
  await unlessThere(built.folder, built.folder, async () => {
    const partial = `${built.folder}.partial`;
    await rm(partial, { recursive: true, force: true });
    await mkdir(partial);
    const { build } = await import("./build.js");
    const published = { config: config.path, tokenizer: tokenizer.path, weights: weights.path };
    await build(published, partial, role === "bert");
    await rename(partial, built.folder);
  });
  return built;
}

export async function configIn(folder: string): Promise<BertConfig> {
  return parseConfig(await readFile(join(folder, CONFIG), "utf8"));
}

/** Refuses the wrong kind of model, before its weights are fetched. */
async function checkKind(role: Role, folder: string): Promise<void> {
  const config = await configIn(folder);
  if (role === "reader" && !inferenceLabels(config)) {
    throw new Error("it has no labels for entailment and contradiction");
  }
  if (role === "bert" && config.model_type !== "bert") throw new Error("it is a DeBERTa model");
}

async function unlessThere(path: string, locked: string, make: () => Promise<void>) {
  if (!existsSync(path)) await alone(locked, async () => (existsSync(path) ? undefined : make()));
}

/** Processes that share a cache take turns to write to a part of it. */
async function alone<T>(path: string, work: () => Promise<T>): Promise<T> {
  await mkdir(dirname(path), { recursive: true });
  // Only a lock that is held is worth waiting for, unlike a folder that cannot be written.
  const lock = (): Promise<() => Promise<void>> =>
    lockfile.lock(path, { realpath: false, stale: 60_000 }).catch((error: unknown) => {
      if ((error as NodeJS.ErrnoException).code !== "ELOCKED") throw error;
      return delay(500).then(lock);
    });
  const release = await lock();
  try {
    return await work();
  } finally {
    await release();
  }
}
