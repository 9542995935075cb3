/** The values that a question's answers should hold, from its key and its best-marked answers. */
import { z } from "zod";
import type { Language } from "../language/index.js";
import type { Range } from "../prediction.js";
import type { Question } from "../question.js";
import { normalize } from "../text/normalize.js";
import { countWords } from "../text/word-count.js";
import { isInFigures, isSameValue, valuesIn, type Value } from "./values.js";

export const storedValuesSchema = z.object({
  /** Each as it was written. */
  expected: z.array(z.string()),
  /** The one that a right answer ends in, if there is such a one. */
  result: z.string().nullable(),
});
export type StoredValues = z.infer<typeof storedValuesSchema>;

const MOST_EXPECTED = 20;
const MOST_ANSWERS_READ = 30;
const SHARE_WITH_THE_RESULT = 2 / 3;
/** A value with more words than this after it is not what a reference ends in. */
const MOST_WORDS_AFTER_RESULT = 6;
const MAY_HOLD_A_VALUE = /[\p{N}=<>+^≤≥]/u;

/** Null if the question is not about values. */
export function expectValues(
  question: Question,
  bestAnswers: readonly string[],
  language: Language,
): StoredValues | null {
  const references = question.references ?? [];
  const key = [...references, ...(question.keyPoints ?? []).map(({ text }) => text)];
  const best = bestAnswers.slice(0, MOST_ANSWERS_READ);
  const enough = Math.max(2, SHARE_WITH_THE_RESULT * best.length);
  const mayHold = (text: string) => MAY_HOLD_A_VALUE.test(text);
  if (question.kind === "essay") return null;
  if (!key.some(mayHold) && best.filter(mayHold).length < enough) return null;

  const plain = new ValueKey({ expected: [], result: null }, question, language);
  const written = (text: string, { start, end }: Range) => text.slice(start, end);
  const resultsOf = (texts: readonly string[]) =>
    texts.flatMap((text) =>
      plain
        .resultsIn(text)
        .slice(-1)
        .map((value) => ({ text, value })),
    );
  const ofMarks = resultsOf(best);
  const usual = ofMarks.find(
    ({ value }) => ofMarks.filter((other) => plain.isSame(value, other.value)).length >= enough,
  );
  const ofKey = resultsOf(references);
  const isAgreed =
    ofKey.length === references.length &&
    ofKey.every(
      ({ text, value }) =>
        plain.isSame(ofKey[0]!.value, value) &&
        countWords(text.slice(value.end)) <= MOST_WORDS_AFTER_RESULT,
    );
  const last = (isAgreed ? ofKey[0] : undefined) ?? usual;
  const result = last ? written(last.text, last.value) : null;
  const all = key.flatMap((text) => plain.resultsIn(text).map((value) => written(text, value)));
  const expected = [...new Set([...(result ? [result] : []), ...all])].slice(0, MOST_EXPECTED);
  return expected.length > 0 ? { expected, result } : null;
}

const lacksUnit = (expected: Value, said: Value) =>
  expected.kind === "quantity" && said.kind === "quantity" && !!expected.unit && !said.unit;

export interface Restatement extends Range {
  as: string;
}

export class ValueKey {
  private readonly given: Value[];
  private readonly expected: { written: string; value: Value }[];

  constructor(
    readonly stored: StoredValues,
    private readonly question: Question,
    private readonly language: Language,
  ) {
    this.given = valuesIn(question.text ?? "", language);
    this.expected = stored.expected.flatMap((written) =>
      valuesIn(written, language)
        .slice(0, 1)
        .map((value) => ({ written, value })),
    );
  }

  isSame(expected: Value, said: Value): boolean {
    return isSameValue(expected, said, this.question.tolerance);
  }

  /**
   * The values that a text has of its own. One that the question gives is no result, whatever its
   * form. So where the form is the point, as in "Expand (x + 1)²", no values are compared.
   */
  resultsIn(text: string): Value[] {
    return this.ownValues(text).filter(isInFigures);
  }

  /** The expected values that the text has in another form, each with the key's way to write it. */
  restatements(text: string): Restatement[] {
    return this.ownValues(text).flatMap((said) => {
      const { start, end } = said;
      const same = this.expected.filter(({ value }) => this.isSame(value, said));
      const isAsExpected = same.some(({ written }) => written === text.slice(start, end));
      if (same.length === 0 || isAsExpected) return [];
      const { written, value } = same[0]!;
      // A unit that the student left out is not put in.
      return lacksUnit(value, said) ? [] : { start, end, as: written };
    });
  }

  /** The values that an answer has in place of those of a reference or a key point. */
  wrongValues(expectedText: string, answer: string): Range[] {
    const said = this.ownValues(answer);
    const missed = this.resultsIn(expectedText).filter(
      (value) => !said.some((each) => this.isSame(value, each)),
    );
    return said.filter(
      (each) =>
        isInFigures(each) &&
        missed.some(({ kind }) => kind === each.kind) &&
        !this.expected.some(({ value }) => this.isSame(value, each)),
    );
  }

  /** Whether the last value of an answer is of the result's kind, and none of those that are expected. */
  endsWrongly(answer: string): boolean {
    const result = this.expected.find(({ written }) => written === this.stored.result)?.value;
    const said = this.resultsIn(answer).filter(({ kind }) => kind === result?.kind);
    const last = said.at(-1);
    if (!result || !last) return false;
    const isRight = said.some((each) => this.isSame(result, each));
    return !isRight || !this.expected.some(({ value }) => this.isSame(value, last));
  }

  /** The answer's one value, if that is all that it says, and all that a brief reference gives. */
  bareResult(reference: string, answer: string): Range | null {
    const [expected, ...working] = this.resultsIn(reference);
    const [said] = this.ownValues(answer);
    if (!expected || !said || working.length > 0 || !this.isSame(expected, said)) return null;
    const around = (text: string, { start, end }: Range) =>
      `${text.slice(0, start)} ${text.slice(end)}`;
    const asked = normalize(`${this.question.text ?? ""} answer result`);
    const isBrief = this.language
      .tokenize(around(reference, expected))
      .every(
        ({ normal }) =>
          !/\p{L}{3}/u.test(normal) ||
          this.language.isFunctionWord(normal) ||
          asked.includes(normal),
      );
    const isBare = /^\s*(?:\p{L}\s*=)?[\s.]*$/u.test(around(answer, said));
    return isBrief && isBare && !lacksUnit(expected, said)
      ? { start: said.start, end: said.end }
      : null;
  }

  private ownValues(text: string): Value[] {
    const isGiven = (said: Value) =>
      this.given.some((value) => isInFigures(value) && isSameValue(value, said));
    return valuesIn(text, this.language).filter((said) => !isGiven(said));
  }
}
