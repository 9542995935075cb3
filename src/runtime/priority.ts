import { getPriority, setPriority } from "node:os";

/** On a busy machine, taking an answer in goes first, and training last. */
export const NICENESS = { jobs: 8, scoring: 10, training: 15 };

/** Lowers this process's share of the CPU, and that of the processes that it starts. */
export function giveWay(work: keyof typeof NICENESS): void {
  setPriority(Math.max(getPriority(), NICENESS[work]));
}
