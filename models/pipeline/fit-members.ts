/** Fits the members that a task calls for: the priors, and then the learners that build on them. */
import type { Estimator, HeldOut } from "../blend/estimator.js";
import { bestOf, fitGuards, type GuardProfile } from "../guards/guards.js";
import { impressionReader } from "../meaning/impression.js";
import { chooseNetwork } from "../meaning/networks.js";
import { bestMeaning, wordMeaning, type ChosenMeaning } from "../meaning/source.js";
import type { FitContext, FittedMember, MarkedAnswer } from "../members/member.js";
import { measureTrainingSet, type TrainingSet } from "../members/training-set.js";
import { asWritten, Batch } from "../readings/batch.js";
import type { SubmittedText } from "../readings/read.js";
import { countWords } from "../text/word-count.js";
import { expectValues, ValueKey } from "../values/value-key.js";
import { aidsOf, type Aids } from "./aids.js";
import { estimatorOf, priorOf, verdictsOf, type OpenMember } from "./open-member.js";
import { planMembers, type PlannedMember } from "./plan.js";
import { runJobs, type Job } from "./pool.js";
import { restate, restating } from "./restated.js";
import type { CheckedOptions } from "./train-options.js";

/** Past this, encoding every essay takes minutes, and the other members have caught up. */
const MOST_ESSAYS_TO_ENCODE = 400;

export interface TrainedMember extends OpenMember, PlannedMember {
  /** For each run, by position among the examples and then the development rows. */
  heldOut: HeldOut[];
}

export interface TrainedMembers {
  members: TrainedMember[];
  /** Null if no member asked for one. */
  meaning: ChosenMeaning | null;
  aids: Aids;
  guardProfile: GuardProfile;
  /** What the model has to do without. */
  warnings: string[];
}

type Shared = Omit<FitContext, "run" | "signal" | "onProgress">;

export async function fitMembers(given: CheckedOptions): Promise<TrainedMembers> {
  const { question, language } = given;
  const { network: reader, warnings } = await chooseReader(given);
  const best = bestOf(question, given.examples).map(({ submitted }) => submitted);
  const expected = expectValues(question, best, language);
  const values = expected && new ValueKey(expected, question, language);
  const asRead = (rows: MarkedAnswer[]) =>
    values ? rows.map((row) => restate(row, values)) : rows;
  const options = { ...given, examples: asRead(given.examples), hasReader: reader !== null };
  const plan = planMembers(options.registry, options, options.quick);
  const members = plan.map((each): TrainedMember => ({ ...each, runs: [], heldOut: [] }));
  const withRole = (role: string) => members.filter(({ member }) => member.role === role);

  let meaning: Promise<ChosenMeaning> | undefined;
  let trainingSet: Promise<TrainingSet> | undefined;
  const chosenMeaning = () => (meaning ??= chooseMeaning(options, plan, options.hasReader));
  const batchOf = (texts: readonly SubmittedText[]) => new Batch(texts, options.readings);
  const sharedWith = (prior: Estimator | null): Shared => ({
    ...options,
    ...{ prior, reader, values, batchOf },
    priorVerdicts: (batch) => verdictsOf(withRole("prior"), batch),
    meaning: async () => (await chosenMeaning()).read,
    encoder: async () => (await chosenMeaning()).encoder,
    trainingSet: (onProgress) => (trainingSet ??= measureTrainingSet(options, onProgress)),
  });

  // Priors learn nothing, so they get no part of the progress bar.
  await runJobs(jobsFor(withRole("prior"), sharedWith(null)), {
    ...options,
    onProgress: undefined,
  });
  const prior = priorOf(members, options.question.scale);
  await runJobs(jobsFor(withRole("learner"), sharedWith(prior)), options);
  const chosen = (reader ? await chosenMeaning() : await meaning) ?? null;
  const aids = await aidsOf(options, chosen, reader, values);
  return {
    ...{ members, meaning: chosen, aids },
    guardProfile: await fitGuards({ ...aids, question, language }, options.examples, batchOf),
    warnings: [...(chosen?.warnings ?? []), ...warnings],
  };
}

/** One job for all the quick members, which share what they measure, and one for each slow run. */
function jobsFor(members: TrainedMember[], shared: Shared): Job[] {
  const runsOf = (cost: string) =>
    members
      .filter(({ member }) => member.cost === cost)
      .flatMap((each) =>
        Array.from({ length: each.member.runs?.(shared) ?? 1 }, (_, run) =>
          runJob(each, run, shared),
        ),
      );
  const quick = runsOf("quick");
  const inTurn: Job = (signal, onProgress) => runJobs(quick, { threads: 1, signal, onProgress });
  return [...(quick.length > 0 ? [inTurn] : []), ...runsOf("slow")];
}

function runJob(trained: TrainedMember, run: number, shared: Shared): Job {
  const { member, inBlend } = trained;
  const { question, examples, dev, batchOf } = shared;
  const onDev = async (fitted: FittedMember) => {
    if (!inBlend || dev.length === 0) return [];
    const estimates = await estimatorOf({ member, runs: [fitted] }, question.scale).predict(
      batchOf(dev),
    );
    return estimates.map((estimate, index) => [examples.length + index, estimate] as const);
  };
  return async (signal, onProgress) => {
    const prior = member.correctsPrior ? shared.prior : null;
    const { fitted: plain, heldOut = [] } = await member.fit({
      ...shared,
      prior,
      run,
      signal,
      onProgress,
    });
    const fitted = restating(member, plain, shared.values);
    trained.runs[run] = fitted;
    trained.heldOut[run] = new Map([...heldOut, ...(await onDev(fitted))]);
  };
}

function chooseMeaning(options: CheckedOptions, plan: PlannedMember[], hasReader: boolean) {
  const { question, examples } = options;
  const isTooSlow = question.kind === "essay" && examples.length > MOST_ESSAYS_TO_ENCODE;
  // Beside a slow member alone, meanings serve only the key points, which is not worth a download.
  const isSlowAlone = plan.every(({ member, inBlend }) => !inBlend || member.cost === "slow");
  if (isTooSlow || (isSlowAlone && !hasReader)) return wordMeaning(options);
  return bestMeaning(options, textsToTry(options));
}

function chooseReader(options: CheckedOptions) {
  return chooseNetwork("reader", options, textsToTry(options), impressionReader);
}

function textsToTry({ question, examples, readings }: CheckedOptions): Batch {
  const key = [
    ...(question.references ?? []),
    ...(question.keyPoints ?? []).map(({ text }) => text),
  ];
  const texts = [...key.map(asWritten), ...examples].filter(({ text }) => countWords(text) > 0);
  return new Batch(texts, readings);
}
