/** Turns a text, or a pair of texts, into a network's tokens. */
import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";

export type Tokenize = (text: string, second?: string) => { ids: number[]; types: number[] };

interface Description {
  model: { type: string; vocab: [piece: string, score: number][]; unk_id: number };
  added_tokens: { id: number; content: string }[];
  post_processor: { special_tokens: object };
}

// It ships no types that Node's module resolution can follow.
const { Tokenizer } = createRequire(import.meta.url)("@huggingface/tokenizers") as {
  Tokenizer: new (
    description: Description,
    config: object,
  ) => {
    normalizer: ((text: string) => string) | null;
    encode(text: string, options: object): { ids: number[]; token_type_ids?: number[] };
  };
};

const WORD_START = "▁";

export async function openTokenizer(path: string): Promise<Tokenize> {
  const description = JSON.parse(await readFile(path, "utf8")) as Description;
  return description.model.type === "Unigram" ? byOwnPieces(description) : whole(description);
}

function whole(description: Description): Tokenize {
  const tokenizer = new Tokenizer(description, {});
  return (text, second) => {
    const encoded = tokenizer.encode(text, { text_pair: second, return_token_type_ids: true });
    return { ids: encoded.ids, types: encoded.token_type_ids ?? encoded.ids.map(() => 0) };
  };
}

/**
 * The library's index of a whole Unigram vocabulary takes hundreds of megabytes. A text can only be
 * split into pieces that occur in it, so each gets a tokenizer that has just those.
 */
function byOwnPieces({ model: { vocab, ...model }, ...description }: Description): Tokenize {
  const idOf = new Map(vocab.map(([piece], id) => [piece, id]));
  const scores = Float64Array.from(vocab, ([, score]) => score);
  const longest = vocab.reduce((most, [piece]) => Math.max(most, piece.length), 0);
  const special = [
    vocab[model.unk_id]![0],
    ...Object.keys(description.post_processor.special_tokens),
  ];
  const describe = (pieces: string[]): Description => ({
    ...description,
    added_tokens: [],
    model: { ...model, unk_id: 0, vocab: pieces.map((each) => [each, scores[idOf.get(each)!]!]) },
  });
  const { normalizer } = new Tokenizer(describe(special), {});

  return (text, second) => {
    // A student who types "[SEP]" must not get a separator.
    const parts = (second === undefined ? [text] : [text, second]).map((part) =>
      special.reduce((rest, token) => rest.replaceAll(token, " "), part),
    );
    const pieces = new Set(special);
    for (const part of parts) {
      for (const word of (normalizer?.(part) ?? part).split(/\s+/)) {
        const marked = WORD_START + word;
        for (let start = 0; start < marked.length; start++) {
          for (let end = start + 1; end <= Math.min(marked.length, start + longest); end++) {
            if (idOf.has(marked.slice(start, end))) pieces.add(marked.slice(start, end));
          }
        }
      }
    }
    const own = [...pieces];
    const { ids, types } = whole(describe(own))(parts[0]!, parts[1]);
    return { ids: ids.map((id) => idOf.get(own[id]!) ?? model.unk_id), types };
  };
}
