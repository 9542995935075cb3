/** Asks the judge only for what the store lacks, and stores each reading as soon as it is made. */
import pLimit from "p-limit";
import type { ReadingKey, ReadingStore } from "../model.js";
import { briefer, type Briefing } from "./briefing.js";
import type { Asking, Judge } from "./judge.js";
import type { Reading } from "./reply.js";
import type { CheckedSettings } from "./settings.js";

/** How the `member` of its readings' keys begins. */
export const JUDGE_READING = "judge ";
/** Rises when a change to the prompt or to a reading's form makes the stored ones unfit. */
const EDITION = 1;
const KEYS_PER_CALL = 256;

/** The settings by which an operator can let the judge read what it could not. */
type Limits = Partial<Pick<CheckedSettings, "contextTokens" | "timeoutMs" | "marksOnly">>;

/** One judge's readings under one briefing. Blank texts have none. */
export class JudgeReadings {
  private readonly briefingFor;

  constructor(
    private readonly name: string,
    briefing: Briefing,
    private readonly store: ReadingStore,
    private readonly limits: Limits = {},
  ) {
    this.briefingFor = briefer(briefing);
  }

  /** By text, and the distinct texts that have none yet. */
  async lookUp(texts: readonly string[]) {
    const wanted = [...new Set(texts)].filter((text) => text.trim() !== "");
    const found = new Map<string, Reading>();
    const unread = () => wanted.filter((text) => !found.has(text));
    for (const isFailure of [false, true]) {
      const sought = unread();
      for (let start = 0; start < sought.length; start += KEYS_PER_CALL) {
        const some = sought.slice(start, start + KEYS_PER_CALL);
        const values = await this.store.get(some.map((text) => this.keyOf(text, isFailure)));
        for (const [at, value] of values.entries()) {
          if (value) found.set(some[at]!, JSON.parse(Buffer.from(value).toString()) as Reading);
        }
      }
    }
    return { found, unread: unread() };
  }

  /** After a failure no call is begun, and those under way are finished, since they are paid for. */
  async read(
    judge: Judge,
    texts: readonly string[],
    { onRead, ...asking }: Asking & { onRead?: (done: number, total: number) => void } = {},
  ): Promise<Map<string, Reading>> {
    const { found, unread } = await this.lookUp(texts);
    const total = found.size + unread.length;
    const failures: unknown[] = [];
    const readOne = async (text: string) => {
      if (failures.length > 0) return;
      const reading = await judge.ask(this.briefingFor(text), text, asking);
      const key = this.keyOf(text, "failure" in reading);
      await this.store.put([{ ...key, value: Buffer.from(JSON.stringify(reading)) }]);
      found.set(text, reading);
      onRead?.(found.size, total);
    };
    if (unread.length > 0) onRead?.(found.size, total);
    // Callers take turns at the judge, since none has more waiting than it can run.
    const turn = pLimit(judge.settings.concurrency);
    await Promise.all(
      unread.map((text) =>
        turn(() => readOne(text).catch((error: unknown) => failures.push(error))),
      ),
    );
    if (failures.length > 0) throw failures[0];
    return found;
  }

  /** A failure stands only under the limits that it happened with. */
  private keyOf(text: string, isFailure: boolean): ReadingKey {
    const member = `${JUDGE_READING}${EDITION} ${this.name}`;
    const { contextTokens, timeoutMs, marksOnly } = this.limits;
    const under = isFailure ? [contextTokens, timeoutMs, marksOnly] : [];
    return { text, member, inputs: [this.briefingFor(text).digest, ...under].join(" ") };
  }
}
