import { correctSpelling } from "./spelling.js";
import type { VectorStore } from "../../text/vector-store.js";
import { characterVector } from "../../text/character-vector.js";

/** Words of like use for the tokens that pretrained vectors tend to leave out. */
const STAND_INS = new Map(
  Object.entries({
    a: "an",
    i: "me",
    "'s": "its",
    "@person": "john",
    "@location": "city",
    "@organization": "company",
    "@date": "june",
    "@month": "june",
    "@time": "hour",
    "@money": "dollars",
    "@percent": "percent",
    "@num": "ten",
  }),
);
const NUMBER_NAMES = "zero one two three four five six seven eight nine ten eleven twelve".split(
  " ",
);

const SHORTEST_PART = 4;
/** Only this much of an endless word is read. */
const LONGEST_WORD = 40;
const CHARACTER_SHARE = 0.5;

/**
 * Gives every word a vector: its own, else that of its right spelling, else one that is made from
 * related words and from its characters. So "40" and "50" are both like numbers, yet differ.
 */
export function vectorLookup(store: VectorStore): (word: string) => Float32Array {
  const length = typicalLength(store);
  const find = (word: string) => {
    const vector = store.get(word);
    return vector?.some((value) => value !== 0) ? vector : undefined;
  };
  return (word) => {
    const known = find(correctSpelling(word)) ?? find(word);
    if (known) return known;
    const start = word.slice(0, LONGEST_WORD);
    const related = relatedWords(start, store).flatMap((other) => find(other) ?? []);
    const own = characterVector(start, store.dimensions);
    const scale = (length / Math.hypot(...own)) * (related.length > 0 ? CHARACTER_SHARE : 1);
    return own.map((value, axis) =>
      related.reduce((sum, vector) => sum + vector[axis]! / related.length, value * scale),
    );
  };
}

function relatedWords(word: string, store: VectorStore): string[] {
  const standIn = STAND_INS.get(word);
  if (standIn) return [standIn];
  if (word.startsWith("@")) return ["name"];
  const number = Number(word);
  if (Number.isNaN(number)) return knownParts(word, store);
  return [NUMBER_NAMES[Math.round(number)] ?? (number < 100 ? "fifty" : "thousand")];
}

/** The longest known words inside one, from the left: "cellmembrane" gives "cell" and "membrane". */
function knownParts(word: string, store: VectorStore): string[] {
  if (word.length < SHORTEST_PART) return [];
  for (let end = word.length; end >= SHORTEST_PART; end--) {
    const part = word.slice(0, end);
    if (store.words.indexOf(part) !== undefined)
      return [part, ...knownParts(word.slice(end), store)];
  }
  return knownParts(word.slice(1), store);
}

function typicalLength(store: VectorStore): number {
  const count = Math.min(store.words.size, 100);
  const lengths = Array.from({ length: count }, (_, index) => Math.hypot(...store.at(index)));
  return lengths.reduce((sum, length) => sum + length) / count;
}
