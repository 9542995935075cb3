/** What the layers of BERT that are not tuned make of a text. */
import type { Network } from "../../compute/onnx/network.js";
import { packedRows } from "../../compute/onnx/quantise.js";
import { NO_WORD, type EncodedText, type EncodedWord } from "../../compute/tensorflow/batch.js";
import type { Range } from "../../prediction.js";
import type { Batch } from "../../readings/batch.js";
import type { Reader, ReadingWatch } from "../../readings/read.js";

/** As BERT's own tokenizer splits a text. So a student who types "[SEP]" gets no separator. */
const WORD = /[\p{L}\p{M}\p{N}]{1,50}|\S/gu;
/** BERT takes 512 pieces, so a longer text is read in windows. */
const WORDS_IN_A_WINDOW = 200;
const NONE = new Float32Array();

function windowsOf(text: string): Range[][] {
  const words = Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
  }));
  return Array.from({ length: Math.ceil(words.length / WORDS_IN_A_WINDOW) }, (_, at) =>
    words.slice(at * WORDS_IN_A_WINDOW, (at + 1) * WORDS_IN_A_WINDOW),
  );
}

/** A reading has a byte for each word, which counts its pieces, and then the packed rows of each window. */
function statesReader(bert: Network): Reader<string[][]> {
  return {
    identity: `${bert.identity} pieces`,
    inputOf(text) {
      const windows = windowsOf(text).map((words) =>
        words.map(({ start, end }) => text.slice(start, end)),
      );
      return windows.length > 0 ? windows : null;
    },
    async read(inputs) {
      const all = await bert.read("pieces", inputs.flat());
      return inputs.map(({ length }) => {
        const own = all.splice(0, length);
        const counts = Uint8Array.from(own.flatMap((window) => window.counts));
        return Buffer.concat([counts, ...own.map(({ packed }) => packed)]);
      });
    },
  };
}

/** Each text's tokens, and for each token the word that it is a piece of, or null if it opens or ends a window. */
export async function readStates(bert: Network, width: number, batch: Batch, watch?: ReadingWatch) {
  const readings = await batch.read(statesReader(bert), watch);
  const lexicon: EncodedWord[] = [];
  lexicon[NO_WORD] = { vector: new Float32Array(width), pieces: [] };
  const owners: (Range | null)[][] = [];
  const texts = readings.map((reading, index): EncodedText => {
    let counted = 0;
    owners[index] = windowsOf(batch.texts[index]!).flatMap((words) => [
      null,
      ...words.flatMap((word) => new Array<Range>(reading[counted++]!).fill(word)),
      null,
    ]);
    const tokens = packedRows(reading.subarray(counted), width).map(
      (row) => lexicon.push({ ...row, pieces: [] }) - 1,
    );
    const words = Int32Array.from(tokens.length > 0 ? tokens : [NO_WORD]);
    return { words, sentenceLengths: [words.length], sentenceFeatures: NONE, textFeatures: NONE };
  });
  return { lexicon, texts, owners };
}
