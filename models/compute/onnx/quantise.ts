/** Rounds each row of a matrix to whole multiples of a scale of its own, from `-largest` to `largest`. */
export function quantiseRows(
  values: Float32Array,
  width: number,
  largest = 127,
): { levels: Int8Array; scales: Float32Array } {
  const levels = new Int8Array(values.length);
  const scales = new Float32Array(values.length / width);
  for (let row = 0; row < scales.length; row++) {
    const [start, end] = [row * width, (row + 1) * width];
    let most = 0;
    for (let at = start; at < end; at++) most = Math.max(most, Math.abs(values[at]!));
    const scale = (scales[row] = most / largest || 1);
    for (let at = start; at < end; at++) levels[at] = Math.round(values[at]! / scale);
  }
  return { levels, scales };
}

/** A quarter of the size: each row's scale, and then its levels. */
export function packRows(values: Float32Array, width: number): Uint8Array {
  const { levels, scales } = quantiseRows(values, width);
  const packed = new Uint8Array(scales.length * packedWidth(width));
  const view = new DataView(packed.buffer);
  scales.forEach((scale, row) => {
    view.setFloat32(row * packedWidth(width), scale, true);
    packed.set(levels.subarray(row * width, (row + 1) * width), row * packedWidth(width) + 4);
  });
  return packed;
}

export const packedWidth = (width: number): number => 4 + width;

/** Each row's scale, and a view of its levels. */
export function packedRows(
  packed: Uint8Array,
  width: number,
): { unit: number; vector: Int8Array }[] {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.byteLength);
  return Array.from({ length: packed.length / packedWidth(width) }, (_, row) => ({
    unit: view.getFloat32(row * packedWidth(width), true),
    vector: new Int8Array(packed.buffer, packed.byteOffset + row * packedWidth(width) + 4, width),
  }));
}

export function unpackRows(packed: Uint8Array, width: number): Float32Array {
  const rows = packedRows(packed, width);
  const values = new Float32Array(rows.length * width);
  for (const [row, { unit, vector }] of rows.entries()) {
    for (let at = 0; at < width; at++) values[row * width + at] = unit * vector[at]!;
  }
  return values;
}
