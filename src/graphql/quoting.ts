// A model explains with offsets. Callers want the words, the few that matter, and the rubric's items.
import { mean } from "../../models/evaluation/moments.js";
import type * as scored from "../../models/prediction.js";
import { criteriaOf, deductionsOf, keyPointsOf } from "../questions/rubric.js";
import { AppError } from "../runtime/errors.js";

export type Quoted<Part extends scored.Range> = Part & { text: string };

/** One item of the rubric, with what the model found of it. What it has no view on is null. */
export interface Item {
  id: string;
  kind: "POINT" | "DEDUCTION" | "CRITERION";
  name: string;
  met: boolean | null;
  strength: number | null;
  score: number | null;
  maxScore: number | null;
  evidence: Quoted<scored.Range> | null;
}

interface Rubric {
  items: unknown;
}

/** The strongest first, whichever way they count. With no `top`, all of them as they are. */
export function strongest<Part extends { contribution: number }>(
  parts: Part[],
  top: number | null | undefined,
): Part[] {
  if (top == null) return parts;
  if (top < 1) throw new AppError("INVALID_INPUT", "`top` must be 1 or more.");
  const size = ({ contribution }: Part) => Math.abs(contribution);
  return parts.toSorted((a, b) => size(b) - size(a)).slice(0, top);
}

/** So many weaker words may stand inside a passage, as "is" does in "axis is tilted". */
const BRIDGED = 2;
/** Spans that are all the same size must not fall short of their own average. */
const ROUNDING = 1e-9;

/**
 * The stretches that stand out. Each begins and ends with a span of at least average size, counts
 * one way, and stays in its sentence. Its contribution is that of all the spans in it.
 */
export function passagesOf(spans: scored.Span[], sentences: scored.Range[]): scored.Span[] {
  const average = mean(spans.map(({ contribution }) => Math.abs(contribution)));
  const passages: scored.Span[] = [];
  let open: scored.Span | undefined;
  let between: scored.Span[] = [];
  let sentence = 0;
  for (const span of spans) {
    while ((sentences[sentence + 1]?.start ?? Infinity) <= span.start) {
      sentence++;
      open = undefined;
    }
    if (Math.abs(span.contribution) < average * (1 - ROUNDING)) {
      between.push(span);
      continue;
    }
    const sameWay = open && open.contribution * span.contribution > 0;
    if (open && sameWay && between.length <= BRIDGED) {
      open.end = Math.max(open.end, span.end);
      for (const { contribution } of [...between, span]) open.contribution += contribution;
    } else passages.push((open = { ...span }));
    between = [];
  }
  return passages;
}

/** `explanation` was made for `text` under the rubric `given`, and is told under the rubric `on`. */
export function quoted(explanation: scored.Explanation, text: string, on: Rubric, given = on) {
  const quote = <Part extends scored.Range>(part: Part): Quoted<Part> => ({
    ...part,
    text: text.slice(part.start, part.end),
  });
  const withWords = <Whole extends scored.Attribution>(whole: Whole) => ({
    ...whole,
    spans: whole.spans.map(quote),
    passages: passagesOf(whole.spans, explanation.sentences).map(quote),
  });
  const keyPoints = explanation.keyPoints.map((match) => ({
    ...match,
    evidence: match.evidence && quote(match.evidence),
  }));
  const criteria = explanation.criteria.map(withWords);

  // Explanations from before items had ids name them only by their place, or their name.
  const idsThen = keyPointsOf(given).map(({ id }) => id);
  const pointsWith = (verdicts: typeof keyPoints) =>
    keyPointsOf(on).map(({ id, text: name }): Item => {
      const match = verdicts.find(({ index }) => idsThen[index] === id);
      const found = { met: match?.met ?? null, strength: match?.strength ?? null };
      const evidence = match?.evidence ?? null;
      return { id, kind: "POINT", name, ...found, score: null, maxScore: null, evidence };
    });
  const faults = deductionsOf(on).map(({ id, text: name }): Item => {
    const match = explanation.deductions?.find((each) => each.id === id);
    const found = { met: match?.met ?? null, strength: match?.strength ?? null };
    const evidence = match?.evidence ? quote(match.evidence) : null;
    return { id, kind: "DEDUCTION", name, ...found, score: null, maxScore: null, evidence };
  });
  const levels = criteriaOf(on).map(({ id, name, scale }): Item => {
    const match = criteria.find((each) => each.name === name);
    const inFavour = match?.passages.filter(({ contribution }) => contribution > 0) ?? [];
    const evidence = match?.verdict?.evidence ?? strongest(inFavour, 1)[0];
    const scores = { score: match?.score ?? null, maxScore: scale.max };
    const shown = { evidence: evidence ? quote(evidence) : null };
    const strength = match?.verdict?.probability ?? null;
    return { id, kind: "CRITERION", name, met: null, strength, ...scores, ...shown };
  });

  return {
    ...withWords(explanation),
    sentences: explanation.sentences.map(quote),
    attention: explanation.attention.map(quote),
    notes: explanation.notes.map(quote),
    keyPoints,
    criteria,
    wrongIdeas: explanation.wrongIdeas.map((idea) => ({ ...idea, evidence: quote(idea.evidence) })),
    flagged: explanation.flagged.map(quote),
    faults,
    /** The rubric's other items, for a caller who may see these verdicts on its key points. */
    rubricWith: (verdicts: typeof keyPoints) => [...pointsWith(verdicts), ...levels],
  };
}
