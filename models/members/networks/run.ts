/** One run of a network as a member, trained here or in a process of its own. */
import { cancelled } from "../../cancellation.js";
import type { ProgressWatcher } from "../../model.js";
import type { Example } from "../../question.js";
import { Subprocess } from "../../subprocess.js";
import type { Fit, FitContext, FittedMember, Setting } from "../member.js";
import { fitNetwork, type FitInput } from "./fit.js";
import { FittedNetwork, type SavedNetwork } from "./fitted-network.js";
import { splitForRun } from "./held-out.js";
import type { NetworkName } from "./recipes.js";

export interface NetworkJob extends Omit<FitInput, "language" | "signal" | "onProgress"> {
  name: NetworkName;
  languageTag: string;
}

export async function fitRun(name: NetworkName, context: FitContext): Promise<Fit> {
  const { question, language, resources, epochs, preset } = context;
  const { train, dev, seed, heldOutBy } = splitForRun(context);
  const plain = ({ text, score }: Example) => ({ text, score });
  const job: NetworkJob = {
    ...{ name, question, resources, epochs, preset, seed },
    languageTag: language.tag,
    train: train.map(plain),
    dev: dev.map(plain),
  };
  // With one thread, or nothing to run beside, another process would only measure every text again.
  const { scorer, threads, signal, onProgress } = context;
  const network = await (scorer === "auto" && threads > 1
    ? fitElsewhere(job, context)
    : fitNetwork(name, { ...job, language, signal, onProgress }));
  return {
    fitted: asMember(network),
    heldOut: await heldOutBy((rows) => network.predict(rows.map(({ text }) => text))),
  };
}

export async function loadRun(
  saved: unknown,
  { language, resources }: Setting,
): Promise<FittedMember> {
  return asMember(await FittedNetwork.load(saved, language, resources));
}

function asMember(network: FittedNetwork): FittedMember {
  return {
    predict: ({ texts }) => network.predict(texts),
    explain: ({ texts }) => network.explain(texts),
    save: () => network.save(),
  };
}

async function fitElsewhere(
  job: NetworkJob,
  { language, signal, onProgress }: FitContext,
): Promise<FittedNetwork> {
  if (signal.aborted) throw cancelled();
  const child = new Subprocess<NetworkJob, SavedNetwork, ProgressWatcher>(
    new URL("./process.js", import.meta.url),
  );
  const cancel = () => child.stop(cancelled());
  signal.addEventListener("abort", cancel);
  try {
    return await FittedNetwork.load(await child.call(job, { onProgress }), language, job.resources);
  } finally {
    signal.removeEventListener("abort", cancel);
    child.stop();
  }
}
