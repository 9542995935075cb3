/** Runs a network on one text at a time, since 8-bit ranges would let batch-mates change each other. */
import { openSync, readSync } from "node:fs";
import { join } from "node:path";
import { LRUCache } from "lru-cache";
import { lazy } from "../../text/lazy.js";
import { inferenceLabels, type BertConfig } from "./bert-config.js";
import { configIn } from "./network-files.js";
import { packedWidth, unpackRows } from "./quantise.js";
import { openGraph, Tensor, type Inputs } from "./runtime.js";
import { openTokenizer } from "./tokenizer.js";

const MOST_CHARACTERS = 4_000;
/** A reading counts them in a byte. */
const MOST_PIECES_IN_A_WORD = 255;
const WORDS_REMEMBERED = 10_000;

/** A row for each token. */
export interface States {
  values: Float32Array;
  width: number;
}

export interface LoadedNetwork {
  states(text: string, mostTokens: number): Promise<States>;
  /** With the count of each word's pieces. Those that find no room are left out. */
  pieces(words: string[]): Promise<States & { counts: number[] }>;
  /** The chances that the premise entails the hypothesis, and that it contradicts it. */
  infer(premise: string, hypothesis: string): Promise<number[]>;
}

/** Keeps the token that ends a text. */
const cut = (ids: number[], most: number) =>
  ids.length > most ? ids.toSpliced(most - 1, ids.length - most) : ids;

const notForInference = () => new Error("it is not a model of natural language inference");

/** One that its publisher exported to ONNX. */
export async function loadExported(network: string, tokens: string): Promise<LoadedNetwork> {
  const [run, tokenize] = [await openGraph(network), await openTokenizer(tokens)];
  const row = (values: number[]) =>
    new Tensor("int64", BigInt64Array.from(values, BigInt), [1, values.length]);
  return {
    async states(text, mostTokens) {
      const ids = cut(tokenize(text.slice(0, MOST_CHARACTERS)).ids, mostTokens);
      const { data, dims } = await run({
        input_ids: row(ids),
        attention_mask: row(ids.map(() => 1)),
        token_type_ids: row(ids.map(() => 0)),
      });
      return { values: data as Float32Array, width: dims.at(-1)! };
    },
    pieces: () => Promise.reject(new Error("it has no weights to tune")),
    infer: () => Promise.reject(notForInference()),
  };
}

/** One that `build.ts` made. */
export async function loadBuilt(folder: string): Promise<LoadedNetwork> {
  const config = await configIn(folder);
  const width = config.hidden_size;
  const labels = inferenceLabels(config);
  const tokenize = await openTokenizer(join(folder, "tokenizer.json"));
  const words = openSync(join(folder, "words.bin"), "r");
  const lower = await openGraph(join(folder, "lower.onnx"));
  const upper = lazy(() => openGraph(join(folder, "upper.onnx")));
  const piecesOf = new LRUCache<string, number[]>({
    max: WORDS_REMEMBERED,
    memoMethod: (word) => tokenize(word).ids.slice(1, -1).slice(0, MOST_PIECES_IN_A_WORD),
  });

  function inputsFor(ids: number[], types: number[] = ids.map(() => 0)): Inputs {
    const size = packedWidth(width);
    const rows = new Uint8Array(ids.length * size);
    for (const [at, id] of ids.entries()) {
      if (readSync(words, rows, at * size, size, id * size) < size) {
        throw new Error("its table of words is cut short");
      }
    }
    return {
      words: new Tensor("float32", unpackRows(rows, width), [ids.length, width]),
      position: new Tensor("int32", Int32Array.from(ids.keys())),
      token_type: new Tensor("int32", Int32Array.from(types)),
      ...relativePositions(config, ids.length),
    };
  }

  return {
    async states(text, mostTokens) {
      const { ids } = tokenize(text.slice(0, MOST_CHARACTERS));
      const most = Math.min(mostTokens, config.max_position_embeddings);
      return { values: (await lower(inputsFor(cut(ids, most)))).data as Float32Array, width };
    },
    async pieces(words) {
      const [opening, ending] = tokenize("").ids as [number, number];
      const ids = [opening];
      const counts = words.map((word) => {
        const room = config.max_position_embeddings - 1 - ids.length;
        const own = piecesOf.memo(word).slice(0, room);
        ids.push(...own);
        return own.length;
      });
      const { data } = await lower(inputsFor([...ids, ending]));
      return { counts, values: data as Float32Array, width };
    },
    async infer(premise, hypothesis) {
      if (!labels) throw notForInference();
      const pair = tokenize(
        premise.slice(0, MOST_CHARACTERS),
        hypothesis.slice(0, MOST_CHARACTERS),
      );
      // What is too long is taken from the premise's start, so that the hypothesis stays whole.
      const fit = (values: number[]) =>
        values.toSpliced(1, Math.max(0, values.length - config.max_position_embeddings));
      const inputs = inputsFor(fit(pair.ids), fit(pair.types));
      const { data } = await (await upper())({ ...inputs, states: await lower(inputs) });
      return labels.map((label) => data[label] as number);
    },
  };
}

/** DeBERTa has a row for each small distance between two tokens, and shares rows among the large ones. */
function relativePositions(config: BertConfig, length: number): Inputs {
  if (config.model_type !== "deberta-v2") return {};
  const { position_buckets: buckets, max_position_embeddings: farthest } = config;
  const exact = buckets / 2;
  const steps = Array.from({ length }, (_, distance) => {
    if (distance <= exact) return distance;
    const share = Math.log(distance / exact) / Math.log((farthest - 1) / exact);
    return exact + Math.ceil(Math.min(1, share) * (exact - 1));
  });
  const reach = steps.at(-1)!;
  const distances = new Int32Array(length * length);
  for (let query = 0; query < length; query++) {
    for (let key = 0; key < length; key++) {
      distances[query * length + key] =
        reach + (query < key ? -steps[key - query]! : steps[query - key]!);
    }
  }
  const row = (index: number) => new Tensor("int64", BigInt64Array.of(BigInt(index)));
  return {
    distances: new Tensor("int32", distances, [length, length]),
    firstRow: row(buckets - reach),
    endRow: row(buckets + reach + 1),
  };
}
