import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";

/** Linux reports CPU time in hundredths of a second. */
const TICK_MS = 10;
const PAGES_IN_A_MEGABYTE = 256;

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1]!;
}

export async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function until(isDone: () => Promise<boolean>, what: string): Promise<void> {
  const deadline = Date.now() + 30 * 60_000;
  while (!(await isDone())) {
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await delay(250);
  }
}

function readProcesses() {
  return readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .flatMap((name) => {
      try {
        const stat = readFileSync(`/proc/${name}/stat`, "utf8");
        const fields = stat
          .slice(stat.lastIndexOf(")") + 2)
          .split(" ")
          .map(Number);
        // Its own user and system time, and those of its children that have ended: see proc(5).
        const ticks = fields.slice(11, 15).reduce((sum, time) => sum + time);
        const command = readFileSync(`/proc/${name}/cmdline`, "utf8");
        return { pid: Number(name), parent: fields[1]!, command, ticks, pages: fields[21]! };
      } catch {
        // It ended while the list was being read.
        return [];
      }
    });
}

/** These processes and all their descendants. */
function familyOf(pids: (number | undefined)[]) {
  const processes = readProcesses();
  const family = processes.filter(({ pid }) => pids.includes(pid));
  for (const member of family)
    family.push(...processes.filter(({ parent }) => parent === member.pid));
  return family;
}

export function cpuMilliseconds(pids: (number | undefined)[]): number {
  return TICK_MS * familyOf(pids).reduce((sum, { ticks }) => sum + ticks, 0);
}

/** Gives the CPU ms, from now on, of the descendants that are still running `script` by then. */
export function scriptMeter(pids: (number | undefined)[], script: string): () => number {
  const read = () => familyOf(pids).filter(({ command }) => command.includes(script));
  const before = new Map(read().map(({ pid, ticks }) => [pid, ticks]));
  return () =>
    TICK_MS * read().reduce((sum, { pid, ticks }) => sum + ticks - (before.get(pid) ?? 0), 0);
}

/** Pages that the family shares are counted once for each member. */
export function residentMegabytes(pid: number | undefined): number {
  return familyOf([pid]).reduce((sum, { pages }) => sum + pages, 0) / PAGES_IN_A_MEGABYTE;
}
