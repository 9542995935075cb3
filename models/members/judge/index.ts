import type { Member } from "../member.js";

/** A language model that reads each answer. It learns nothing: the blend learns how far it counts. */
export const judge = {
  name: "judge",
  role: "learner",
  cost: "quick",
  languages: "any",
  explanation: "none",
  readsAsSubmitted: true,
  appliesTo: ({ hasJudge = false }) => hasJudge,
  fit: async (context) => (await import("./fitted-judge.js")).fitJudge(context),
  load: async (saved, setting) => (await import("./fitted-judge.js")).loadJudge(saved, setting),
} as const satisfies Member;
