/**
 * With answers of a word or two, or with marks that are all the same, past agreement says nothing
 * about a new answer. Such a score is trusted only if the same answer was given that mark.
 */
import { hashTerms, type MarkedAnswers } from "../../explain/similar-examples.js";
import type { Scale } from "../../question.js";
import { agrees } from "../../scale.js";

const WITHOUT_PRECEDENT = 0.5;

export class Precedents {
  private readonly rowsByTerms = new Map<string, number[]>();

  constructor(
    private readonly scale: Scale,
    private readonly answers: MarkedAnswers,
  ) {
    for (const [row, { terms }] of answers.entries()) {
      const key = terms.join();
      if (!this.rowsByTerms.has(key)) this.rowsByTerms.set(key, []);
      this.rowsByTerms.get(key)!.push(row);
    }
  }

  /** The most confidence that a score may have. A marked answer is no precedent for its own row. */
  ceiling(text: string, score: number, ownRow?: number): number {
    const hasPrecedent = this.rowsByTerms
      .get(hashTerms(text).join())
      ?.some((row) => row !== ownRow && agrees(this.scale, this.answers[row]!.score, score));
    return hasPrecedent ? 1 : WITHOUT_PRECEDENT;
  }
}
