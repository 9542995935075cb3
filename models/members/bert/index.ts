import type { Member } from "../member.js";

/** The short-answer paper's strongest baseline. It is in a model only when it is asked for. */
export const bert = {
  name: "bert",
  scorerDescription: "BERT, with its last layer tuned.",
  role: "learner",
  cost: "slow",
  languages: ["en"],
  explanation: "words",
  appliesTo: ({ scorer }) => scorer === "bert",
  fit: async (context) => (await import("./tuned-bert.js")).fitBert(context),
  load: async (saved, setting) => (await import("./tuned-bert.js")).loadBert(saved, setting),
} as const satisfies Member;
