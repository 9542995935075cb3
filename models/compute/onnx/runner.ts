/** The one process that holds the pretrained networks, which are too large to load for each caller. */
import { EventEmitter } from "node:events";
import type { Download } from "../../model.js";
import { Subprocess } from "../../subprocess.js";
import type { NetworkCallbacks, NetworkRequest, Runner } from "./protocol.js";

const CALL_LIMIT_MS = 120_000;

const child = new Subprocess<NetworkRequest, Awaited<ReturnType<Runner>>, NetworkCallbacks>(
  new URL("./network-process.js", import.meta.url),
);
const events = new EventEmitter<{ download: [Download] }>();

/** Tells how each download of a pretrained network is going, until the returned function is called. */
export function watchDownloads(listener: (download: Download) => void): () => void {
  events.on("download", listener);
  return () => void events.off("download", listener);
}

let runner: Runner = async (request) => {
  // A download takes as long as it takes.
  if (request.type === "find") {
    return child.call(request, { onDownload: (download) => events.emit("download", download) });
  }
  const hung = setTimeout(() => child.stop(new Error("it does not answer")), CALL_LIMIT_MS);
  try {
    return await child.call(request);
  } finally {
    clearTimeout(hung);
  }
};

export const runNetwork: Runner = (request) => runner(request);

/** For a child process, which is to share its parent's networks. */
export function runNetworksThrough(parent: Runner): void {
  runner = parent;
}

/** Ends any download too. The next request starts the process again. */
export function stopNetworks(): void {
  child.stop();
}
