/** Members that learn from a pretrained network's states, where the others learn from word vectors. */
import { hasMarksForANetwork, RUNS_IN_A_BLEND } from "../networks/index.js";
import type { Member } from "../member.js";

/** The states of so many take 165 MB, and as much again for each run that trains on them. */
const MOST_CHARACTERS = 1_000_000;

/** An essay's states would take some 300 KB to keep, so kernel ridge regression has only their mean. */
export const readerNetwork = {
  name: "reader-network",
  role: "learner",
  cost: "slow",
  languages: "any",
  explanation: "words",
  appliesTo: (task) =>
    task.hasReader &&
    task.question.kind === "short-answer" &&
    hasMarksForANetwork(task) &&
    task.examples.reduce((sum, { text }) => sum + text.length, 0) <= MOST_CHARACTERS,
  runs: () => RUNS_IN_A_BLEND,
  fit: async (context) => (await import("./reader-network.js")).fitReaderNetwork(context),
  load: async (saved, setting) =>
    (await import("./reader-network.js")).loadReaderNetwork(saved, setting),
} as const satisfies Member;

/** A baseline of the short-answer paper. */
export const bert = {
  name: "bert",
  scorerDescription: "BERT, with its last layer tuned.",
  role: "learner",
  cost: "slow",
  languages: ["en"],
  explanation: "words",
  appliesTo: ({ scorer }) => scorer === "bert",
  fit: async (context) => (await import("./bert.js")).fitBert(context),
  load: async (saved, setting) => (await import("./bert.js")).loadBert(saved, setting),
} as const satisfies Member;
