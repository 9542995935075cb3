/** Runs a function in a child process, where it can neither stall nor crash its caller. */
import { fork, type ChildProcess } from "node:child_process";
import { ModelError, type ModelErrorCode } from "./errors.js";
import type { Progress } from "./model.js";

type Report = (progress: Progress) => void;

type Reply<Result> = { id: number } & (
  | { type: "progress"; progress: Progress }
  | { type: "result"; result: Result }
  | { type: "failure"; message: string; code?: ModelErrorCode }
);

interface Call<Result> {
  resolve: (result: Result) => void;
  reject: (error: Error) => void;
  onProgress?: Report;
}

/** The caller's side. The process starts on demand, and holds its parent open only while busy. */
export class Subprocess<Request, Result> {
  private child?: ChildProcess;
  private readonly calls = new Map<number, Call<Result>>();
  private lastId = 0;

  constructor(private readonly script: URL) {}

  call(request: Request, onProgress?: Report): Promise<Result> {
    const child = (this.child ??= this.start());
    const id = ++this.lastId;
    child.ref();
    child.channel?.ref();
    return new Promise((resolve, reject) => {
      this.calls.set(id, { resolve, reject, onProgress });
      child.send({ id, request });
    });
  }

  /** Ends the process. Calls that are under way fail with `reason`. */
  stop(reason = new Error("The process was stopped.")): void {
    this.child?.kill("SIGKILL");
    this.child = undefined;
    for (const call of this.calls.values()) call.reject(reason);
    this.calls.clear();
  }

  private start(): ChildProcess {
    const child = fork(this.script, {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
      // Only the uncompiled source needs its parent's loader. Other flags would break the child.
      execArgv: import.meta.url.endsWith(".ts") ? process.execArgv : [],
    });
    const fail = (error: Error) => {
      if (this.child === child) this.stop(error);
    };
    child.on("message", (reply: Reply<Result>) => this.receive(reply));
    child.on("error", fail);
    child.on("exit", (code, signal) =>
      fail(new Error(`A child process ended unexpectedly (${String(signal ?? code)}).`)),
    );
    return child;
  }

  private receive(reply: Reply<Result>): void {
    const call = this.calls.get(reply.id);
    if (!call) return;
    if (reply.type === "progress") return call.onProgress?.(reply.progress);

    this.calls.delete(reply.id);
    if (this.calls.size === 0) {
      this.child?.unref();
      this.child?.channel?.unref();
    }
    if (reply.type === "result") call.resolve(reply.result);
    else if (reply.code) call.reject(new ModelError(reply.code, reply.message));
    else call.reject(new Error(reply.message));
  }
}

/** The child's side: answers calls until the parent goes. */
export function serve(handle: (request: never, onProgress: Report) => Promise<unknown>): void {
  const send = (reply: Reply<unknown>) => process.send?.(reply, undefined, {}, exitOnError);
  const exitOnError = (error: Error | null) => {
    if (error) process.exit();
  };
  process.on("disconnect", () => process.exit());
  process.on("message", ({ id, request }: { id: number; request: never }) => {
    handle(request, (progress) => send({ id, type: "progress", progress })).then(
      (result) => send({ id, type: "result", result }),
      (error: unknown) =>
        send({
          id,
          type: "failure",
          message: error instanceof Error ? error.message : String(error),
          code: error instanceof ModelError ? error.code : undefined,
        }),
    );
  });
}
