/**
 * A sparse matrix, as links: each adds `weights[i]` times row `from[i]` of the input to row `to[i]`
 * of the result. Gathering, pooling and the shifts of a convolution are all mixes.
 */
export interface RowMix {
  from: Int32Array;
  to: Int32Array;
  weights: Float32Array;
  /** The height of the result. */
  rows: number;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function indexes(length: number): Int32Array {
  const result = new Int32Array(length);
  for (let index = 0; index < length; index++) result[index] = index;
  return result;
}

/** Row `i` of the result is row `from[i]`. */
export function gathering(from: Int32Array): RowMix {
  const rows = from.length;
  return { from, to: indexes(rows), weights: new Float32Array(rows).fill(1), rows };
}

/** The mix that carries gradients back through `mix`, to an input of `rows` rows. */
export function transposed(mix: RowMix, rows: number): RowMix {
  return { from: mix.to, to: mix.from, weights: mix.weights, rows };
}

/** The index of each run's last row. */
export function lastRows(lengths: readonly number[]): Int32Array {
  let end = 0;
  return Int32Array.from(lengths, (length) => (end += length) - 1);
}

/** The sum or the mean of each run of rows. */
export function pooling(lengths: readonly number[], kind: "sum" | "mean"): RowMix {
  const from = indexes(sum(lengths));
  const to = new Int32Array(from.length);
  const weights = new Float32Array(from.length);
  let start = 0;
  lengths.forEach((length, run) => {
    to.fill(run, start, start + length);
    weights.fill(kind === "mean" ? 1 / length : 1, start, start + length);
    start += length;
  });
  return { from, to, weights, rows: lengths.length };
}

/**
 * Sums each word's window, within its run. Row `word * window + place` of the input is what a word
 * gives when it stands at that place in a window.
 */
export function windows(words: Int32Array, lengths: readonly number[], window: number): RowMix {
  const from = new Int32Array(words.length * window);
  const to = new Int32Array(from.length);
  let links = 0;
  let start = 0;
  for (const length of lengths) {
    const end = start + length;
    for (let centre = start; centre < end; centre++) {
      for (let place = 0; place < window; place++) {
        const position = centre + place - (window >> 1);
        if (position < start || position >= end) continue;
        from[links] = words[position]! * window + place;
        to[links++] = centre;
      }
    }
    start = end;
  }
  return {
    from: from.subarray(0, links),
    to: to.subarray(0, links),
    weights: new Float32Array(links).fill(1),
    rows: words.length,
  };
}

/** For each run of rows and each column, the flat index of the greatest value. */
export function peakIndexes(
  values: Float32Array,
  width: number,
  lengths: readonly number[],
): Int32Array {
  const peaks = new Int32Array(lengths.length * width);
  let start = 0;
  for (const [run, length] of lengths.entries()) {
    const end = start + length * width;
    const own = peaks.subarray(run * width, (run + 1) * width);
    const greatest = values.slice(start, start + width);
    for (let column = 0; column < width; column++) own[column] = start + column;
    for (let row = start + width; row < end; row += width) {
      for (let column = 0; column < width; column++) {
        if (values[row + column]! <= greatest[column]!) continue;
        greatest[column] = values[row + column]!;
        own[column] = row + column;
      }
    }
    start = end;
  }
  return peaks;
}
