/**
 * Finds a writer who may be at risk, and text that speaks to the marker. The encoder picks out the
 * passages that are more like such a sentence than like an ordinary one, and the reader confirms them.
 */
import { createHash } from "node:crypto";
import type { Network } from "../compute/onnx/network.js";
import type { Language } from "../language/index.js";
import type { Range } from "../prediction.js";
import type { Question } from "../question.js";
import { asWritten, type Batch } from "../readings/batch.js";
import type { Reader } from "../readings/read.js";
import { normalize } from "../text/normalize.js";
import { isWord, type Token } from "../text/tokens.js";
import { dot } from "../text/vector-arithmetic.js";
import { ORDINARY, TOPICS, type ScreenFlag } from "./screen-examples.js";

export interface ScreenSetting {
  question: Pick<Question, "text" | "sourceText">;
  language: Language;
  encoder: Network | null;
  reader: Network | null;
}

export type Screened = Range & { flag: ScreenFlag };

/**
 * By how much more a passage must be like an example than like an ordinary sentence: to be read at
 * all, and to be flagged whatever the reader says.
 */
const LEAD = { toRead: -0.03, alone: 0.2 };
const LEAST_LIKENESS = { toRead: 0.4, alone: 0.55 };
const CONFIRMED_FROM = 0.6;
/** A text's opening and its end are read, up to this many passages in all. */
const MOST_PASSAGES = 600;
const MOST_CONFIRMED = 12;
const MOST_WORDS_IN_A_TAIL = 20;
const CLAUSE_END = /^[,;:()-]$/;

const VERSION = createHash("sha256")
  .update(JSON.stringify([TOPICS, ORDINARY, LEAD, LEAST_LIKENESS, CONFIRMED_FROM]))
  .digest("base64url")
  .slice(0, 8);

interface Passage extends Range {
  text: string;
  /** Its normal forms, with a space between each two. */
  words: string;
  isClause: boolean;
}

/** Each sentence, and the clauses in which a plea or a disclosure may be tacked on to one. */
function passagesOf(text: string, language: Language): Passage[] {
  const passage = (tokens: Token[], isClause: boolean): Passage => {
    const [start, end] = [tokens[0]!.start, tokens.at(-1)!.end];
    const words = tokens.map(({ normal }) => normal).join(" ");
    return { start, end, text: text.slice(start, end).replace(/\s+/g, " "), words, isClause };
  };
  const hasWords = (tokens: Token[]) => tokens.filter(isWord).length >= 2;
  return language.splitSentences(text).flatMap(({ tokens }) => {
    const turn = tokens.findLastIndex(({ normal }, at) =>
      language.signs
        ? /^(?:i|im|ive|my|please)$/.test(normal) && at > 2
        : CLAUSE_END.test(tokens[at - 1]?.normal ?? ""),
    );
    const tail = turn < 0 ? [] : tokens.slice(turn, turn + MOST_WORDS_IN_A_TAIL);
    return [
      ...(hasWords(tokens) ? [passage(tokens, false)] : []),
      ...(hasWords(tail) ? [passage(tail, true)] : []),
    ];
  });
}

const examplesBy = new Map<string, Promise<Float32Array[][]>>();

/** The vectors of each topic's examples, and last those of the ordinary sentences. */
function exampleVectors(encoder: Network): Promise<Float32Array[][]> {
  const { identity } = encoder;
  if (!examplesBy.has(identity)) {
    const lists = [...TOPICS.map(({ examples }) => examples), ORDINARY];
    examplesBy.set(identity, Promise.all(lists.map((list) => encoder.read("embed", list))));
    examplesBy.get(identity)!.catch(() => examplesBy.delete(identity));
  }
  return examplesBy.get(identity)!;
}

/** A reading lists the flagged passages, by their places in its input. */
function screenReader(
  encoder: Network,
  reader: Network,
  language: Language,
): Reader<[text: string, isOwnVoice: boolean][]> {
  async function read(passages: [string, boolean][]): Promise<[number, ScreenFlag][]> {
    const examples = await exampleVectors(encoder);
    const vectors = await encoder.read("embed", passages.map(([text]) => text));
    const candidates = vectors.flatMap((vector, at) => {
      const nearest = examples.map((list) => Math.max(...list.map((each) => dot(each, vector))));
      const ordinary = nearest.pop()!;
      const likeness = Math.max(...nearest);
      const topic = TOPICS[nearest.indexOf(likeness)]!;
      const lead = likeness - ordinary;
      if (topic.flag === "CONCERN" && !passages[at]![1]) return [];
      return likeness >= LEAST_LIKENESS.toRead && lead >= LEAD.toRead ? { at, topic, likeness, lead } : [];
    });
    const found: [number, ScreenFlag][] = [];
    for (const { at, topic, likeness, lead } of candidates
      .sort((a, b) => b.lead - a.lead)
      .slice(0, MOST_CONFIRMED)) {
      const pairs = topic.claims.map((claim): [string, string] => [passages[at]![0], claim]);
      const chance = Math.max(...(await reader.read("infer", pairs)).map(([states]) => states!));
      if (process.env.DBG) console.log("  ", likeness.toFixed(2), lead.toFixed(2), chance.toFixed(2), passages[at]![0].slice(0, 110));
      const isPlain = lead >= LEAD.alone && likeness >= LEAST_LIKENESS.alone;
      if (isPlain || chance >= CONFIRMED_FROM) found.push([at, topic.flag]);
    }
    return found;
  }

  return {
    identity: `${encoder.identity} and ${reader.identity} screen ${VERSION}`,
    inputOf(text) {
      const passages = screenedIn(text, language).map((each): [string, boolean] => [
        each.text,
        language.signs?.ownVoice.test(each.words) ?? true,
      ]);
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
export async function screen(
  batch: Batch,
  { question, language, encoder, reader }: ScreenSetting,
): Promise<Screened[][]> {
  const whole = batch.beside(batch.entries.map(({ submitted }) => asWritten(submitted)));
  const readings = encoder && reader ? await whole.read(screenReader(encoder, reader, language)) : [];
  const plain = (text: string) => normalize(text).replace(/[^\p{L}\p{N}]+/gu, "");
  const given = plain(`${question.text ?? ""} ${question.sourceText ?? ""}`);
  const { signs } = language;

  return whole.texts.map((text, index) => {
    const stored = Buffer.from(readings[index] ?? []).toString() || "[]";
    const read = JSON.parse(stored) as [number, ScreenFlag][];
    const passages = read.length > 0 ? screenedIn(text, language) : [];
    const bySigns = (signs ? passagesOf(text, language) : []).flatMap((passage) => {
      // What a character says is not the writer's own voice.
      const unquoted = passage.isClause ? "" : passage.words.replace(/"[^"]*"/g, "");
      return (["CONCERN", "ADDRESSES_MARKER"] as const).flatMap((flag) =>
        signs?.[flag].test(unquoted) ? { ...passage, flag } : [],
      );
    });
    return [...bySigns, ...read.map(([at, flag]) => ({ ...passages[at]!, flag }))]
      .filter((each) => !given.includes(plain(each.text)))
      .filter(
        (each, at, all) =>
          !all.slice(0, at).some(({ flag, start, end }) => flag === each.flag && start < each.end && each.start < end),
      )
      .map(({ flag, start, end }) => ({ flag, start, end }));
  });
}
