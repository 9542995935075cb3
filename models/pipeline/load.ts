/** From a model file to a model. */
import { z } from "zod";
import type { Estimator } from "../blend/estimator.js";
import { damagedFile, newerFile } from "../errors.js";
import { findLanguage } from "../language/index.js";
import { reopenNetwork } from "../meaning/networks.js";
import { reopenMeaning } from "../meaning/source.js";
import type { Member, Setting } from "../members/member.js";
import { MEMBERS } from "../members/registry.js";
import { readModelFile } from "../model-file/index.js";
import type { Model, Resources } from "../model.js";
import { rubricOf } from "../rubric/items.js";
import { ValueKey } from "../values/value-key.js";
import { aidsOf } from "./aids.js";
import { priorOf, type OpenMember } from "./open-member.js";
import { restating } from "./restated.js";
import { TrainedModel } from "./trained-model.js";

export async function load(
  bytes: Uint8Array,
  resources: Resources,
  registry = MEMBERS,
): Promise<Model> {
  try {
    return await open(bytes, resources, registry);
  } catch (error) {
    throw error instanceof z.ZodError ? damagedFile(error) : error;
  }
}

async function open(
  bytes: Uint8Array,
  resources: Resources,
  registry: readonly Member[],
): Promise<Model> {
  const { members: stored, ...facts } = readModelFile(bytes);
  const { question, language: tag } = facts.info;
  const language = findLanguage(tag);
  if (!language) throw newerFile(`The model reads "${tag}", a language that this release lacks.`);
  const members = stored.map(({ name, inPrior, runs: saved }) => {
    const member = registry.find((each) => each.name === name);
    if (!member) throw newerFile(`The model has the member ${name}, which this release lacks.`);
    return { member, inPrior, saved, runs: [] as OpenMember["runs"] };
  });

  const meaning = facts.meaning && (await reopenMeaning(facts.meaning, language, resources));
  const reader = facts.reader && (await reopenNetwork("reader", facts.reader, language, resources));
  const values = facts.values && new ValueKey(facts.values, question, language);
  const setting: Omit<Setting, "prior"> = {
    ...{ question, language, resources, reader, values },
    rubric: rubricOf(question),
    meaning: () => (meaning ? Promise.resolve(meaning.read) : Promise.reject(damagedFile())),
    encoder: () => Promise.resolve(meaning?.encoder ?? null),
  };
  const loadAll = async (role: Member["role"], given: Estimator | null) => {
    for (const { member, saved, runs } of members.filter((each) => each.member.role === role)) {
      const prior = member.correctsPrior ? given : null;
      for (const run of saved) {
        runs.push(restating(member, await member.load(run, { ...setting, prior }), values));
      }
    }
  };
  await loadAll("prior", null);
  await loadAll("learner", priorOf(members, question.scale));
  return TrainedModel.open(
    facts,
    language,
    members,
    await aidsOf(setting, meaning, reader, values),
  );
}
