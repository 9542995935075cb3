/** Finds simple formulas, and compares two by what they give for the same numbers. */
import type { EvalFunction } from "mathjs";
import type { Range } from "../prediction.js";
import { Random } from "../random.js";
import { math } from "./math.js";

export interface Formula extends Range {
  kind: "formula";
  /** An expression has one side and no relation. */
  sides: EvalFunction[];
  relation: string | null;
  /** The variable that stands alone on the left of an equation. */
  subject: string | null;
  variables: string[];
}

const FUNCTIONS = "sqrt|sin|cos|tan|log|exp|pi";
const ATOM = String.raw`(?<![A-Za-z'’])(?:${FUNCTIONS}|(?!(?:is|it|so|of|to|or|an|as|at|be|by|if|in|on|we|no|do)\b)[A-Za-z]{1,2})(?!(?!π)[\p{L}'’])|\d{1,12}(?:\.\d{1,12})?|[-−+*×·/^²³½π√()<>=≤≥≠]|!=`;
/** Nothing else reaches the library's parser, so a formula can call none of its other functions. */
const RUN = new RegExp(String.raw`(?!(?<=\p{L})[\d-])(?:${ATOM})(?: ?(?:${ATOM})){1,60}`, "gu");
const RELATION = /(<=|>=|==|!=|[<>=])/;
const TYPED_AS: [RegExp, string][] = [
  [/−/g, "-"],
  [/[×·]|(?<=\d )x(?= \d)/g, "*"],
  [/²/g, "^2"],
  [/³/g, "^3"],
  [/½/g, "(1/2)"],
  [/π/g, " pi "],
  [/√ ?(\w+)/g, "sqrt($1)"],
  [/√/g, "sqrt"],
  [/≤/g, "<="],
  [/≥/g, ">="],
  [/≠/g, "!="],
];
const TRIALS = 48;
const ROUNDING = 1e-9;

export function formulasIn(text: string): Formula[] {
  return [...text.matchAll(RUN)].flatMap(({ 0: run, index }) => {
    const [, before = "", whole = ""] =
      /^((?:[aAI] (?=[\w(])|[^\w(½π√-])*)(.*[\w)²³π])/.exec(run) ?? [];
    // A bracket may close an aside that opened before the formula.
    const core = whole.includes("(") ? whole : whole.replace(/\)$/, "");
    const isWrapped = /^\([^()]*\)$/.test(core);
    const parsed = parse(isWrapped ? core.slice(1, -1) : core);
    const start = index + before.length;
    return parsed ? { ...parsed, start, end: start + core.length } : [];
  });
}

function parse(written: string): Omit<Formula, keyof Range> | null {
  const typed = TYPED_AS.reduce((text, [sign, keys]) => text.replace(sign, keys), written);
  const variables = new Set<string>();
  // Each letter is a variable, under a name that the library has no other use for.
  const source = typed.replace(new RegExp(`${FUNCTIONS}|[A-Za-z]`, "g"), (name) => {
    if (name === "pi") return " (pi) ";
    if (name.length > 1) return ` ${name}`;
    variables.add(`v_${name}`);
    return ` (v_${name}) `;
  });
  const [left = "", relation = null, right, ...more] = source.split(RELATION);
  const subject = relation === "=" ? (/^\s*\((v_.)\)\s*$/.exec(left)?.[1] ?? null) : null;
  const hasOperator = /[+*^<>=]|pi |sqrt/.test(typed) || /\d/.test(typed) === /[-/]/.test(typed);
  // "x = 4" gives a number, and "a-b", "2x" and "km/h" are more likely prose.
  const isFormula =
    /[-+*/^<>=]|pi |sqrt/.test(typed) && hasOperator && variables.size > (subject ? 1 : 0);
  if (!isFormula || more.length > 0) return null;
  try {
    const sides = [left, ...(right === undefined ? [] : [right])].map((side) =>
      math().compile(side),
    );
    const formula = {
      kind: "formula" as const,
      sides,
      relation,
      subject,
      variables: [...variables],
    };
    const ones = new Map(formula.variables.map((name) => [name, 1]));
    return sides.every((side) => side.evaluate(ones) !== undefined) ? formula : null;
  } catch {
    return null;
  }
}

type Scope = Map<string, number>;

const valueOf = (side: EvalFunction, scope: Scope) => {
  const value: unknown = side.evaluate(scope);
  return typeof value === "number" ? value : NaN;
};
const gapOf = ({ sides: [left, right] }: Formula, scope: Scope) =>
  valueOf(left!, scope) - valueOf(right!, scope);
const isClose = (a: number, b: number) =>
  Math.abs(a - b) <= ROUNDING * Math.max(1, Math.abs(a), Math.abs(b));

export function isSameFormula(expected: Formula, said: Formula): boolean {
  const random = new Random(1);
  const variables = [...new Set([...expected.variables, ...said.variables])];
  const scopes = Array.from(
    { length: TRIALS },
    (): Scope => new Map(variables.map((name) => [name, 0.5 + 3 * random.next()])),
  );
  // "y = 2x + 3" and "2x + 3" are the same answer.
  const expression = ({ relation, subject, sides }: Formula) =>
    relation === null || subject ? sides.at(-1) : undefined;
  if (expected.relation === null || said.relation === null) {
    const [a, b] = [expression(expected), expression(said)];
    return !!a && !!b && scopes.every((scope) => isClose(valueOf(a, scope), valueOf(b, scope)));
  }

  const ratios = scopes.map((scope) => gapOf(said, scope) / gapOf(expected, scope));
  const isMultiple = ratios[0] !== 0 && ratios.every((ratio) => isClose(ratio, ratios[0]!));
  const turned = ratios[0]! < 0 ? mirrored(said.relation) : said.relation;
  if (isMultiple) return turned === expected.relation;
  return follows(expected, said, scopes) || follows(said, expected, scopes);
}

const mirrored = (relation: string) =>
  relation.replace(/[<>]/, (sign) => (sign === "<" ? ">" : "<"));

/** Whether an equation holds just where a solved one does, as "a = F/m" does for "F = ma". */
function follows(solved: Formula, other: Formula, scopes: Scope[]): boolean {
  const { subject, sides } = solved;
  if (!subject || other.relation !== "=") return false;
  return scopes.every((scope) => {
    const met = new Map(scope).set(subject, valueOf(sides[1]!, scope));
    const holds = (at: Scope) =>
      isClose(valueOf(other.sides[0]!, at), valueOf(other.sides[1]!, at));
    return holds(met) && !holds(scope);
  });
}
