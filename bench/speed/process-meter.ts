// Measures a command together with the processes that it starts. It reads /proc, so needs Linux.
import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";

export interface Usage {
  wallSeconds: number;
  /** Of all the processes together. Other work on the machine changes it less than wall time. */
  cpuSeconds: number;
  /** Of the largest process. */
  peakMegabytes: number;
  stdout: string;
}

const POLL_MILLISECONDS = 20;
const TICKS_PER_SECOND = 100;

export async function meter(command: string, args: string[], cwd?: string): Promise<Usage> {
  const started = performance.now();
  const env = { ...process.env, PYTHONDONTWRITEBYTECODE: "1" };
  const run = promisify(execFile)(command, args, { cwd, env, maxBuffer: Infinity });
  const ticks = new Map<string, number>();
  let peakKilobytes = 0;

  function sample(pid: string): void {
    const used = ticksOf(pid);
    if (used === undefined) return;
    ticks.set(pid, used);
    const peak = /VmHWM:\s*(\d+)/.exec(readProc(`${pid}/status`))?.[1];
    peakKilobytes = Math.max(peakKilobytes, Number(peak ?? 0));
    childrenOf(pid).forEach(sample);
  }

  const timer = setInterval(() => sample(String(run.child.pid)), POLL_MILLISECONDS);
  const { stdout } = await run.finally(() => clearInterval(timer));
  return {
    wallSeconds: (performance.now() - started) / 1000,
    cpuSeconds: [...ticks.values()].reduce((total, count) => total + count, 0) / TICKS_PER_SECOND,
    peakMegabytes: peakKilobytes / 1024,
    stdout,
  };
}

/** The CPU time so far of this process's living children. */
export function childrenCpuSeconds(): number {
  const ticks = childrenOf("self").reduce((total, pid) => total + (ticksOf(pid) ?? 0), 0);
  return ticks / TICKS_PER_SECOND;
}

function ticksOf(pid: string): number | undefined {
  const stat = readProc(`${pid}/stat`);
  if (!stat) return undefined;
  // The fields after the bracketed name; proc(5) numbers the first of them 3.
  const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
  return Number(fields[14 - 3]) + Number(fields[15 - 3]);
}

function childrenOf(pid: string): string[] {
  const threads = unlessGone(() => readdirSync(`/proc/${pid}/task`)) ?? [];
  return threads.flatMap(
    (thread) => readProc(`${pid}/task/${thread}/children`).match(/\d+/g) ?? [],
  );
}

function readProc(path: string): string {
  return unlessGone(() => readFileSync(`/proc/${path}`, "utf8")) ?? "";
}

/** A process may end between being listed and being read. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
