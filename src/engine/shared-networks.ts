// A worker's scoring processes all use one copy of the encoder and the reader, which the worker holds.
import { setTimeout as delay } from "node:timers/promises";
import type { Runner } from "../../models/compute/onnx/protocol.js";
import { runNetwork } from "../../models/compute/onnx/runner.js";
import { ModelError } from "../../models/errors.js";

/** Two such waits fit in the shortest time limit of a lane. */
const PATIENCE_MS = 80_000;

/** A long download goes on, and the work that needs it is tried again, as in any outage. */
export const runSharedNetwork: Runner = async (request) => {
  if (request.type !== "find") return runNetwork(request);
  const found = new AbortController();
  const tooLong = delay(PATIENCE_MS, undefined, { signal: found.signal, ref: false }).then(() => {
    throw new ModelError("STILL_DOWNLOADING", `${request.name} is still being downloaded.`);
  });
  return Promise.race([runNetwork(request), tooLong]).finally(() => found.abort());
};
