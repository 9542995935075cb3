import type { Briefing } from "../../models/judge/briefing.js";
import { Judge } from "../../models/judge/judge.js";
import { JudgeReadings } from "../../models/judge/readings.js";
import { judgeName } from "../../models/judge/settings.js";
import type { JudgeSettings } from "../../models/model.js";
import type { Database } from "../runtime/db/database.js";
import { type Account, type JudgeCaps, meterFor } from "./judge-usage.js";
import { readingStore, type StoredText, type Texts } from "./readings.js";

/** Enough to keep every call busy, and few enough that questions take turns. */
const TURNS_OF_EACH_CALL = 4;

/** The judge, as one course may use it. */
export interface CourseJudge {
  name: string;
  textsPerTurn: number;
  /** Those of the texts that it has yet to read under this briefing. */
  unread<Text extends StoredText>(
    briefing: Briefing,
    texts: { questionId: string; texts: readonly Text[] },
  ): Promise<Text[]>;
  read(briefing: Briefing, texts: Texts, signal?: AbortSignal): Promise<void>;
}

/**
 * The one place from which a server calls the judge. Scoring processes only look up what was read
 * here, so none of them ever waits for it.
 */
export class JudgeDesk {
  readonly name: string;
  private readonly judge: Judge;

  constructor(
    private readonly db: Database,
    settings: JudgeSettings,
    readonly caps: JudgeCaps,
  ) {
    this.name = judgeName(settings);
    this.judge = new Judge(settings);
  }

  /** `beforeCall` throws to keep a text from being sent. */
  chargedTo(account: Account, beforeCall: () => Promise<void>): CourseJudge {
    const readings = (briefing: Briefing, texts: Texts) =>
      new JudgeReadings(this.name, briefing, readingStore(this.db, texts), this.judge.settings);
    const plain = ({ texts }: Texts) => texts.map(({ text }) => text);
    return {
      name: this.name,
      textsPerTurn: this.judge.settings.concurrency * TURNS_OF_EACH_CALL,
      async unread<Text extends StoredText>(
        briefing: Briefing,
        given: { questionId: string; texts: readonly Text[] },
      ) {
        const unread = new Set((await readings(briefing, given).lookUp(plain(given))).unread);
        return given.texts.filter(({ text }) => unread.has(text));
      },
      read: async (briefing, texts, signal) => {
        const counting = meterFor(this.db, account, this.caps, new Date());
        const meter = { ...counting, open: () => beforeCall().then(() => counting.open()) };
        await readings(briefing, texts).read(this.judge, plain(texts), { signal, meter });
      },
    };
  }

  close(): void {
    this.judge.close();
  }
}
