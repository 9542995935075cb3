/** What an endpoint and a model on this machine have in common. */
import { ModelError } from "../errors.js";
import type { Prompt } from "./prompt.js";

export interface WrittenToken {
  text: string;
  /** The likeliest tokens at its place, itself among them. */
  candidates: { text: string; probability: number }[];
}

export interface TokenCount {
  promptTokens: number;
  replyTokens: number;
}

export interface Completion {
  content: string;
  /** The reply token by token, at least as far as the mark. Empty if no probabilities were given. */
  tokens: WrittenToken[];
  usage: TokenCount | null;
}

export interface Connection {
  /** One try. It throws `CallFailed`, or a `ModelError` where trying again cannot help. */
  complete(prompt: Prompt, signal: AbortSignal): Promise<Completion>;
  close(): void;
}

/**
 * - `unreachable`, `busy`: the answer was not looked at.
 * - `broke`, `timeout`: something went wrong that this answer may have caused.
 * - `refused`: the request was turned down in every form.
 */
export type Failure = "unreachable" | "busy" | "broke" | "timeout" | "refused" | "too-long";

/** Its message is ours alone, since a server's may quote the key or the answer. */
export class CallFailed extends Error {
  override readonly name = "CallFailed";

  constructor(
    readonly code: Failure,
    message: string,
    readonly retryAfterMs = 0,
  ) {
    super(message);
  }
}

export const timedOut = (milliseconds: number) =>
  new CallFailed("timeout", `The judge gave no reply in ${milliseconds / 1000} seconds.`);

export const judgeDown = (reason: string) => new ModelError("JUDGE_UNAVAILABLE", reason);
