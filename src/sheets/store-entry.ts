// Stores one entry of an upload, or brings what goes back for it up to date.
import { createHash } from "node:crypto";
import { plainTextOf, type ReadAnswer, readOutsideAnswer } from "../intake/outside-answers.js";
import { adoptMarks } from "../intake/outside-marks.js";
import { recordOutsideWork } from "../intake/outside-work.js";
import type { AssignmentWithQuestions, Question } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { type Entry, type Origin, originSchema, rounded, storable } from "./layout.js";

type App = Needs<"db" | "jobs" | "now" | "draw">;
type Outcome = "added" | "replaced" | "unchanged" | { reason: string };

/** The same work has the same version in a worksheet and in a zip, and under another file name. */
function versionOf({ answers }: Entry): string {
  const hash = createHash("sha256");
  for (const { text, files } of answers) {
    hash.update(JSON.stringify([plainTextOf(text), files.length]));
    for (const file of files) hash.update("bytes" in file ? file.bytes : file.missing);
  }
  return hash.digest("base64url");
}

export async function storeEntry(
  app: App,
  assignment: AssignmentWithQuestions,
  entry: Entry,
  options: { takesMarks: boolean; isZipped: boolean; hasSheet: boolean },
): Promise<Outcome> {
  const { id: assignmentId, tenantId, questions } = assignment;
  // A sheet does not say who anyone is in the LMS's launches, so each row has a person of its own.
  const externalId = `sheet ${assignmentId} ${createHash("sha256").update(entry.id).digest("hex").slice(0, 24)}`;
  const latestIn = (db: Transaction) =>
    db.submission.findFirst({
      where: { assignmentId, student: { tenantId, externalId }, attempt: { gt: 0 } },
      orderBy: { attempt: "desc" },
      include: { answers: { select: { markId: true } } },
    });
  const hasFiles = entry.answers.some(({ files }) => files.length > 0);
  const before = await latestIn(app.db);
  const held = originSchema.safeParse(before?.origin).data;
  const version = versionOf(entry);
  // A worksheet alone lacks the files, so it cannot show that work with files has changed.
  const isSame = held && (held.version === version || (held.hasFiles && !options.isZipped));
  // A blank in a quiz still needs its zero, or the quiz's total could not go back.
  const isEmpty = !isSame && isBlank(entry) && entry.otherPoints === undefined;
  const reason = entry.skipped ?? (isEmpty ? "no answer" : undefined);
  if (reason) {
    // The grade for earlier work must not replace an excusal, or whatever else is there now.
    if (before && held) {
      const data = { origin: { ...held, rows: [] } };
      await app.db.submission.update({ where: { id: before.id }, data });
    }
    return { reason };
  }

  // A zip alone does not say who is excused, so the last sheet's word stands.
  const isExcluded = !options.hasSheet && held?.rows.length === 0 && entry.lmsUserId !== undefined;
  if (isExcluded) return { reason: "as in the last gradebook (add a new export to change that)" };
  const shown = (entry.grades ?? []).map(rounded);
  const isGradedThere = held && shown.some((grade) => !held.knownGrades.includes(grade));
  const origin: Origin = {
    ...(isSame ? held : { version, hasFiles, adjustment: entry.adjustment }),
    rows: entry.rows.map((cells) => cells.map(storable)),
    otherPoints: entry.otherPoints,
    knownGrades: [...new Set([...(held?.knownGrades ?? []), ...shown])],
  };
  if (before && isGradedThere) {
    origin.outdatedMarks = before.answers.flatMap(({ markId }) => markId ?? []);
  }
  const answers: (ReadAnswer & { question: Question })[] = [];
  for (const [place, question] of isSame ? [] : questions.entries()) {
    const given = entry.answers[place];
    if (given) answers.push({ question, ...(await readOutsideAnswer(given)) });
  }
  const marks = questions.flatMap(({ id: questionId }, place) => {
    const mark = entry.answers[place]?.mark;
    return mark && (mark.isCurrent ?? (!before || (isSame && before.attempt === 1)))
      ? { questionId, ...mark }
      : [];
  });

  const work = { assignment, answers, origin, marks, takesMarks: options.takesMarks };
  return app.db.$transaction(async (tx) => {
    const named = { name: entry.name && storable(entry.name), lmsUserId: entry.lmsUserId };
    const { id: studentId } = await tx.person.upsert({
      where: { tenantId_externalId: { tenantId, externalId } },
      create: { tenantId, externalId, ...named },
      update: { externalId },
    });
    await lockStudents(tx, [studentId]);
    // The same upload may be under way in another tab.
    if ((await latestIn(tx))?.id !== before?.id) return "unchanged";
    if (before && isSame) {
      await tx.submission.update({ where: { id: before.id }, data: { origin } });
      if (before.gradeId === null && marks.length > 0)
        await adoptMarks(app, tx, before.id, marks, work);
      return isGradedThere && before.gradeId !== null
        ? { reason: "given another grade there, which stays unless you mark it here again" }
        : "unchanged";
    }
    await recordOutsideWork(app, tx, {
      ...{ ...work, studentId, source: "FILE", outsideId: null, replacesEarlier: true },
      submittedAt: entry.submittedAt ?? app.now(),
    });
    return before ? "replaced" : "added";
  });
}

function isBlank({ answers }: Entry): boolean {
  return answers.every(
    ({ text, files, isOtherMedium }) => !text.text.trim() && files.length === 0 && !isOtherMedium,
  );
}
