// One step of an LSTM over the sequences that are still running, one to a row. The product with the
// recurrent weights is the caller's. A row of gates is input, forget, candidate, output, as in
// TensorFlow's BlockLSTMV2. `units` is a multiple of four.
import {
  FLOAT,
  VECTOR,
  flushTiny,
  multiplyAdd,
  sigmoidOf,
  sigmoidSlope,
  tanhOf,
  tanhSlope,
} from "./lanes";

/**
 * `gates` comes in as what the states before give, and is left as the gates' activations. For each
 * row, `inputRows` holds its row of `projected`, and `positions` its row of `outputs`.
 */
export function lstmStep(
  rows: usize,
  units: usize,
  inputRows: usize,
  positions: usize,
  projected: usize,
  gates: usize,
  cellsBefore: usize,
  cells: usize,
  states: usize,
  outputs: usize,
): void {
  const rowBytes = units * FLOAT;
  for (let row: usize = 0; row < rows; row++) {
    const start = row * rowBytes;
    const gate = gates + 4 * start;
    const source = projected + load<usize>(inputRows + row * FLOAT) * 4 * rowBytes;
    const target = outputs + load<usize>(positions + row * FLOAT) * rowBytes;
    // Short loops let the processor overlap many of the sigmoid's long chains of instructions.
    for (let at: usize = 0; at < 2 * rowBytes; at += VECTOR) {
      v128.store(gate + at, sigmoidOf(sumAt(gate + at, source + at)));
    }
    for (let at: usize = 2 * rowBytes; at < 3 * rowBytes; at += VECTOR) {
      v128.store(gate + at, tanhOf(sumAt(gate + at, source + at)));
    }
    for (let at: usize = 3 * rowBytes; at < 4 * rowBytes; at += VECTOR) {
      v128.store(gate + at, sigmoidOf(sumAt(gate + at, source + at)));
    }
    for (let at: usize = 0; at < rowBytes; at += VECTOR) {
      const added = f32x4.mul(v128.load(gate + at), v128.load(gate + 2 * rowBytes + at));
      const forget = v128.load(gate + rowBytes + at);
      const cell = multiplyAdd(forget, v128.load(cellsBefore + start + at), added);
      const state = f32x4.mul(v128.load(gate + 3 * rowBytes + at), tanhOf(cell));
      v128.store(cells + start + at, flushTiny(cell));
      v128.store(states + start + at, state);
      v128.store(target + at, state);
    }
  }
}

/**
 * Fills `dGates`, and adds it to `dProjected`. `dStates` and `dCells` are what the step after gives
 * back, and `dCells` is left as what this step gives back.
 */
export function lstmStepBackward(
  rows: usize,
  units: usize,
  inputRows: usize,
  positions: usize,
  gates: usize,
  cellsBefore: usize,
  cells: usize,
  dOutputs: usize,
  dStates: usize,
  dCells: usize,
  dGates: usize,
  dProjected: usize,
): void {
  const rowBytes = units * FLOAT;
  for (let row: usize = 0; row < rows; row++) {
    const start = row * rowBytes;
    const dOutput = dOutputs + load<usize>(positions + row * FLOAT) * rowBytes;
    for (let at: usize = 0; at < rowBytes; at += VECTOR) {
      const gate = gates + 4 * start + at;
      const input = v128.load(gate);
      const forget = v128.load(gate + rowBytes);
      const candidate = v128.load(gate + 2 * rowBytes);
      const output = v128.load(gate + 3 * rowBytes);
      const squashed = tanhOf(v128.load(cells + start + at));
      const cellBefore = v128.load(cellsBefore + start + at);

      const carried = dCells + start + at;
      const dState = sumAt(dOutput + at, dStates + start + at);
      const dCell = multiplyAdd(f32x4.mul(dState, output), tanhSlope(squashed), v128.load(carried));
      v128.store(carried, flushTiny(f32x4.mul(dCell, forget)));

      const dGate = dGates + 4 * start + at;
      v128.store(dGate, chain(dCell, candidate, sigmoidSlope(input)));
      v128.store(dGate + rowBytes, chain(dCell, cellBefore, sigmoidSlope(forget)));
      v128.store(dGate + 2 * rowBytes, chain(dCell, input, tanhSlope(candidate)));
      v128.store(dGate + 3 * rowBytes, chain(dState, squashed, sigmoidSlope(output)));
    }
    const target = dProjected + load<usize>(inputRows + row * FLOAT) * 4 * rowBytes;
    for (let at: usize = 0; at < 4 * rowBytes; at += VECTOR) {
      v128.store(target + at, sumAt(target + at, dGates + 4 * start + at));
    }
  }
}

function sumAt(first: usize, second: usize): v128 {
  return f32x4.add(v128.load(first), v128.load(second));
}

function chain(gradient: v128, factor: v128, slope: v128): v128 {
  return flushTiny(f32x4.mul(f32x4.mul(gradient, factor), slope));
}
