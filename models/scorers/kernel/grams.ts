/** Character n-grams, which see through misspelling and inflection. They are kept as hashes. */
import { LRUCache } from "lru-cache";
import { tokenize, type Token } from "../../text/tokens.js";

const SHORTEST = 2;
const LONGEST = 6;
const SPACE = 32;
const CACHE_BYTES = 64 * 2 ** 20;

const FNV_START = 0x811c9dc5;
const mix = (hash: number, code: number) => Math.imul(hash ^ code, 0x01000193);
/** 24 bits, which the model file's 32-bit floats hold exactly. */
const finish = (hash: number) => Math.imul(hash ^ (hash >>> 15), 0x2c1b3c6d) >>> 8;

export function hashWord(word: string): number {
  let hash = FNV_START;
  for (let index = 0; index < word.length; index++) hash = mix(hash, word.charCodeAt(index));
  return finish(hash);
}

/** 1066 is no nearer to 1067 than to 1945, so a number is spelt with letters of its own. */
function lettersOf({ kind, normal }: Token): number[] {
  if (kind === "number") return Array<number>(3).fill(hashWord(normal) + 0x10000);
  return Array.from({ length: normal.length }, (_, index) => normal.charCodeAt(index));
}

/** Visits every n-gram, with the first and the last token that it touches. */
export function visitGrams(
  tokens: readonly Token[],
  visit: (gram: number, first: number, last: number) => void,
): void {
  const letters = [SPACE];
  const owners = [-1];
  for (const [index, token] of tokens.entries()) {
    for (const letter of [...lettersOf(token), SPACE]) {
      letters.push(letter);
      owners.push(index);
    }
  }
  for (let start = 0; start < letters.length; start++) {
    const first = owners[start]! + (letters[start] === SPACE ? 1 : 0);
    const end = Math.min(start + LONGEST, letters.length);
    let hash = FNV_START;
    for (let at = start; at < end; at++) {
      hash = mix(hash, letters[at]!);
      if (at - start + 1 >= SHORTEST) visit(finish(hash), first, Math.max(first, owners[at]!));
    }
  }
}

const cache = new LRUCache<string, Uint32Array>({
  maxSize: CACHE_BYTES,
  sizeCalculation: (grams, text) => grams.byteLength + 2 * text.length + 1,
  memoMethod(text) {
    const grams: number[] = [];
    visitGrams(tokenize(text), (gram) => grams.push(gram));
    const sorted = Uint32Array.from(grams).sort();
    let kept = 0;
    for (const gram of sorted) if (kept === 0 || gram !== sorted[kept - 1]) sorted[kept++] = gram;
    return sorted.slice(0, kept);
  },
});

/** A text's distinct n-grams, in rising order. */
export function gramsOf(text: string): Uint32Array {
  return cache.memo(text);
}
