/** Measures that need no word list and no grammar. */
import { AMOUNT, measuredFamily } from "../../features/family.js";
import type { Passage } from "../../features/passage.js";
import { mean, standardDeviation } from "../../features/statistics.js";

const LONG_WORD = 8;

const distinct = (values: string[]) => Math.log1p(new Set(values).size);
const lengths = ({ sentences }: Passage) => sentences.map(({ length }) => length);

export const FAMILIES = [
  measuredFamily(AMOUNT, {
    letters: ({ words }) => Math.log1p(words.reduce((sum, { word }) => sum + word.length, 0)),
    sentences: ({ sentences }) => Math.log1p(sentences.length),
    "different words": ({ words }) => distinct(words.map(({ base }) => base)),
    "different long words": ({ words }) =>
      distinct(words.flatMap(({ word, base }) => (word.length >= LONG_WORD ? base : []))),
    "different punctuation marks": ({ tokens }) =>
      distinct(tokens.flatMap(({ kind, normal }) => (kind === "punctuation" ? normal : []))),
  }),
  measuredFamily("Style", {
    "word length": ({ words }) => mean(words.map(({ word }) => word.length)),
    "sentence length": (passage) => mean(lengths(passage)),
    "variety of sentence length": (passage) => standardDeviation(lengths(passage)),
  }),
];
