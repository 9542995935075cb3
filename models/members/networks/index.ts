import { hasVariedProse, type Member, type Task } from "../member.js";
import { NETWORKS, type NetworkName } from "./recipes.js";

const FEWEST_MARKS_IN_A_BLEND = 300;
export const RUNS_IN_A_BLEND = 2;

export function hasMarksForANetwork(task: Task): boolean {
  return task.examples.length >= FEWEST_MARKS_IN_A_BLEND && hasVariedProse(task);
}

/** A member for each recipe. */
export const networks = (Object.keys(NETWORKS) as NetworkName[]).map((name) => {
  const { description, blendedFor, recipe } = NETWORKS[name];
  return {
    name,
    scorerDescription: description,
    role: "learner",
    cost: "slow",
    languages: "any",
    explanation: recipe().features ? "words-and-features" : "words",
    appliesTo: (task) =>
      task.scorer === name || (task.question.kind === blendedFor && hasMarksForANetwork(task)),
    runs: ({ scorer }) => (scorer === name ? 1 : RUNS_IN_A_BLEND),
    fit: async (context) => (await import("./run.js")).fitRun(name, context),
    load: async (saved, setting) => (await import("./run.js")).loadRun(saved, setting),
  } as const satisfies Member;
});
