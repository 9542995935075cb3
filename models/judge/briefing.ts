/** What the judge is told before each answer. It is the same for a whole class, so a server can cache it. */
import { createHash } from "node:crypto";
import type { Example, Scale, ScaledQuestion } from "../question.js";
import { normalize } from "../text/normalize.js";

export type ShownExample = Pick<Example, "text" | "score">;

export interface Briefing {
  question: ScaledQuestion;
  examples: ShownExample[];
}

/** Showing examples has every answer read again, so they wait until there are some to choose from. */
export const MARKS_BEFORE_EXAMPLES = 10;
const MOST_EXAMPLES = 6;
const MOST_CHARACTERS = 8_000;
/** The scale is cut into this many bands, which take turns to give an example. */
const BANDS = 4;

/** A mark as a share of the top score, which is what a new scale keeps. */
export const unitOf = ({ max }: Scale): number => Math.abs(max) || 1;

const formOf = (text: string) => normalize(text).replace(/[\s\p{P}]+/gu, "");

/** The earliest marked answers of each part of the scale, lowest mark first. */
export function chooseExamples(
  scale: Scale,
  marked: readonly Example[],
  isFit: (example: Example) => boolean = () => true,
): ShownExample[] {
  if (marked.length < MARKS_BEFORE_EXAMPLES) return [];
  const lowest = Math.min(0, scale.min);
  const turns = new Map<number, number>();
  const ranked = marked.map((example) => {
    const share = Number(((example.score - lowest) / (scale.max - lowest)).toFixed(4));
    const band = Math.min(BANDS - 1, Math.floor(share * BANDS));
    const turn = turns.get(band) ?? 0;
    turns.set(band, turn + 1);
    return { ...example, turn };
  });

  const chosen = new Map<string, ShownExample>();
  let room = MOST_CHARACTERS;
  for (const example of ranked.sort((a, b) => a.turn - b.turn)) {
    const { text, score } = example;
    if (chosen.size === MOST_EXAMPLES) break;
    if (text.length > room) continue;
    const form = formOf(text);
    if (form === "" || chosen.has(form) || !isFit(example)) continue;
    chosen.set(form, { text, score });
    room -= text.length;
  }
  return [...chosen.values()].sort((a, b) => a.score - b.score);
}

/** Gives each answer its briefing, and that briefing's digest. An answer is never its own example. */
export function briefer(briefing: Briefing): (answer: string) => Briefing & { digest: string } {
  const forms = briefing.examples.map(({ text }) => formOf(text));
  const whole = { ...briefing, digest: digestOf(briefing) };
  return (answer) => {
    const form = formOf(answer);
    if (!forms.includes(form)) return whole;
    const own = { ...briefing, examples: briefing.examples.filter((_, at) => forms[at] !== form) };
    return { ...own, digest: digestOf(own) };
  };
}

/** It leaves out the scale and the items' ids, so that a reading outlasts a change to either. */
function digestOf({ question, examples }: Briefing): string {
  const { kind, text, sourceText, guidance, tolerance, scale } = question;
  const { references = [], keyPoints = [], criteria = [], wrongIdeas = [] } = question;
  const shown = [
    [kind, text ?? "", sourceText ?? "", guidance ?? "", references],
    keyPoints.map((point) => [point.text, point.weight]),
    criteria.map(({ name, description = "" }) => [name, description]),
    examples.map((example) => [example.text, (example.score / unitOf(scale)).toFixed(3)]),
    ...wrongIdeas,
    ...(tolerance ? [tolerance] : []),
    ...criteria.flatMap(({ levels = [] }) => levels.map(({ descriptor }) => [descriptor])),
    ...(question.deductions ?? []).map((each) => [each.text, each.points / unitOf(scale)]),
  ];
  return createHash("sha256").update(JSON.stringify(shown)).digest("base64url").slice(0, 22);
}
