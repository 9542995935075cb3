import type { Member } from "../member.js";

const NAME = "ease";

/** The baseline of Phandi, Chai and Ng (2015), on the features of https://github.com/edx/ease. */
export const ease = {
  name: NAME,
  scorerDescription: "The features of edX's EASE, with Bayesian ridge regression.",
  role: "learner",
  cost: "quick",
  languages: "any",
  explanation: "words-and-features",
  appliesTo: ({ scorer }) => scorer === NAME,
  fit: async (context) => (await import("./fit.js")).fitEase(context),
  load: async (saved, setting) => (await import("./fitted-ease.js")).loadEase(saved, setting),
} as const satisfies Member;
