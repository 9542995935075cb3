import pLimit from "p-limit";
import { ModelError } from "../../models/errors.js";
import { Subprocess } from "../../models/subprocess.js";
import { AppError } from "../runtime/errors.js";
import type { Callbacks, Replies, Request } from "./protocol.js";
import { IDLE_MS, runSharedNetwork } from "./shared-networks.js";

export type Call = <Sent extends Request>(
  request: Sent,
  callbacks?: Callbacks,
) => Promise<Replies[Sent["type"]]>;

/** One scoring process, given one task at a time, so that a crash fails only its own task. */
export class Lane {
  private readonly process = new Subprocess<Request, unknown, Callbacks>(
    new URL("./scoring-process.js", import.meta.url),
  );
  private readonly turn = pLimit(1);
  private timer?: NodeJS.Timeout;
  private closedBy?: Error;

  constructor(private readonly timeLimitMs: number) {}

  run<T>(task: (call: Call) => Promise<T>): Promise<T> {
    return this.turn(async () => {
      this.stopIn(this.timeLimitMs);
      try {
        return await task(this.call);
      } finally {
        this.stopIn(IDLE_MS);
      }
    });
  }

  /** Fails the task under way, and every later one, with `reason`. */
  close(reason: Error): void {
    this.closedBy = reason;
    clearTimeout(this.timer);
    this.process.stop(reason);
  }

  private stopIn(milliseconds: number): void {
    clearTimeout(this.timer);
    const stop = () => this.process.stop(new Error("The scoring process ran out of time."));
    this.timer = setTimeout(stop, milliseconds).unref();
  }

  private readonly call: Call = async (request, { get, put, onProgress, hasWorked } = {}) => {
    if (this.closedBy) throw this.closedBy;
    // A lost database says nothing against the text, so its error must not pass for a crash.
    const failures: unknown[] = [];
    const note = (error: unknown) => {
      failures.push(error);
      throw error;
    };
    try {
      return (await this.process.call(request, {
        onProgress,
        runNetwork: runSharedNetwork,
        hasWorked: hasWorked && ((name) => hasWorked(name).catch(note)),
        get: get && ((keys) => get(keys).catch(note)),
        put: put && ((readings) => put(readings).catch(note)),
      })) as Replies[(typeof request)["type"]];
    } catch (cause) {
      if (failures.length > 0) throw failures[0];
      if (cause instanceof ModelError || cause === this.closedBy) throw cause;
      throw new AppError("SCORING_FAILED", "The scorer stopped unexpectedly. Try again.", {
        cause,
        retryable: true,
      });
    }
  };
}
