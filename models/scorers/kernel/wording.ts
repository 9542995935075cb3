/** Likeness in wording: the character n-grams that two answers share. */
import { z } from "zod";
import type { Span } from "../../prediction.js";
import { tokenize } from "../../text/tokens.js";
import type { FittedScorer, SavedScorer } from "../scorer.js";
import { floats, fromEach } from "../simple-scorer.js";
import { GramIndex } from "./gram-index.js";
import type { GramTable } from "./gram-table.js";
import { gramsOf, visitGrams } from "./grams.js";
import type { Kernel } from "./kernel.js";

export function wordingKernel(table: GramTable): Kernel {
  const all = [...table.rows.keys()];
  const usualCount = 1 + table.rows.reduce((sum, row) => sum + row.length, 0) / all.length;
  return {
    matrix: (rows) => table.overlaps(rows).map((shared) => shared / usualCount),
    condense(coefficients) {
      const credits = table.totals(all, (row) => coefficients[row]! / usualCount);
      return { kind: "wording", scorer: wordingScorer(table.index, Float32Array.from(credits)) };
    },
  };
}

export function loadWording({ weights }: SavedScorer): FittedScorer {
  const { grams, credits } = z.object({ grams: floats, credits: floats }).parse(weights);
  return wordingScorer(new GramIndex(grams), credits);
}

function wordingScorer(index: GramIndex, credits: Float32Array): FittedScorer {
  return fromEach({
    predict(text) {
      let sum = 0;
      for (const gram of gramsOf(text)) {
        const column = index.find(gram);
        if (column >= 0) sum += credits[column]!;
      }
      return sum;
    },
    explain: (text) => ({ baseline: 0, spans: creditTokens(text, index, credits), features: [] }),
    save: () => ({ settings: null, weights: { grams: Float32Array.from(index.grams), credits } }),
  });
}

/** Shares each gram's credit among the places where it stands, and the tokens that it touches. */
export function creditTokens(text: string, index: GramIndex, credits: ArrayLike<number>): Span[] {
  const tokens = tokenize(text);
  const found: [column: number, first: number, last: number][] = [];
  const places = new Map<number, number>();
  visitGrams(tokens, (gram, first, last) => {
    const column = index.find(gram);
    if (column < 0) return;
    found.push([column, first, last]);
    places.set(column, (places.get(column) ?? 0) + 1);
  });

  const spans = tokens.map(({ start, end }) => ({ start, end, contribution: 0 }));
  for (const [column, first, last] of found) {
    const share = credits[column]! / places.get(column)! / (last - first + 1);
    for (let token = first; token <= last; token++) spans[token]!.contribution += share;
  }
  return spans;
}
