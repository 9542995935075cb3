/** Asks the judge only for what the store lacks, and stores each reading as soon as it is made. */
import pLimit from "p-limit";
import type { ReadingKey, ReadingStore } from "../model.js";
import { briefer, type Briefing } from "./briefing.js";
import type { Asking, Judge } from "./judge.js";
import type { Reading } from "./reply.js";

/** How the `member` of its readings' keys begins. */
export const JUDGE_READING = "judge ";
/** Rises when a change to the prompt or to a reading's form makes the stored ones unfit. */
const EDITION = 1;
const KEYS_PER_CALL = 256;

/** One judge's readings under one briefing. Blank texts have none. */
export class JudgeReadings {
  private readonly briefingFor;

  constructor(
    private readonly name: string,
    briefing: Briefing,
    private readonly store: ReadingStore,
  ) {
    this.briefingFor = briefer(briefing);
  }

  /** By text, and the distinct texts that have none yet. */
  async lookUp(texts: readonly string[]) {
    const wanted = [...new Set(texts)].filter((text) => text.trim() !== "");
    const found = new Map<string, Reading>();
    for (let start = 0; start < wanted.length; start += KEYS_PER_CALL) {
      const some = wanted.slice(start, start + KEYS_PER_CALL);
      const values = await this.store.get(some.map((text) => this.keyOf(text)));
      for (const [at, value] of values.entries()) {
        if (value) found.set(some[at]!, JSON.parse(Buffer.from(value).toString()) as Reading);
      }
    }
    return { found, unread: wanted.filter((text) => !found.has(text)) };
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
      await this.store.put([{ ...this.keyOf(text), value: Buffer.from(JSON.stringify(reading)) }]);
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

  private keyOf(text: string): ReadingKey {
    const member = `${JUDGE_READING}${EDITION} ${this.name}`;
    return { text, member, inputs: this.briefingFor(text).digest };
  }
}
