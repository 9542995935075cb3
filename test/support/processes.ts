import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { packagePath } from "../../models/package-root.js";

const BUILT_COMMAND = packagePath("dist/src/cli/main.js");

/** The built command needs no TypeScript loader, and none of the caller's own settings. */
function environment(variables: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(COMARKER_|DATABASE_URL$|NODE_OPTIONS$)/.test(name),
  );
  return { ...Object.fromEntries(inherited), ...variables };
}

/** Runs a command of the built `comarker` to its end, and gives its stdout. */
export async function runCommand(
  args: string[],
  variables: NodeJS.ProcessEnv,
  input?: string,
): Promise<string> {
  const running = promisify(execFile)(process.execPath, [BUILT_COMMAND, ...args], {
    env: environment(variables),
  });
  if (input !== undefined) running.child.stdin?.end(input);
  return (await running).stdout.trim();
}

/** A `comarker serve` or `comarker worker` of the built command, which can be started again. */
export class Service {
  /** What it has written to stderr, in all its lives. */
  readonly log: string[] = [];
  private child?: ChildProcess;

  constructor(
    readonly args: string[],
    private readonly variables: NodeJS.ProcessEnv,
  ) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  get isRunning(): boolean {
    return this.child?.exitCode === null && this.child.signalCode === null;
  }

  start(): Promise<void> {
    const child = spawn(process.execPath, [BUILT_COMMAND, ...this.args], {
      env: environment(this.variables),
      stdio: ["ignore", "ignore", "pipe"],
    });
    this.child = child;
    return new Promise((resolve, reject) => {
      createInterface({ input: child.stderr }).on("line", (line) => {
        this.log.push(line);
        if (/"msg":"(Serving|Working)/.test(line)) resolve();
      });
      child.once("close", () =>
        reject(new Error(`It did not start:\n${this.log.slice(-20).join("\n")}`)),
      );
    });
  }

  /** Sends the signal to this process alone, and gives its exit code. */
  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null | undefined> {
    if (this.child && this.isRunning) {
      this.child.kill(signal);
      await once(this.child, "exit");
    }
    return this.child?.exitCode;
  }
}
