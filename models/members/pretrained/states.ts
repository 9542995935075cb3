/** What a pretrained network makes of each token of a text. */
import type { Network } from "../../compute/onnx/network.js";
import type { Range } from "../../prediction.js";
import type { Batch } from "../../readings/batch.js";
import type { Reader, ReadingWatch } from "../../readings/read.js";

/** Where BERT's own tokenizer splits a text. So a student who types "[SEP]" gets no separator. */
const BERT_WORD = /[\p{L}\p{M}\p{N}]{1,50}|\S/gu;
/** The reader's splits only at spaces. */
const READER_WORD = /\S{1,50}/gu;
/** The networks take 512 tokens, so a longer text is read in windows. */
const WORDS_IN_A_WINDOW = 200;
/** Each token costs 772 bytes to keep, and far more to explain. */
const MOST_WINDOWS = 2;

export interface TextStates {
  /** A row for each token, as `packRows` gives them. A blank text has none. */
  packed: Uint8Array;
  /** For each token, the word that it is a piece of, or null if it opens or ends a window. */
  owners: () => (Range | null)[];
}

function windowsOf(text: string, { role }: Network): Range[][] {
  const matches = text.matchAll(role === "bert" ? BERT_WORD : READER_WORD);
  const words = Array.from(matches, ({ 0: word, index }) => ({
    start: index,
    end: index + word.length,
  }));
  const length = Math.min(MOST_WINDOWS, Math.ceil(words.length / WORDS_IN_A_WINDOW));
  return Array.from({ length }, (_, at) =>
    words.slice(at * WORDS_IN_A_WINDOW, (at + 1) * WORDS_IN_A_WINDOW),
  );
}

/** A reading has a byte for each word, which counts its pieces, and then the packed rows of each window. */
function statesReader(network: Network): Reader<string[][]> {
  return {
    identity: `${network.identity} pieces`,
    inputOf(text) {
      const windows = windowsOf(text, network).map((words) =>
        words.map(({ start, end }) => text.slice(start, end)),
      );
      return windows.length > 0 ? windows : null;
    },
    async read(inputs) {
      const all = await network.read("pieces", inputs.flat());
      return inputs.map(({ length }) => {
        const own = all.splice(0, length);
        const counts = Uint8Array.from(own.flatMap((window) => window.counts));
        return Buffer.concat([counts, ...own.map(({ packed }) => packed)]);
      });
    },
  };
}

/** A batch keeps each reader's readings, so all the runs of a member use one. */
const readers = new WeakMap<Network, Reader<string[][]>>();

export async function readStates(
  network: Network,
  batch: Batch,
  watch?: ReadingWatch,
): Promise<TextStates[]> {
  if (!readers.has(network)) readers.set(network, statesReader(network));
  return (await batch.read(readers.get(network)!, watch)).map((reading, index) => {
    const windows = windowsOf(batch.texts[index]!, network);
    return {
      packed: reading.subarray(windows.flat().length),
      owners: () =>
        windows.flatMap((words, window) => [
          null,
          ...words.flatMap((word, at) =>
            new Array<Range>(reading[window * WORDS_IN_A_WINDOW + at]!).fill(word),
          ),
          null,
        ]),
    };
  });
}
