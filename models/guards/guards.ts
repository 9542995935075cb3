/** The reasons for a person to read an answer that take its meaning or its values to find. */
import { z } from "zod";
import type { Network } from "../compute/onnx/network.js";
import type { Language } from "../language/index.js";
import type { Meaning } from "../meaning/meaning.js";
import type { Explanation, Flag } from "../prediction.js";
import type { Example, ScaledQuestion } from "../question.js";
import type { Batch } from "../readings/batch.js";
import type { SubmittedText } from "../readings/read.js";
import type { ValueKey } from "../values/value-key.js";
import { chooseClaims, claimSchema, findDenials } from "./denials.js";
import { screen } from "./screen.js";
import { findOriginals, isUncorrected, keepsMistake, originalsSchema } from "./uncorrected.js";
import { findWrongIdeas } from "./wrong-ideas.js";
import { isUnmarkedWrongResult, recordResults, resultsSchema } from "./wrong-results.js";

export const guardProfileSchema = z.object({
  claims: z.array(claimSchema),
  results: resultsSchema,
  originals: originalsSchema,
});
export type GuardProfile = z.infer<typeof guardProfileSchema>;

export interface GuardSetting {
  question: ScaledQuestion;
  language: Language;
  meaning: Meaning | null;
  encoder: Network | null;
  reader: Network | null;
  values: ValueKey | null;
}

/** The answers with the highest mark, if that is a good one. */
export function bestOf<Marked extends Example>(
  { scale }: ScaledQuestion,
  examples: readonly Marked[],
): Marked[] {
  const top = examples.reduce((most, { score }) => Math.max(most, score), -Infinity);
  const least = Math.max(top - (scale.max - scale.min) / 10, (scale.min + scale.max) / 2);
  return examples.filter(({ score, text }) => score >= least && text !== "");
}

function readingIn({ meaning, reader, ...rest }: GuardSetting) {
  return meaning && reader && { ...rest, meaning, reader };
}

export async function fitGuards(
  setting: GuardSetting,
  examples: readonly (Example & SubmittedText)[],
  batchOf: (texts: readonly SubmittedText[]) => Batch,
): Promise<GuardProfile> {
  const { question, language, values } = setting;
  const best = bestOf(question, examples);
  const reading = readingIn(setting);
  const right = [...(question.references ?? []), ...best.map(({ submitted }) => submitted)];
  const written = examples.map(({ submitted, score }) => ({ text: submitted, score }));
  return {
    claims: reading ? await chooseClaims(reading, batchOf(best)) : [],
    results: recordResults(question, written, values, language),
    originals: question.kind === "essay" ? [] : findOriginals(question.text ?? "", right),
  };
}

export interface Guarded extends Pick<Explanation, "flagged" | "wrongIdeas"> {
  flags: Flag[];
}

export interface Scored {
  score: number;
  /** Whether a person has given this very answer this score. */
  isMarked: boolean;
}

export class Guards {
  constructor(
    private readonly profile: GuardProfile,
    private readonly setting: GuardSetting,
  ) {}

  isUncorrected(submitted: string): boolean {
    return isUncorrected(submitted, this.profile.originals);
  }

  /** `restated` is the batch as the members read it. */
  async check(batch: Batch, restated: Batch, scored: readonly Scored[]): Promise<Guarded[]> {
    const { profile, setting } = this;
    const { question, language, values } = setting;
    const reading = readingIn(setting);
    const isCredited = ({ score, isMarked }: Scored) => score > question.scale.min && !isMarked;
    const credited = [...scored.keys()].filter((at) => isCredited(scored[at]!));
    const read = restated.beside(credited.map((at) => restated.entries[at]!));
    const denials = reading ? await findDenials(reading, profile.claims, read) : [];
    const ideas = reading ? await findWrongIdeas(reading, batch) : [];
    const screened = await screen(batch, setting);

    return scored.map((each, at) => {
      const { text, submitted } = batch.entries[at]!;
      const wrongIdeas = ideas[at] ?? [];
      const denial = denials[credited.indexOf(at)]?.[0];
      // A restated value moves what follows it, so there the whole answer is pointed to.
      const { start, end } =
        denial && restated.texts[at] === text ? denial : { start: 0, end: text.length };
      const flagged = [
        ...screened[at]!,
        ...(denial ? [{ flag: "CONTRADICTS" as const, start, end }] : []),
      ];
      const flags = new Set<Flag>(flagged.map(({ flag }) => flag));
      if (wrongIdeas.length > 0 && isCredited(each)) flags.add("WRONG_IDEA");
      if (isCredited(each) && keepsMistake(submitted, profile.originals))
        flags.add("KEEPS_MISTAKE");
      if (
        values &&
        !each.isMarked &&
        isUnmarkedWrongResult(submitted, each.score, question, profile.results, values, language)
      ) {
        flags.add("WRONG_VALUE");
      }
      return { flags: [...flags], flagged, wrongIdeas };
    });
  }
}
