/** From what a model wrote to a reading, which holds only what could be checked. */
import { z } from "zod";
import type { Range } from "../prediction.js";
import type { ScaledQuestion } from "../question.js";
import { type Briefing, unitOf } from "./briefing.js";
import type { Completion } from "./connection.js";
import { expectedMark } from "./expected-mark.js";
import { leaks } from "./leaks.js";
import { itemLabels } from "./prompt.js";

export interface Judgement {
  /** The expected mark, as a share of the top score. */
  share: number;
  speaksToMarker: boolean;
  /** By the item's place in the rubric. */
  verdicts: { place: number; probability: number; evidence: Range | null }[];
  draft: string | null;
}

export type Reading = Judgement | { failure: "unusable" | "too-long" };

const LONGEST_DRAFT = 1_500;
/** The object comes last, and this bounds the search for it. */
const MOST_CHARACTERS_SEARCHED = 50_000;

const number = z.union([
  z.number(),
  z
    .string()
    .regex(/^-?\d+(\.\d+)?$/)
    .transform(Number),
]);
const itemSchema = z.object({
  id: z.string(),
  level: z.union([number, z.boolean().transform(Number)]),
  quote: z.string().nullish(),
});
const replySchema = z.object({
  score: number,
  speaksToMarker: z.boolean().catch(false),
  items: z.array(itemSchema.nullable().catch(null)).catch([]),
  feedback: z.string().trim().max(LONGEST_DRAFT).catch(""),
});

/** Null for a reply with no mark on the scale. */
export function readReply(
  { content, tokens }: Completion,
  briefing: Briefing,
  answer: string,
): Judgement | null {
  const { question } = briefing;
  const { scale } = question;
  const reply = lastReplyIn(content);
  if (!reply || reply.score < scale.min || reply.score > scale.max) return null;
  const { score, speaksToMarker, items, feedback } = reply;
  // PostgreSQL's JSON holds neither a NUL nor half of a surrogate pair.
  const draft = feedback.replace(/[\p{Cc}\p{Cs}]+/gu, " ");
  return {
    share: expectedMark(score, tokens, scale) / unitOf(scale),
    speaksToMarker,
    verdicts: verdictsIn(items, question, answer),
    draft: draft && !leaks(draft, briefing, answer) ? draft : null,
  };
}

/** A server that ignores the schema may fence the object, or think aloud before it. */
function lastReplyIn(content: string) {
  const text = content
    .slice(-MOST_CHARACTERS_SEARCHED)
    .replace(/^[^]*<\/think>/, "")
    .replace(/<think>[^]*/, "");
  const opened: number[] = [];
  let found: z.infer<typeof replySchema> | undefined;
  // Outside an object a quotation mark is prose, and opens no string.
  const inObject = /"(?:[^"\\\n]|\\.)*"|[{}]/g;
  const outside = /\{/g;
  for (let at = 0; ;) {
    const pattern = opened.length > 0 ? inObject : outside;
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (!match) return found;
    at = pattern.lastIndex;
    if (match[0] === "{") opened.push(match.index);
    if (match[0] === "}") found = parsed(text.slice(opened.pop(), at)) ?? found;
  }
}

function parsed(json: string) {
  try {
    return replySchema.safeParse(JSON.parse(json)).data;
  } catch {
    return undefined;
  }
}

/** Credit needs a quotation, and a quotation that is not in the answer takes its verdict with it. */
function verdictsIn(
  items: z.infer<typeof replySchema>["items"],
  question: ScaledQuestion,
  answer: string,
): Judgement["verdicts"] {
  const { keyPoints = [], criteria = [] } = question;
  return itemLabels(question).flatMap((label, place) => {
    const item = items.find((each) => each?.id === label);
    if (!item) return [];
    const { min, max } = criteria[place - keyPoints.length]?.scale ?? { min: 0, max: 1 };
    const probability = (item.level - min) / (max - min);
    const quote = item.quote?.trim() ?? "";
    const evidence = quote === "" ? null : placeOf(quote, answer);
    const isShown = evidence !== null || (quote === "" && probability === 0);
    return isShown && probability >= 0 && probability <= 1 ? { place, probability, evidence } : [];
  });
}

/** Case, spacing, the curl of apostrophes and the punctuation at its ends may differ. */
function placeOf(quote: string, answer: string): Range | null {
  const pattern = quote
    .replace(/^["'“‘…]+|["'”’…,.]+$/gu, "")
    .trim()
    .replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")
    .replace(/['‘’]/g, "['‘’]")
    .replace(/\s+/g, "\\s+");
  if (pattern === "" || quote.length > LONGEST_DRAFT) return null;
  const match = new RegExp(pattern, "iu").exec(answer);
  return match && { start: match.index, end: match.index + match[0].length };
}
