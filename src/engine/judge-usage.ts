// Counts the judge's calls and tokens for each course, and holds it to the operator's cap.
import { ModelError } from "../../models/errors.js";
import type { Meter } from "../../models/judge/judge.js";
import type { Database } from "../runtime/db/database.js";

/** Who pays. A tenant's assignments that are in no course share one account. */
export interface Account {
  tenantId: string;
  courseId: string | null;
}

/** For each account, in a calendar month. */
export interface JudgeCaps {
  calls?: number;
  tokens?: number;
}

/** In UTC, as `2027-01`. */
export const monthOf = (time: Date) => time.toISOString().slice(0, 7);

export const usageKey = ({ tenantId, courseId }: Account, time: Date) => ({
  tenantId,
  courseId: courseId ?? "",
  month: monthOf(time),
});

export function meterFor(db: Database, account: Account, caps: JudgeCaps, time: Date): Meter {
  const { tenantId, courseId, month } = usageKey(account, time);
  const { calls = Number.MAX_SAFE_INTEGER, tokens = Number.MAX_SAFE_INTEGER } = caps;
  return {
    // The call is counted before it is made, so that workers together cannot pass the cap.
    async open() {
      const counted = await db.$executeRaw`
        INSERT INTO "JudgeUsage" AS u ("tenantId", "courseId", month, calls)
        VALUES (${tenantId}, ${courseId}, ${month}, 1)
        ON CONFLICT ("tenantId", "courseId", month) DO UPDATE SET calls = u.calls + 1
        WHERE u.calls < ${calls}::bigint AND u."promptTokens" + u."replyTokens" < ${tokens}::bigint`;
      if (counted > 0) return;
      throw new ModelError(
        "JUDGE_CAP_REACHED",
        "This course has used its share of the judge for this month. Ask the operator to raise the cap.",
      );
    },
    // A call that got no reply is given back, or an outage would use the cap up.
    async close(used) {
      await db.judgeUsage.updateMany({
        where: { tenantId, courseId, month },
        data: used
          ? {
              promptTokens: { increment: used.promptTokens },
              replyTokens: { increment: used.replyTokens },
            }
          : { calls: { decrement: 1 } },
      });
    },
  };
}
