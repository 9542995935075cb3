import { audit } from "../access/audit.js";
import { deleteUnusedUploads } from "../intake/uploads.js";
import type { Needs } from "../runtime/runtime.js";
import { forgetExamples, forgetSubmissions } from "../training/forget.js";

const DAY_MS = 24 * 60 * 60 * 1000;
/** Few enough that no transaction keeps the embedded database from its other work for long. */
const BATCH = 200;

/**
 * A student's attempts at an assignment go together, once the last is old: one that went alone
 * would change which attempt counts. Work whose grade is still on its way to the LMS stays.
 */
function expiredSubmissions(app: Needs<"db">, cutoff: Date) {
  return app.db.$queryRaw<{ ids: string[] }[]>`
    SELECT array_agg(s.id) AS ids FROM "Submission" s
    LEFT JOIN "Delivery" d ON d."submissionId" = s.id AND d."nextAttemptAt" IS NOT NULL
    GROUP BY s."assignmentId", s."studentId"
    HAVING max(s."submittedAt") < ${cutoff} AND count(d.id) = 0
    ORDER BY s."assignmentId" LIMIT ${BATCH}`;
}

async function deleteExpiredWork(
  app: Needs<"db" | "jobs">,
  cutoff: Date,
  signal: AbortSignal,
): Promise<number> {
  for (let deleted = 0; ;) {
    signal.throwIfAborted();
    const ids = (await expiredSubmissions(app, cutoff)).flatMap((attempts) => attempts.ids);
    if (ids.length === 0) return deleted;
    await app.db.$transaction(async (tx) => {
      await forgetSubmissions(app, tx, ids);
      await tx.submission.deleteMany({ where: { id: { in: ids } } });
    });
    deleted += ids.length;
  }
}

/** People with no work left, and in no course that has had an assignment or an answer since. */
function deleteDormantPeople(app: Needs<"db">, cutoff: Date) {
  const recent = { gte: cutoff };
  const isRecent = {
    OR: [{ createdAt: recent }, { submissions: { some: { submittedAt: recent } } }],
  };
  return app.db.person.deleteMany({
    where: {
      createdAt: { lt: cutoff },
      sessions: { none: {} },
      submissions: { none: {} },
      drafts: { none: {} },
      textsSetAside: { none: {} },
      examples: { none: {} },
      enrolments: { none: { course: { assignments: { some: isRecent } } } },
    },
  });
}

/** Deletes what is older than the retention period, if there is one. Questions stay. */
export async function applyRetention(
  app: Needs<"db" | "jobs" | "settings" | "log" | "now">,

  signal: AbortSignal,
) {
  const { retentionDays } = app.settings;
  if (retentionDays === undefined) return;
  const cutoff = new Date(app.now().getTime() - retentionDays * DAY_MS);
  const old = { lt: cutoff };

  const submissions = await deleteExpiredWork(app, cutoff, signal);
  // Copies of students' answers that went with a question to another course.
  await app.db.$transaction((tx) =>
    forgetExamples(app, tx, { answerId: null, authorId: { not: null }, createdAt: old }),
  );
  await app.db.draft.deleteMany({ where: { savedAt: old } });
  await app.db.textSetAside.deleteMany({ where: { savedAt: old } });
  await deleteUnusedUploads(app, cutoff);
  await app.db.$executeRaw`
    DELETE FROM "GradebookCell" c WHERE NOT EXISTS (
      SELECT FROM "Delivery" d WHERE (d."placementId", d."studentId") = (c."placementId", c."studentId"))`;
  await app.db.event.deleteMany({ where: { submissionId: null, createdAt: old } });
  // An erasure must outlast every backup that holds its person.
  await app.db.auditEvent.deleteMany({
    where: { createdAt: old, action: { not: "PERSON_ERASED" } },
  });
  const { count: people } = await deleteDormantPeople(app, cutoff);
  if (submissions + people === 0) return;
  const detail = { submissions, people };
  await audit(app.db, { tenantId: null, actor: null, action: "EXPIRED_DATA_DELETED", detail });
  app.log.info(detail, "Deleted expired data");
}
