import type { Tensor2D } from "@tensorflow/tfjs-core";
import { differentiable } from "../differentiable.js";
import type { Direction, Sequences } from "../operations.js";
import type { RowMix } from "../row-mix.js";
import { stepOrder } from "../step-order.js";
import type { Heap } from "./heap.js";

const INDEX_BYTES = Int32Array.BYTES_PER_ELEMENT;

/** The recurrent part of an LSTM, from inputs that are already projected onto the gates. */
export function recurrence(
  heap: Heap,
  projected: Tensor2D,
  recurrent: Tensor2D,
  { rows, lengths }: Sequences,
  direction: Direction,
): Tensor2D {
  const { positions, counts } = stepOrder(lengths, direction);
  const inputRows = positions.map((position) => rows[position]!);
  const total = positions.length;
  const units = recurrent.shape[0];
  // Rows are in the steps' order, so the sequences that go on are the first rows of the step before.
  let next = 0;
  const steps = Array.from(counts, (count, step) => {
    const first = next;
    next += count;
    return { count, first, before: step > 0 ? first - counts[step - 1]! : undefined };
  });

  return differentiable([projected, recurrent], () => {
    const gates = heap.uninitialised(total, 4 * units);
    const cells = heap.uninitialised(total, units);
    const states = heap.uninitialised(total, units);
    const value = heap.uninitialised(total, units);
    const noCells = heap.zeros(lengths.length, units);
    const [inputRowsAt, positionsAt] = [heap.place(inputRows), heap.place(positions)];
    const multiply = heap.multiplyBy(recurrent);
    heap.floats(heap.at(gates), lengths.length * 4 * units).fill(0);
    for (const { count, first, before } of steps) {
      if (before !== undefined)
        multiply(heap.rowAt(states, before), count, heap.rowAt(gates, first));
      heap.kernels.lstmStep(
        count,
        units,
        inputRowsAt + first * INDEX_BYTES,
        positionsAt + first * INDEX_BYTES,
        heap.at(projected),
        heap.rowAt(gates, first),
        before === undefined ? heap.at(noCells) : heap.rowAt(cells, before),
        heap.rowAt(cells, first),
        heap.rowAt(states, first),
        heap.at(value),
      );
    }
    return {
      value,
      saved: { gates, cells, noCells, states, recurrent },
      backward(dValue, saved) {
        const dGates = heap.uninitialised(total, 4 * units);
        const dProjected = heap.zeros(...projected.shape);
        const dStates = heap.at(heap.zeros(lengths.length, units));
        const dCells = heap.at(heap.zeros(lengths.length, units));
        const [inputRowsAt, positionsAt] = [heap.place(inputRows), heap.place(positions)];
        const multiplyBack = heap.multiplyBy(saved.recurrent, { transpose: "right" });
        for (const { count, first, before } of steps.toReversed()) {
          heap.kernels.lstmStepBackward(
            count,
            units,
            inputRowsAt + first * INDEX_BYTES,
            positionsAt + first * INDEX_BYTES,
            heap.rowAt(saved.gates, first),
            before === undefined ? heap.at(saved.noCells) : heap.rowAt(saved.cells, before),
            heap.rowAt(saved.cells, first),
            heap.at(dValue),
            dStates,
            dCells,
            heap.rowAt(dGates, first),
            heap.at(dProjected),
          );
          if (before !== undefined) multiplyBack(heap.rowAt(dGates, first), count, dStates);
        }
        const statesBefore = heap.mix(saved.states, oneStepLater(counts, total));
        return [dProjected, heap.product(statesBefore, dGates, { transpose: "left" })];
      },
    };
  });
}

/** Moves each row to its sequence's next step, and leaves the first step's rows at zero. */
function oneStepLater(counts: Int32Array, total: number): RowMix {
  const from = new Int32Array(total - counts[0]!);
  const to = from.map((_, link) => counts[0]! + link);
  let link = 0;
  for (let step = 1; step < counts.length; step++) {
    for (const end = link + counts[step]!; link < end; link++) {
      from[link] = to[link]! - counts[step - 1]!;
    }
  }
  return { from, to, weights: new Float32Array(from.length).fill(1), rows: total };
}
