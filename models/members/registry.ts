/** Every member that a model may have. A new one is a folder, and a line here. */
import { answerKey } from "./answer-key/index.js";
import { deductions } from "./deductions/index.js";
import { ease } from "./ease/index.js";
import { essayPrior } from "./essay-prior/index.js";
import { judge } from "./judge/index.js";
import type { Member } from "./member.js";
import { networks } from "./networks/index.js";
import { bert, readerNetwork } from "./pretrained/index.js";
import { reader } from "./reader/index.js";
import { ridge } from "./ridge/index.js";
import { trees } from "./trees/index.js";

const REGISTRY = [
  answerKey,
  reader,
  deductions,
  essayPrior,
  ridge,
  trees,
  judge,
  ...networks,
  readerNetwork,
  ease,
  bert,
];

export const MEMBERS: readonly Member[] = REGISTRY;

export type ScorerName =
  "auto" | Extract<(typeof REGISTRY)[number], { scorerDescription: string }>["name"];

/** What `--scorer` may name among some members, each with its description. */
export function scorersAmong(members: readonly Member[]): Record<string, string> {
  const scorers: Record<string, string> = { auto: "Picks and blends from the evidence at hand." };
  for (const { name, scorerDescription } of members) {
    if (scorerDescription !== undefined) scorers[name] = scorerDescription;
  }
  return scorers;
}

export const SCORER_DESCRIPTIONS = scorersAmong(MEMBERS) as Record<ScorerName, string>;
export const SCORER_NAMES = Object.keys(SCORER_DESCRIPTIONS) as readonly ScorerName[];
