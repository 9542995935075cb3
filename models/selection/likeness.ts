import { mean, standardDeviation } from "../features/statistics.js";
import { stemsOf, usersByStem } from "./wording.js";

/** Beside wording, which weighs 1. The trend sends the first marks to a long and a short answer. */
const WEIGHTS = { classMean: 0.2, similarLength: 0.6, lengthTrend: 0.2 };
/** Where all answers are about as long, a word more or less should not count as variety. */
const LEAST_SPREAD = 0.4;

/**
 * How alike each two texts are in wording and in length, which are what a mark mostly follows.
 * The rows form a covariance matrix.
 */
export function likenessMatrix(texts: readonly string[]): Float32Array[] {
  const stems = texts.map(stemsOf);
  const rows = texts.map(() => new Float32Array(texts.length));
  for (const users of usersByStem(stems).values()) {
    for (const user of users) {
      const row = rows[user]!;
      for (const other of users) row[other]!++;
    }
  }

  const logLengths = texts.map((text) => Math.log(20 + text.length));
  const [centre, spread] = [
    mean(logLengths),
    Math.max(LEAST_SPREAD, standardDeviation(logLengths)),
  ];
  const lengths = logLengths.map((length) => (length - centre) / spread);
  const norms = stems.map(({ size }) => Math.sqrt(Math.max(1, size)));
  return rows.map((row, a) =>
    row.map((shared, b) => {
      const wording = shared / (norms[a]! * norms[b]!);
      const length = Math.exp(-((lengths[a]! - lengths[b]!) ** 2) / 4);
      return (
        WEIGHTS.classMean +
        wording +
        WEIGHTS.similarLength * length +
        WEIGHTS.lengthTrend * lengths[a]! * lengths[b]!
      );
    }),
  );
}
