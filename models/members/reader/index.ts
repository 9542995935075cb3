import { pointsIn } from "../../rubric/items.js";
import { hasAnswerKey } from "../answer-key/parts.js";
import type { Member, Setting } from "../member.js";

const open = async (setting: Setting) => (await import("./read-key.js")).openReader(setting);

/** Reads whether an answer states, contradicts or leaves out each reference and key point. */
export const reader = {
  name: "reader",
  role: "prior",
  cost: "quick",
  languages: "any",
  explanation: "words",
  appliesTo: ({ question, hasReader }) => hasReader && hasAnswerKey(question),
  givesVerdicts: ({ rubric, hasReader }) => hasReader && pointsIn(rubric).length > 0,
  fit: async (context) => ({ fitted: await open(context) }),
  load: (_saved, setting) => open(setting),
} as const satisfies Member;
