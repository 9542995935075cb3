import { deductionsIn } from "../../rubric/items.js";
import { answerKey } from "../answer-key/index.js";
import type { FittedMember, Member, Setting } from "../member.js";
import { reader } from "../reader/index.js";

/** A right answer shares its subject's words with a mistake, so likeness alone finds no fault. */
const KEPT_IF_UNSURE = 0.45;

async function open(setting: Setting): Promise<FittedMember> {
  const faults = deductionsIn(setting.rubric).map(({ id, text }) => ({
    kind: "point" as const,
    ...{ id, text, weight: 1 },
  }));
  const question = { ...setting.question, references: [], keyPoints: faults };
  const asKey = { ...setting, question, rubric: faults, values: null };
  const { verdicts } = await (setting.reader ? reader : answerKey).load(null, asKey);
  return {
    predict: (batch) => Promise.resolve(batch.texts.map(() => null)),
    verdicts: async (batch) =>
      (await verdicts!(batch)).map(
        (byItem) =>
          new Map(
            Array.from(byItem, ([id, { probability, evidence, isSure }]) => [
              id,
              { probability: probability * (isSure ? 1 : KEPT_IF_UNSURE), evidence },
            ]),
          ),
      ),
    save: () => null,
  };
}

/** Reads whether an answer states each of the question's deductions. It gives no estimate. */
export const deductions = {
  name: "deductions",
  role: "prior",
  cost: "quick",
  languages: "any",
  explanation: "none",
  appliesTo: () => false,
  givesVerdicts: ({ rubric }) => deductionsIn(rubric).length > 0,
  fit: async (context) => ({ fitted: await open(context) }),
  load: (_saved, setting) => open(setting),
} as const satisfies Member;
