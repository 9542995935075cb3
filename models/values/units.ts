/** Reads the unit that follows a number. */
import type { Unit } from "mathjs";
import type { Language } from "../language/index.js";
import { inForm } from "../text/unicode.js";
import { math } from "./math.js";

const NAME = String.raw`(?:° ?[CF]\b|[\p{L}°]{1,20})(?:\^\{?[-−]?\d\}?|[⁻]?[¹²³]|-?[1-3](?![\d.,]\d))?`;
const PART = new RegExp(
  String.raw`(\s?[/·*]\s?| per |\\[, ]|\s?)(?:\\(?:text|mathrm)\{ ?)?(${NAME})\}?( squared| cubed)?`,
  "uy",
);
const MOST_PARTS = 4;

/** How people write what the library calls otherwise. */
const SPELLINGS: [RegExp, string][] = [
  [/[{}]/g, ""],
  [/−/g, "-"],
  [/^° ?([CF])$/, "deg$1"],
  [/^°$/, "deg"],
  [/^μ/, "u"],
  [/^([mun]?)M$/, "$1mol/L"],
  [/^hrs$/, "hr"],
  [/Ω$/, "ohm"],
  [/metre/, "meter"],
  [/(?<=\p{L})(-?\d)$/u, "^$1"],
  [/^mph$/, "mi/h"],
];

function parse(written: string): Unit | null {
  try {
    return math().unit(`1 ${written}`);
  } catch {
    return null;
  }
}

/** The longest unit that starts at `from`, in the library's notation. */
export function unitAt(
  text: string,
  from: number,
  { isFunctionWord }: Language,
): { unit: string; end: number } | null {
  let found = null;
  let unit = "";
  PART.lastIndex = from;
  for (let count = 0; count < MOST_PARTS; count++) {
    const [, joint = "", written, power] = PART.exec(text) ?? [];
    // "In" and "as" are also inches and attoseconds.
    if (!written || (written.length > 1 && /^(?:in|as|at|am|us|dam|pm)$/.test(written))) break;
    if (written === "a" && isFunctionWord(written)) break;
    const isSpaced = count > 0 && joint.trim() === "";
    // After a space only a symbol goes on, as in "m s⁻¹": a word such as "second" may open a clause.
    if (isSpaced && !/^\p{L}{1,2}(?!\p{L})/u.test(written)) break;
    const plain = SPELLINGS.reduce((name, [a, b]) => name.replace(a, b), inForm("NFKC", written));
    const name = parse(plain) || plain.length < 4 ? plain : plain.toLowerCase();
    const raised = power ? `^${power === " squared" ? 2 : 3}` : "";
    unit += (count === 0 ? "" : /\/|per/.test(joint) ? " / " : " ") + name + raised;
    if (!parse(unit)) break;
    found = { unit, end: PART.lastIndex };
  }
  return found;
}

/** An amount in another unit, or null if that one measures something else. */
export function convert(amount: number, from: string, to: string): number | null {
  const given = math().unit(amount, from);
  return given.equalBase(math().unit(1, to)) ? given.toNumber(to) : null;
}
