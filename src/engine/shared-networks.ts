// A worker's scoring processes all use one copy of the encoder and the reader, which the worker holds.
import type { Runner } from "../../models/compute/onnx/protocol.js";
import { runNetwork, stopNetworks, watchDownloads } from "../../models/compute/onnx/runner.js";
import { ModelError } from "../../models/errors.js";
import { DEFAULT_LANGUAGE } from "../../models/language/index.js";
import { followDownloads } from "../runtime/downloads.js";
import { NICENESS } from "../runtime/priority.js";
import type { Needs } from "../runtime/runtime.js";
import { SecondReader } from "./second-reader.js";

/** Gives back the memory of an idle process, and with it the texts and models that it cached. */
export const IDLE_MS = 15 * 60_000;
/** Two such waits fit in the shortest time limit of a lane. */
const PATIENCE_MS = 80_000;
/** While bytes are still arriving, the lane is better given to other questions. */
const PATIENCE_WITH_A_DOWNLOAD_MS = 5_000;

let underWay = 0;
let idle: NodeJS.Timeout | undefined;

const secondReader = new SecondReader(runNetwork);
/** Each with the most threads that it may use. */
const holders = new Map<symbol, number>();

const run: Runner = async (given) => {
  const request = { ...given, niceness: NICENESS.scoring };
  const hasSecondThread = [...holders.values()].some((threads) => threads > 1);
  clearTimeout(idle);
  underWay++;
  try {
    return await (request.type === "infer" && hasSecondThread
      ? secondReader.infer(request)
      : runNetwork(request));
  } finally {
    if (--underWay === 0) idle = setTimeout(stopNetworks, IDLE_MS).unref();
  }
};

/** A long download goes on, and the work that needs it is tried again, as in any outage. */
export const runSharedNetwork: Runner = (request) => {
  if (request.type !== "find") return run(request);
  return new Promise((resolve, reject) => {
    const asked = performance.now();
    const giveUp = () =>
      reject(
        new ModelError(
          "STILL_DOWNLOADING",
          `${request.name} is still being downloaded. Try again in a few minutes.`,
        ),
      );
    const tooLong = setTimeout(giveUp, PATIENCE_MS).unref();
    const unwatch = watchDownloads(({ name, received, total }) => {
      const isLate = performance.now() - asked > PATIENCE_WITH_A_DOWNLOAD_MS;
      if (name === request.name && received < total && isLate) giveUp();
    });
    void run(request)
      .then(resolve, reject)
      .finally(() => {
        clearTimeout(tooLong);
        unwatch();
      });
  });
};

/** The networks' process ends when the last holder has called what this returns. */
export function holdNetworks(threads: number): () => void {
  const holder = Symbol();
  holders.set(holder, threads);
  return () => {
    if (!holders.delete(holder) || holders.size > 0) return;
    secondReader.stop();
    stopNetworks();
  };
}

/** Fetches the default networks before any answer needs them. It logs downloads until told to stop. */
export function fetchNetworks({ log, settings }: Needs<"log" | "settings">): () => void {
  const { resources } = settings;
  const unwatch = followDownloads((message) => log.info(message));
  let isStopped = false;
  for (const role of ["encoder", "reader"] as const) {
    const name = resources[role] ?? DEFAULT_LANGUAGE[role];
    if (name === "none") continue;
    run({ type: "find", role, name, cacheDir: resources.cacheDir }).then(
      () => log.info({ network: name }, `The ${role} is in place`),
      (err: unknown) => {
        if (!isStopped) log.warn({ network: name, err }, `The ${role} could not be fetched`);
      },
    );
  }
  return () => {
    isStopped = true;
    unwatch();
  };
}
