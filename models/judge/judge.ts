/** Asks a language model about one answer at a time, and tries again where that may help. */
import { setTimeout as delay } from "node:timers/promises";
import pLimit, { type LimitFunction } from "p-limit";
import type { JudgeSettings } from "../model.js";
import { lazy } from "../text/lazy.js";
import type { Briefing } from "./briefing.js";
import {
  CallFailed,
  type Completion,
  type Connection,
  judgeDown,
  type TokenCount,
} from "./connection.js";
import { type Prompt, promptFor } from "./prompt.js";
import { type Reading, readReply } from "./reply.js";
import { type CheckedSettings, checkJudgeSettings } from "./settings.js";

/** Each kind of failure is counted apart. A timeout is dear, and a refusal would only be repeated. */
const TRIES = { unreachable: 4, busy: 4, broke: 4, timeout: 2, refused: 1, unusable: 3 };
const FIRST_WAIT_MS = 250;
const MOST_DOUBLINGS = 3;
/** Waiting as a server asks is no failed try, up to this much for one answer. */
const PATIENCE_MS = 120_000;
const LONGEST_WAIT_MS = 3_600_000;
/** Of English. Most other languages have fewer, so what passes the context by this surely does. */
const CHARACTERS_PER_TOKEN = 4;
/** Shows whether the judge is down, or fails on one answer only. */
const HARMLESS_ANSWER = "I do not know.";

/** Counts what the judge costs. */
export interface Meter {
  /** Before each call. It throws to forbid it. */
  open(): Promise<void>;
  /** After each call, with null if no reply came. */
  close(tokens: TokenCount | null): Promise<void>;
}

export interface Asking {
  signal?: AbortSignal;
  meter?: Meter;
}

const tokensIn = (text: string) => Math.ceil(text.length / CHARACTERS_PER_TOKEN);

export class Judge {
  readonly settings: CheckedSettings;
  private readonly limit: LimitFunction;
  private readonly closed = new AbortController();
  private opened?: Connection;
  /** One `Retry-After` holds back every call. */
  private notBefore = 0;

  private readonly connection = lazy(async () => {
    const { url } = this.settings;
    return (this.opened =
      url === undefined
        ? (await import("./local.js")).connectToFile(this.settings)
        : (await import("./endpoint.js")).connectToEndpoint({ ...this.settings, url }));
  });

  constructor(settings: JudgeSettings) {
    this.settings = checkJudgeSettings(settings);
    this.limit = pLimit(this.settings.concurrency);
  }

  /** A reading, which may say that this answer cannot be read. It throws when the judge is down. */
  ask(briefing: Briefing, answer: string, { signal, meter }: Asking = {}): Promise<Reading> {
    const stop = AbortSignal.any([this.closed.signal, ...(signal ? [signal] : [])]);
    return this.limit(() => this.read(briefing, answer, stop, meter));
  }

  close(): void {
    this.closed.abort();
    this.opened?.close();
  }

  private async read(
    briefing: Briefing,
    answer: string,
    signal: AbortSignal,
    meter?: Meter,
  ): Promise<Reading> {
    const { marksOnly, contextTokens, key } = this.settings;
    const prompt = promptFor(briefing, answer, marksOnly);
    // Some servers would cut the prompt short without a word.
    if (tokensIn(prompt.system + prompt.user) > contextTokens) return { failure: "too-long" };

    const giveUpAt = Date.now() + PATIENCE_MS;
    let isJudgeUp = false;
    const failures: (keyof typeof TRIES)[] = [];
    const triesAfter = (failure: keyof typeof TRIES) => {
      failures.push(failure);
      return failures.filter((each) => each === failure).length;
    };
    for (;;) {
      await this.waitAsAsked(giveUpAt, signal);
      const outcome = await this.call(prompt, signal, meter);
      if (!(outcome instanceof CallFailed)) {
        const judgement = readReply(outcome, briefing, answer);
        if (key && judgement?.draft?.includes(key)) judgement.draft = null;
        if (judgement) return judgement;
        if (triesAfter("unusable") >= TRIES.unusable) return { failure: "unusable" };
      } else if (outcome.code === "too-long") {
        return { failure: "too-long" };
      } else if (outcome.retryAfterMs > 0) {
        continue;
      } else if (triesAfter(outcome.code) >= TRIES[outcome.code]) {
        if (outcome.code === "unreachable" || outcome.code === "busy") {
          throw judgeDown(outcome.message);
        }
        if (isJudgeUp) return { failure: "unusable" };
        const probe = promptFor(briefing, HARMLESS_ANSWER, true);
        const probed = await this.call(probe, signal, meter);
        if (probed instanceof CallFailed) throw judgeDown(outcome.message);
        // It may have come back just now, so the answer gets one more try.
        isJudgeUp = true;
        continue;
      }
      await delay(FIRST_WAIT_MS * 2 ** Math.min(failures.length - 1, MOST_DOUBLINGS), undefined, {
        signal,
      });
    }
  }

  private async waitAsAsked(giveUpAt: number, signal: AbortSignal): Promise<void> {
    while (Date.now() < this.notBefore) {
      if (this.notBefore > giveUpAt) {
        const until = new Date(this.notBefore).toISOString();
        throw judgeDown(`The judge is busy, and asks not to be called before ${until}.`);
      }
      await delay(this.notBefore - Date.now(), undefined, { signal });
    }
  }

  private async call(prompt: Prompt, signal: AbortSignal, meter?: Meter) {
    const connection = await this.connection();
    signal.throwIfAborted();
    await meter?.open();
    let completion: Completion | undefined;
    try {
      return (completion = await connection.complete(prompt, signal));
    } catch (error) {
      if (!(error instanceof CallFailed)) throw error;
      const wait = Math.min(error.retryAfterMs, LONGEST_WAIT_MS);
      this.notBefore = Math.max(this.notBefore, Date.now() + wait);
      return error;
    } finally {
      await meter?.close(completion ? (completion.usage ?? estimated(prompt, completion)) : null);
    }
  }
}

const estimated = ({ system, user }: Prompt, { content }: Completion): TokenCount => ({
  promptTokens: tokensIn(system + user),
  replyTokens: tokensIn(content),
});

const shared = new Map<string, Judge>();

/** Models with equal settings share one judge, and so one limit and one copy of a file's weights. */
export function sharedJudge(settings: JudgeSettings): Judge {
  const key = JSON.stringify(checkJudgeSettings(settings));
  if (!shared.has(key)) shared.set(key, new Judge(settings));
  return shared.get(key)!;
}
