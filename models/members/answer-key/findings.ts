/** How far each answer's wording and meaning match each reference and key point. */
import { findOriginals, keepsMistake } from "../../guards/uncorrected.js";
import type { Span } from "../../prediction.js";
import { asWritten, type Batch } from "../../readings/batch.js";
import { pointsIn } from "../../rubric/items.js";
import { countWords } from "../../text/word-count.js";
import { clausesOf } from "../../wording/clauses.js";
import type { Setting } from "../member.js";
import { Expectation, type Match, type Statement } from "./expectation.js";
import { hasWords } from "./parts.js";
import { asWrittenSymbols } from "./wrong-symbols.js";

/** The values of a match that earn nothing, and everything. */
type Ramp = readonly [nothing: number, everything: number];
const REFERENCE_RAMP: Ramp = [0.05, 0.95];
/** Part of what repeating the question would match is not paid. */
const ECHO_DISCOUNT = 0.4;
const MOST_FOR_ECHO = 0.6;
/** Steeper, since a key point is made or not, and the answer's other points resemble it. */
const KEY_POINT_RAMP: Ramp = [0.3, 0.8];
const SECOND_SENTENCE_COST = 0.1;
const KEPT_WITH_A_WRONG_VALUE = 0.25;
/** Among more words than this, one value is no longer the point. */
const MOST_WORDS_AROUND_A_VALUE = 30;

const NO_MATCH: Match = { value: 0, spans: [] };

interface Expected {
  text: string;
  statements: Statement[];
  expectation: Expectation;
}

export interface Finding {
  expected: Omit<Expected, "expectation">;
  /** Of its full credit, from 0 to 1. */
  share: number;
  /** They sum to the share. */
  spans: Span[];
  /** The sentences that come nearest to it. */
  passage: Statement[];
  /** Or the mistake that the question asks to correct. */
  hasWrongValue: boolean;
  /** The answer is the expected value alone, which leaves nothing to infer. */
  isExact: boolean;
}

/** The points are in the rubric's order. */
export interface Findings<Each extends Finding = Finding> {
  answer: Statement[];
  references: Each[];
  points: Each[];
}

export async function openFindings(
  setting: Setting,
): Promise<(batch: Batch) => Promise<Findings[]>> {
  const { question, language, values } = setting;
  const meaning = await setting.meaning();
  const points = pointsIn(setting.rubric);
  const originals =
    question.kind === "essay" ? [] : findOriginals(question.text ?? "", question.references ?? []);
  const statementsIn = async (batch: Batch): Promise<Statement[][]> =>
    Array.from(await meaning(batch), (sentences, index) => {
      const pieces = clausesOf(batch.texts[index]!, language).flatMap((clause) => clause.pieces);
      const symbols = asWrittenSymbols(pieces);
      return sentences.map((sentence) => ({
        ...sentence,
        terms: language.termsOf(sentence),
        symbols: symbols.filter(({ start }) => sentence.start <= start && start < sentence.end),
      }));
    });

  async function readKey(beside: Batch) {
    const references = (question.references ?? []).filter(hasWords);
    const parts = [question.text ?? "", ...references, ...points.map(({ text }) => text)];
    const [given = [], ...rest] = await statementsIn(beside.beside(parts.map(asWritten)));
    const stated = rest.slice(references.length);
    const expect = (text: string, statements: Statement[], rivals?: Statement[]): Expected => ({
      text,
      statements,
      expectation: new Expectation(language, statements, given, rivals),
    });
    return {
      references: references.map((text, index) => expect(text, rest[index]!)),
      points: points.map(({ text }, index) =>
        expect(text, stated[index]!, stated.toSpliced(index, 1).flat()),
      ),
    };
  }

  function finding(expected: Expected, match: Match, passage: Statement[], text: string): Finding {
    const bare = values?.bareResult(expected.text, text);
    if (bare)
      return {
        expected,
        share: 1,
        spans: [{ ...bare, contribution: 1 }],
        passage,
        hasWrongValue: false,
        isExact: true,
      };
    const isAboutValues = countWords(expected.text) <= MOST_WORDS_AROUND_A_VALUE;
    const wrong = keepsMistake(text, originals)
      ? passage
      : ((isAboutValues ? values?.wrongValues(expected.text, text) : null) ?? []);
    const cost = wrong.length > 0 ? (1 - KEPT_WITH_A_WRONG_VALUE) * match.value : 0;
    const blamed = wrong.map(({ start, end }) => ({
      start,
      end,
      contribution: -cost / wrong.length,
    }));
    const spans = [...match.spans, ...blamed];
    return {
      expected,
      share: match.value - cost,
      spans,
      passage,
      hasWrongValue: wrong.length > 0,
      isExact: false,
    };
  }

  // The key is read with the first batch, since the store of readings comes with the answers.
  let known: Awaited<ReturnType<typeof readKey>> | undefined;
  return async (batch) => {
    const key = (known ??= await readKey(batch));
    return (await statementsIn(batch)).map((answer, index) => {
      const text = batch.texts[index]!;
      return {
        answer,
        references: key.references.map((each) =>
          finding(
            each,
            earned(each.expectation.match(answer), rampOf(each.expectation)),
            answer,
            text,
          ),
        ),
        points: key.points.map((each) => {
          const { match, sentences } = bestPassage(each.expectation, answer);
          return finding(each, earned(match, KEY_POINT_RAMP), sentences, text);
        }),
      };
    });
  };
}

function rampOf({ forEcho }: Expectation): Ramp {
  const [nothing, everything] = REFERENCE_RAMP;
  return [Math.max(nothing, ECHO_DISCOUNT * Math.min(forEcho, MOST_FOR_ECHO)), everything];
}

/** The match, scaled to the share of full marks that it earns. */
function earned({ value, spans }: Match, [nothing, everything]: Ramp): Match {
  if (value <= nothing) return NO_MATCH;
  const share = Math.min(1, (value - nothing) / (everything - nothing));
  return {
    value: share,
    spans: spans.map((span) => ({ ...span, contribution: (span.contribution * share) / value })),
  };
}

/** The sentence, or the two neighbours, that come nearest to making a point. */
function bestPassage(expectation: Expectation, answer: Statement[]) {
  let best = { match: NO_MATCH, sentences: [] as Statement[], rank: 0 };
  for (let start = 0; start < answer.length; start++) {
    for (let end = start + 1; end <= Math.min(start + 2, answer.length); end++) {
      const sentences = answer.slice(start, end);
      const match = expectation.match(sentences);
      const rank = match.value - SECOND_SENTENCE_COST * (sentences.length - 1);
      if (rank > best.rank) best = { match, sentences, rank };
    }
  }
  return best;
}
