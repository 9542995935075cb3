/** What sentences mean, as unit vectors: from the encoder, or without one from word vectors. */
import type { Network } from "../compute/onnx/network.js";
import type { Language } from "../language/index.js";
import type { Span } from "../prediction.js";
import type { Batch } from "../readings/batch.js";
import { floatsOf, type Reader, type ReadingWatch } from "../readings/read.js";
import { isWord, type Sentence } from "../text/tokens.js";
import { addTo, unit } from "../text/vector-arithmetic.js";
import { weightByRarity, type WordVectors } from "../text/word-vectors.js";

/** Bounds the encoder's work on one text. It is about 4,000 words. */
const MAX_SENTENCES = 250;
const WORDS_IN_CENTRE = 1_000;
const FUNCTION_WORD_SHARE = 0.2;

export interface MeantSentence extends Sentence {
  vector: Float32Array;
  /** Its say in the meaning of the whole text. */
  weight: number;
}

/** Each text's sentences in turn, so that a large batch is never all unpacked at once. */
export type Meaning = (batch: Batch, watch?: ReadingWatch) => Promise<Iterable<MeantSentence[]>>;

export function sentencesOf(text: string, language: Language): (Sentence & { weight: number })[] {
  return language
    .splitSentences(text)
    .map((sentence) => ({ ...sentence, weight: Math.sqrt(sentence.tokens.filter(isWord).length) }))
    .filter(({ weight }) => weight > 0)
    .slice(0, MAX_SENTENCES);
}

/** A reading is the sentences' embeddings end to end, unrounded, so a stored one scores the same. */
export function encoderReader(encoder: Network, language: Language): Reader<string[]> {
  return {
    identity: encoder.identity,
    inputOf(text) {
      const sentences = sentencesOf(text, language);
      if (sentences.length === 0) return null;
      return sentences.map(({ start, end }) => text.slice(start, end).replace(/\s+/g, " "));
    },
    async read(inputs) {
      const embeddings = await encoder.read("embed", inputs.flat());
      return inputs.map(({ length }) => pack(embeddings.splice(0, length)));
    },
  };
}

export function meaningFromEncoder(encoder: Network, language: Language): Meaning {
  const reader = encoderReader(encoder, language);
  function* unpack({ texts }: Batch, readings: Uint8Array[]) {
    for (const [index, text] of texts.entries()) {
      const sentences = sentencesOf(text, language);
      const values = floatsOf(readings[index]!);
      const width = values.length / sentences.length;
      yield sentences.map((each, at) => ({
        ...each,
        vector: values.subarray(at * width, (at + 1) * width),
      }));
    }
  }
  return async (batch, watch) => unpack(batch, await batch.read(reader, watch));
}

function pack(embeddings: Float32Array[]): Uint8Array {
  const width = embeddings[0]!.length;
  const values = new Float32Array(embeddings.length * width);
  embeddings.forEach((embedding, at) => values.set(embedding, at * width));
  return new Uint8Array(values.buffer);
}

export function meaningFromWords(vectors: WordVectors, language: Language): Meaning {
  // All word vectors point partly one way, which would make any two sentences look alike.
  const centre = new Float32Array(vectors.dimensions);
  for (const word of language.commonWords(WORDS_IN_CENTRE)) {
    addTo(centre, vectors.vectorOf(word), 1 / WORDS_IN_CENTRE);
  }
  const vectorOf = ({ tokens }: Sentence) => {
    const sum = new Float32Array(vectors.dimensions);
    for (const { normal } of tokens.filter(isWord)) {
      const weight = weightByRarity(language.wordProbability(normal));
      addTo(sum, vectors.vectorOf(normal), weight);
      addTo(sum, centre, -weight);
    }
    return unit(sum);
  };
  function* read({ texts }: Batch) {
    for (const text of texts) {
      yield sentencesOf(text, language).map((each) => ({ ...each, vector: vectorOf(each) }));
    }
  }
  return (batch) => Promise.resolve(read(batch));
}

/** The meaning of several sentences together. Its length grows with how much they say. */
export function sumOf(sentences: readonly MeantSentence[]): Float32Array {
  const sum = new Float32Array(sentences[0]?.vector.length ?? 0);
  for (const { vector, weight } of sentences) addTo(sum, vector, weight);
  return sum;
}

/** Shares what a sentence earned among its words, mostly among those that carry its subject. */
export function creditWords(
  { tokens }: Sentence,
  credit: number,
  { isFunctionWord }: Language,
): Span[] {
  const words = tokens.filter(isWord);
  const shares = words.map(({ normal }) => (isFunctionWord(normal) ? FUNCTION_WORD_SHARE : 1));
  const total = shares.reduce((sum, share) => sum + share, 0);
  return words.map(({ start, end }, index) => ({
    start,
    end,
    contribution: (credit * shares[index]!) / total,
  }));
}
