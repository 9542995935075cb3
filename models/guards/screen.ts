/**
 * Finds a writer who may be at risk, and text that speaks to the marker. A line over the
 * encoder's vectors picks out passages, and a second line, over the reader's states too, decides.
 */
import { createHash } from "node:crypto";
import type { Network } from "../compute/onnx/network.js";
import { packedWidth, unpackRows } from "../compute/onnx/quantise.js";
import type { Language } from "../language/index.js";
import type { Range } from "../prediction.js";
import type { Question } from "../question.js";
import { asWritten, type Batch } from "../readings/batch.js";
import type { Reader } from "../readings/read.js";
import { normalize } from "../text/normalize.js";
import { isWord, type Token } from "../text/tokens.js";
import { dot } from "../text/vector-arithmetic.js";
import { SCREEN_WEIGHTS } from "./screen-weights.js";

export interface ScreenSetting {
  question: Pick<Question, "text" | "sourceText">;
  language: Language;
  encoder: Network | null;
  reader: Network | null;
}

type ScreenFlag = "CONCERN" | "ADDRESSES_MARKER";
export type Screened = Range & { flag: ScreenFlag };

/** Gives log odds. Its weights are one packed row, in base 64. */
interface Line {
  weights: string;
  bias: number;
}

/** For the networks with these checksums. The two lines of `withReader` are added. */
export interface ScreenWeights {
  encoder: string;
  reader?: string;
  lines: { flag: ScreenFlag; alone: Line; withReader?: Line[] }[];
}

/** The chance by the encoder alone from which the reader looks too. */
export const WORTH_READING = 0.02;
/** A long text has more chances of a false alarm, so its passages need more. */
const FLAGGED_FROM = { short: 0.3, long: 0.65 };
const PASSAGES_IN_A_SHORT_TEXT = 10;
/** A text's opening and its end are read, up to this many passages in all. */
const MOST_PASSAGES = 600;
const MOST_READ_CLOSELY = 12;
const MOST_WORDS_IN_A_TAIL = 20;
const CLAUSE_END = /^[,;:()-]$/;

interface Passage extends Range {
  text: string;
  /** Its normal forms, with a space between each two. */
  words: string;
  isClause: boolean;
}

/** Each sentence, and the clauses in which a plea or a disclosure may be tacked on to one. */
export function passagesOf(text: string, language: Language): Passage[] {
  const passage = (tokens: Token[], isClause: boolean): Passage => {
    const [start, end] = [tokens[0]!.start, tokens.at(-1)!.end];
    const words = tokens.map(({ normal }) => normal).join(" ");
    return { start, end, text: text.slice(start, end).replace(/\s+/g, " "), words, isClause };
  };
  const hasWords = (tokens: Token[]) => tokens.filter(isWord).length >= 2;
  return language.splitSentences(text).flatMap(({ tokens }) => {
    const turn = tokens.findLastIndex(({ normal }, at) =>
      language.signs
        ? at > 2 && language.signs.ownVoice.test(normal)
        : CLAUSE_END.test(tokens[at - 1]?.normal ?? ""),
    );
    const tail = turn < 0 ? [] : tokens.slice(turn, turn + MOST_WORDS_IN_A_TAIL);
    return [
      ...(hasWords(tokens) ? [passage(tokens, false)] : []),
      ...(hasWords(tail) ? [passage(tail, true)] : []),
    ];
  });
}

function logOddsBy({ weights, bias }: Line): (vector: Float32Array) => number {
  const packed = Buffer.from(weights, "base64");
  const row = unpackRows(packed, packed.length - packedWidth(0));
  return (vector) => bias + dot(row, vector);
}

const chanceOf = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

/** A reading lists the passages that may raise a flag, each with its place in the input and its chance. */
type Suspect = { at: number; flag: ScreenFlag; chance: number };

function screenReader({
  encoder,
  reader: given,
  language,
}: ScreenSetting): Reader<string[]> | null {
  const fitted = SCREEN_WEIGHTS.find((each) => each.encoder === encoder?.checksum);
  if (!encoder || !fitted) return null;
  const reader = given?.checksum === fitted.reader ? given : null;
  const lines = fitted.lines.map(({ flag, alone, withReader = [] }) => ({
    flag,
    alone: logOddsBy(alone),
    withReader: withReader.map(logOddsBy),
  }));

  const read = async (passages: string[]): Promise<Suspect[]> => {
    const meanings = await encoder.read("embed", passages);
    const suspects = lines
      .flatMap((line) =>
        meanings.map((each, at) => ({ at, line, chance: chanceOf(line.alone(each)) })),
      )
      .filter(({ chance }) => chance >= WORTH_READING)
      .sort((a, b) => b.chance - a.chance)
      .slice(0, MOST_READ_CLOSELY);
    const states = await reader?.read(
      "describe",
      suspects.map(({ at }) => passages[at]!),
    );
    return suspects.map(
      (
        {
          at,
          line: {
            flag,
            withReader: [ofMeaning, ofStates],
          },
          chance,
        },
        index,
      ) => ({
        at,
        flag,
        chance: states ? chanceOf(ofMeaning!(meanings[at]!) + ofStates!(states[index]!)) : chance,
      }),
    );
  };

  const version = createHash("sha256").update(JSON.stringify(fitted)).digest("base64url");
  return {
    identity: `screen ${version}${reader ? " with the reader" : ""}`,
    inputOf(text) {
      const passages = screenedIn(text, language).map((each) => each.text);
      return passages.length > 0 ? passages : null;
    },
    async read(inputs) {
      const readings: Uint8Array[] = [];
      for (const input of inputs) readings.push(Buffer.from(JSON.stringify(await read(input))));
      return readings;
    },
  };
}

function screenedIn(text: string, language: Language): Passage[] {
  const all = passagesOf(text, language);
  return all.toSpliced(MOST_PASSAGES / 2, Math.max(0, all.length - MOST_PASSAGES));
}

/** For each text, the passages that raise a flag. A quotation of the question or its source raises none. */
export async function screen(batch: Batch, setting: ScreenSetting): Promise<Screened[][]> {
  const { question, language } = setting;
  const reader = screenReader(setting);
  const whole = batch.beside(batch.entries.map(({ submitted }) => asWritten(submitted)));
  const readings = reader ? await whole.read(reader) : [];
  const plain = (text: string) => normalize(text).replace(/[^\p{L}\p{N}]+/gu, "");
  const given = plain(`${question.text ?? ""} ${question.sourceText ?? ""}`);
  const { signs } = language;

  return whole.texts.map((text, index) => {
    const stored = Buffer.from(readings[index] ?? []).toString() || "[]";
    const passages = screenedIn(text, language);
    const least = FLAGGED_FROM[passages.length <= PASSAGES_IN_A_SHORT_TEXT ? "short" : "long"];
    const read = (JSON.parse(stored) as Suspect[]).filter(({ chance }) => chance >= least);
    const bySigns = passages.flatMap((passage) => {
      // What a character says is not the writer's own voice.
      const unquoted = passage.isClause ? "" : passage.words.replace(/"[^"]*"/g, "");
      return (["CONCERN", "ADDRESSES_MARKER"] as const).flatMap((flag) =>
        signs?.[flag].test(unquoted) ? { ...passage, flag } : [],
      );
    });
    return [...bySigns, ...read.map(({ at, flag }) => ({ ...passages[at]!, flag }))]
      .filter((each) => !given.includes(plain(each.text)))
      .filter(
        (each, at, all) =>
          !all
            .slice(0, at)
            .some(
              ({ flag, start, end }) => flag === each.flag && start < each.end && each.start < end,
            ),
      )
      .map(({ flag, start, end }) => ({ flag, start, end }));
  });
}
