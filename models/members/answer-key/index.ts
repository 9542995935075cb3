import { pointsIn } from "../../rubric/items.js";
import type { Member, Setting } from "../member.js";
import { hasAnswerKey } from "./parts.js";

const open = async (setting: Setting) => (await import("./answer-key.js")).openAnswerKey(setting);

/** Where there is no reader, compares an answer's words with those of the references and key points. */
export const answerKey = {
  name: "answer-key",
  role: "prior",
  cost: "quick",
  languages: "any",
  explanation: "words",
  appliesTo: ({ question, hasReader }) => !hasReader && hasAnswerKey(question),
  givesVerdicts: ({ rubric, hasReader }) => !hasReader && pointsIn(rubric).length > 0,
  fit: async (context) => ({ fitted: await open(context) }),
  load: (_saved, setting) => open(setting),
} as const satisfies Member;
