// Keeps what slow members made of each text, so that no refit, restart or other worker repeats it.
import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import { JUDGE_READING } from "../../models/judge/readings.js";
import type { ReadingKey, ReadingStore } from "../../models/model.js";
import type { Database } from "../runtime/db/database.js";

/** A text, with the row that holds it if any does. */
export interface StoredText {
  text: string;
  answerId?: string;
  exampleId?: string;
}

export interface Texts {
  questionId: string;
  texts: readonly StoredText[];
}

const keyOf = ({ text, member, inputs }: ReadingKey) =>
  createHash("sha256")
    .update(JSON.stringify([text, member, inputs]))
    .digest("base64url");

/** By question and key, what the judge made of texts that no row holds. Scoring comes back for it. */
const passing = new LRUCache<string, Uint8Array>({
  maxSize: 32 * 2 ** 20,
  sizeCalculation: (value, name) => value.byteLength + name.length,
  ttl: 24 * 60 * 60_000,
});

/**
 * The store for one piece of work on `texts`. A reading is deleted with the row that holds its
 * text, so erasing a person erases theirs. That of a text which no row holds is not kept. Any
 * other text that a member reads is the question's own, such as a reference answer.
 */
export function readingStore(db: Database, { questionId, texts }: Texts): ReadingStore {
  const holders = new Map(texts.map((each) => [each.text, each]));
  return {
    async get(wanted) {
      const keys = wanted.map(keyOf);
      const rows = await db.$queryRaw<{ key: string; value: Uint8Array }[]>`
        SELECT key, value FROM "Reading" WHERE "questionId" = ${questionId} AND key = ANY(${keys})`;
      const values = new Map(rows.map(({ key, value }) => [key, value]));
      return keys.map((key) => values.get(key) ?? passing.get(questionId + key));
    },

    async put(readings) {
      const rows = readings.flatMap((reading) => {
        const holder = holders.get(reading.text);
        const { answerId, exampleId } = holder ?? {};
        if (holder && !answerId && !exampleId) {
          const isJudges = reading.member.startsWith(JUDGE_READING);
          if (isJudges) passing.set(questionId + keyOf(reading), reading.value);
          return [];
        }
        const value = Buffer.from(reading.value).toString("base64");
        return [{ key: keyOf(reading), answerId, exampleId, value }];
      });
      if (rows.length === 0) return;
      // A row that was erased while its text was being read is passed over. Keys go in order, so
      // that two workers with the same texts cannot wait for each other.
      await db.$executeRaw`
        INSERT INTO "Reading" ("questionId", key, "answerId", "exampleId", value)
        SELECT q.id, r.key, r."answerId", r."exampleId", decode(r.value, 'base64')
        FROM "Question" q, json_to_recordset(${JSON.stringify(rows)}::json)
          AS r(key text, "answerId" text, "exampleId" text, value text)
        WHERE q.id = ${questionId}
          AND (r."answerId" IS NULL
            OR EXISTS (SELECT FROM "Answer" WHERE id = r."answerId" FOR KEY SHARE SKIP LOCKED))
          AND (r."exampleId" IS NULL
            OR EXISTS (SELECT FROM "Example" WHERE id = r."exampleId" FOR KEY SHARE SKIP LOCKED))
        ORDER BY r.key ON CONFLICT DO NOTHING`;
    },
  };
}
