/** A judge on this machine. It has a process of its own, which gives its memory back when idle. */
import { ModelError } from "../errors.js";
import { Subprocess } from "../subprocess.js";
import { CallFailed, type Completion, type Connection, timedOut } from "./connection.js";
import type { LocalRequest } from "./local-process.js";
import type { CheckedSettings } from "./settings.js";

const IDLE_MS = 15 * 60_000;

export function connectToFile(settings: CheckedSettings): Connection {
  const { model: path, threads, contextTokens, timeoutMs } = settings;
  const child = new Subprocess<LocalRequest, Completion>(
    new URL("./local-process.js", import.meta.url),
    { errors: [CallFailed] },
  );
  let idle: NodeJS.Timeout | undefined;
  return {
    async complete(prompt, signal) {
      clearTimeout(idle);
      const stop = () => child.stop(timedOut(timeoutMs));
      const deadline = setTimeout(stop, timeoutMs);
      signal.addEventListener("abort", stop);
      try {
        return await child.call({ path, threads, contextTokens, prompt });
      } catch (error) {
        signal.throwIfAborted();
        if (error instanceof CallFailed) throw error;
        child.stop();
        if (error instanceof ModelError) throw error;
        throw new CallFailed("broke", "The judge's process failed. Check the machine's memory.");
      } finally {
        clearTimeout(deadline);
        signal.removeEventListener("abort", stop);
        idle = setTimeout(() => child.stop(), IDLE_MS).unref();
      }
    },
    close: () => child.stop(),
  };
}
