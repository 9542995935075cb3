import { ModelError } from "../../models/errors.js";
import { judgeName } from "../../models/judge/settings.js";
import { tryJudge } from "../../models/judge/trial.js";
import { DEFAULT_LANGUAGE } from "../../models/language/index.js";
import { type Role, tryNetwork } from "../../models/meaning/networks.js";
import type { Resources } from "../../models/model.js";
import { describeBackend } from "../../models/compute/tensorflow/backend.js";
import { fetchThrough } from "../../models/network/fetch.js";
import { checkConnections } from "../activities/connect.js";
import { checkPlatforms } from "../platforms/checks.js";
import { freeBytes } from "../runtime/disk.js";
import { AppError } from "../runtime/errors.js";
import { queueStates } from "../runtime/queue/states.js";
import { readResources } from "../runtime/resources.js";
import { localUrl, readSettings, type Settings } from "../runtime/settings.js";
import { type App, openApp } from "./app.js";

export interface Check {
  name: string;
  /** With a warning Comarker works, but not as a real course should have it. */
  status: "ok" | "warning" | "failed";
  message: string;
}
type Finding = Omit<Check, "name">;

const ok = (message: string): Finding => ({ status: "ok", message });
const warning = (message: string): Finding => ({ status: "warning", message });
const failed = (message: string): Finding => ({ status: "failed", message });

const PUBLIC_URL_TIMEOUT_MS = 5000;
/** Longer than any queue but training's should keep a job waiting. */
const STALLED_SECONDS = 300;

function failure(error: unknown): Finding {
  if (!(error instanceof AppError || error instanceof ModelError)) throw error;
  return failed(`${error.code}: ${error.message}`);
}

async function checkDatabase(app: App): Promise<Finding> {
  if (!app.settings.databaseUrl) {
    const free = Math.floor(freeBytes(app.settings.dataDir) / 2 ** 20);
    return warning(
      `Embedded, in ${app.settings.dataDir}, with ${free} MB free. Real courses belong on PostgreSQL: set DATABASE_URL.`,
    );
  }
  const [{ version }] = await app.db.$queryRaw<[{ version: string }]>`
    SELECT current_setting('server_version') AS version`;
  return ok(`PostgreSQL ${version}`);
}

async function checkQueues(app: App): Promise<Finding> {
  const states = await queueStates(app);
  const stalled = states.find((it) => it.oldestDueSeconds > STALLED_SECONDS && it.running === 0);
  if (stalled) {
    const minutes = Math.round(stalled.oldestDueSeconds / 60);
    return warning(`A ${stalled.queue} job has waited ${minutes} minutes. Is a worker running?`);
  }
  const givenUp = states.find((state) => state.failed > 0);
  if (givenUp) return failed(`A ${givenUp.queue} job ran out of retries. The log says why.`);
  return ok(`${states.reduce((sum, state) => sum + state.due, 0)} waiting`);
}

async function checkPublicUrl({ publicUrl, port, proxyFor }: Settings): Promise<Finding> {
  if (publicUrl === localUrl(port)) {
    return warning(`Only an LMS on this machine can reach ${publicUrl}. Set COMARKER_PUBLIC_URL.`);
  }
  const address = `${publicUrl}/health/ready`;
  try {
    const signal = AbortSignal.timeout(PUBLIC_URL_TIMEOUT_MS);
    const { status } = await fetchThrough(proxyFor)(address, { signal, redirect: "manual" });
    if (status !== 200) return warning(`${address} answers ${status}. Check the proxy.`);
  } catch (error) {
    const { cause, message } = error as Error & { cause?: NodeJS.ErrnoException };
    return warning(`${address} cannot be reached from here: ${cause?.code ?? message}.`);
  }
  return publicUrl.startsWith("https:")
    ? ok(publicUrl)
    : warning(`${publicUrl} is not https, and browsers will not frame it in an LMS that is.`);
}

async function* checkInstall(env: NodeJS.ProcessEnv): AsyncGenerator<Check> {
  let app: App;
  try {
    app = await openApp(readSettings(env));
  } catch (error) {
    const isSetting = error instanceof AppError && error.code === "INVALID_SETTING";
    yield { name: isSetting ? "Settings" : "Database", ...failure(error) };
    return;
  }
  try {
    yield { name: "Database", ...(await checkDatabase(app)) };
    yield { name: "Jobs", ...(await checkQueues(app)) };
    yield { name: "Public URL", ...(await checkPublicUrl(app.settings)) };
    for (const check of [...(await checkPlatforms(app)), ...(await checkConnections(app))]) {
      const message = [check.message, check.remedy].filter(Boolean).join(" ");
      yield { name: check.name, ...(check.ok ? ok(message) : failed(message)) };
    }
  } finally {
    await app.close();
  }
}

const checkNetwork = (role: Role) => (resources: Resources) =>
  tryNetwork(role, DEFAULT_LANGUAGE, resources).then(
    (name) => ok(name ?? "Turned off"),
    // Models train without one, and do less well.
    (error: unknown) => warning(failure(error).message),
  );

const SCORING_CHECKS: Record<string, (resources: Resources) => Promise<Finding>> = {
  async "Back end"(resources) {
    const { backend, device } = await describeBackend(resources.backend);
    if (backend === "native" && device === "CPU") {
      return warning(
        "native found no GPU that it can use, and has fallen back to the CPU. Check the NVIDIA driver, CUDA and cuDNN against docs/performance.md, or set COMARKER_BACKEND=wasm.",
      );
    }
    return ok(`${backend}, on ${device}`);
  },
  async "Word vectors"(resources) {
    const { dimensions } = await DEFAULT_LANGUAGE.openVectors(resources);
    return ok(`${resources.vectors ?? "Built in"}, ${dimensions} dimensions`);
  },
  async "Essay features"(resources) {
    const { textNames } = await DEFAULT_LANGUAGE.openFeatures("essay", resources);
    return ok(`${textNames.length}, with ${resources.liwc ?? "the built-in word categories"}`);
  },
  "Sentence encoder": checkNetwork("encoder"),
  Reader: checkNetwork("reader"),
  async Judge({ judge }) {
    if (!judge) return ok("Turned off");
    const { seconds, problem } = await tryJudge(judge);
    const timing = `${judgeName(judge)}, ${seconds.toFixed(1)} seconds for a short answer.`;
    return problem ? warning(`${timing} ${problem}`) : ok(timing);
  },
};

/** Tries each thing that Comarker depends on. One that fails does not hide the others. */
export async function* runChecks(env: NodeJS.ProcessEnv): AsyncGenerator<Check> {
  const resources = readResources(env);
  yield* checkInstall(env);
  for (const [name, check] of Object.entries(SCORING_CHECKS)) {
    yield { name, ...(await check(resources).catch(failure)) };
  }
}
