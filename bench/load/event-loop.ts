import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Caller, type Quiz } from "../../test/support/classroom.js";
import { freePort } from "../../test/support/ports.js";
import { runCommand, Service } from "../../test/support/processes.js";
import { milliseconds, until } from "./measuring.js";

/** Node measures the gaps between the ticks of a timer with this period. */
const SAMPLING_MS = 10;

/** The delay since the last scrape. */
async function scrapeDelay(url: string, key: string) {
  const response = await fetch(`${url}/metrics`, { headers: { Authorization: `Bearer ${key}` } });
  const text = await response.text();
  const read = (name: string) => {
    const seconds = new RegExp(`^nodejs_eventloop_lag_${name}_seconds (.+)`, "m").exec(text)![1];
    return 1000 * Number(seconds) - SAMPLING_MS;
  };
  return { p99Ms: read("p99"), longestMs: read("max") };
}

/** A default `comarker serve`, on the embedded database, while it trains and is asked how far it is. */
export async function delayWhileTraining(quiz: Quiz) {
  const dataDir = mkdtempSync(join(tmpdir(), "comarker-bench-"));
  const variables = { COMARKER_DATA_DIR: dataDir, PORT: String(await freePort()) };
  const url = `http://127.0.0.1:${variables.PORT}`;
  const server = new Service(["serve"], variables);
  try {
    await server.start();
    const key = await runCommand(["api-key", "create", "--name", "bench"], variables);
    const caller = new Caller(url, key);
    const run = await caller.train(await caller.createAssignment(quiz));
    await scrapeDelay(url, key);
    const trainingMs = await milliseconds(() =>
      until(async () => !["QUEUED", "RUNNING"].includes((await run()).status), "training"),
    );
    if ((await run()).status !== "SUCCEEDED") throw new Error("The model did not train.");
    return { ...(await scrapeDelay(url, key)), trainingSeconds: trainingMs / 1000 };
  } finally {
    await server.stop();
    rmSync(dataDir, { recursive: true });
  }
}
