// One piece of an LMS's work, from its files to a stored submission.
import { createHmac } from "node:crypto";
import type * as lms from "../../lti/coursework/coursework.js";
import { LmsError } from "../../lti/lms-error.js";
import { MAX_DOCUMENT_BYTES } from "../files/document.js";
import { adoptMarks, type OutsideMark } from "../intake/outside-marks.js";
import {
  type OutsideFile,
  plainTextOf,
  type ReadAnswer,
  readOutsideAnswer,
} from "../intake/outside-answers.js";
import { recordOutsideWork } from "../intake/outside-work.js";
import { reviveDeliveries } from "../passback/queue-delivery.js";
import type { AssignmentWithQuestions, Question } from "../questions/lookup.js";
import { keyFor } from "../runtime/lms/sealed.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { placeOf } from "./place.js";
import type { Pairing } from "./questions.js";

type App = Needs<"db" | "jobs" | "settings" | "now" | "draw">;

export interface Reading {
  assignment: AssignmentWithQuestions & { pairing: Pairing };
  activity: lms.Activity;
  takesMarks: boolean;
}

export function receiptFor(app: Needs<"settings">, work: lms.Work): string {
  return createHmac("sha256", keyFor(app, "receipts")).update(work.id).digest("base64url");
}

/** A file that a later try might fetch fails the work, which then waits. */
async function fetchFile(activity: lms.Activity, file: lms.LmsFile): Promise<OutsideFile> {
  const { name, size } = file;
  if (size > MAX_DOCUMENT_BYTES) return { name, missing: "TOO_LARGE" };
  try {
    return { name, bytes: await activity.download(file) };
  } catch (error) {
    if (!(error instanceof LmsError)) throw error;
    if (error.isTooLarge) return { name, missing: "TOO_LARGE" };
    if (error.code === "NOT_FOUND") return { name, missing: "GONE" };
    throw error;
  }
}

function markIn(
  { assignment, activity }: Reading,
  { question, mark }: lms.Answer,
  followsOther: boolean,
): OutsideMark[] {
  const paired = assignment.pairing[question];
  if (!mark || !paired) return [];
  // It may be our own mark for the work before, which crossed with this one.
  if (mark.isAutomatic && followsOther && !activity.description.marksEachAttempt) return [];
  const comment = mark.comment && plainTextOf(mark.comment);
  const scores = Object.entries(mark.criteria).map(
    ([key, { score }]) => [paired.criteria[key] ?? "", score] as const,
  );
  return [
    {
      questionId: paired.questionId,
      share: mark.share,
      itemScores: Object.fromEntries(scores),
      comment,
      isAutomatic: mark.isAutomatic,
    },
  ];
}

/** The same answers under a new id, as when a student takes work back and hands it in unchanged. */
async function isKnownAlready(
  app: App,
  { assignment }: Reading,
  studentId: string,
  work: lms.Work,
) {
  const { id: assignmentId, tenantId } = assignment;
  const latest = await app.db.submission.findFirst({
    where: { assignmentId, studentId },
    orderBy: { attempt: "desc" },
  });
  const place = latest && placeOf(latest);
  if (!latest || place?.version !== work.place.version || place.attempt !== work.place.attempt) {
    return false;
  }
  await app.db.$transaction(async (tx) => {
    await lockStudents(tx, [studentId]);
    const data = { outsideId: work.id, submittedAt: work.submittedAt };
    await tx.submission.update({ where: { id: latest.id }, data });
    const receipt = { assignmentId, digest: receiptFor(app, work) };
    await tx.receipt.createMany({ data: receipt, skipDuplicates: true });
    await reviveDeliveries(app, tx, { tenantId, submissionId: latest.id }, ["WORK_REPLACED"]);
  });
  return true;
}

/** False if it answers a question that is not here yet. The next reading then has that. */
export async function bringIn(app: App, reading: Reading, studentId: string, work: lms.Work) {
  const { assignment, activity, takesMarks } = reading;
  if (await isKnownAlready(app, reading, studentId, work)) return true;
  const given = await work.answers();
  const answers: (ReadAnswer & { question: Question })[] = [];
  for (const answer of given) {
    const question = assignment.questions.find(
      ({ id }) => id === assignment.pairing[answer.question]?.questionId,
    );
    if (!question) return false;
    const files = [];
    for (const file of answer.files) files.push(await fetchFile(activity, file));
    answers.push({ question, ...(await readOutsideAnswer({ ...answer, files })) });
  }
  await app.db.$transaction(async (tx) => {
    await lockStudents(tx, [studentId]);
    const receipt = { assignmentId: assignment.id, digest: receiptFor(app, work) };
    if ((await tx.receipt.createMany({ data: receipt, skipDuplicates: true })).count === 0) return;
    const earlier = await tx.submission.count({
      where: { assignmentId: assignment.id, studentId, attempt: { gt: 0 } },
    });
    await recordOutsideWork(app, tx, {
      ...{ assignment, studentId, answers, source: "LMS", takesMarks },
      ...{ outsideId: work.id, origin: { ...work.place }, submittedAt: work.submittedAt },
      replacesEarlier: !activity.description.marksEachAttempt,
      marks: given.flatMap((answer) => markIn(reading, answer, earlier > 0)),
    });
    if (work.dueAt === undefined) return;
    const key = { assignmentId: assignment.id, personId: studentId };
    const own = { lmsDueAt: work.dueAt, lmsNoDueDate: work.dueAt === null };
    const where = { assignmentId_personId: key };
    await tx.extension.upsert({ where, create: { ...key, ...own }, update: own });
  });
  return true;
}

/** Work that waits here may have been marked in the LMS since it came, and then needs no second mark. */
export async function adoptLaterMarks(app: App, reading: Reading, listed: lms.Work[]) {
  const assignmentId = reading.assignment.id;
  const untouched = { assignmentId, state: "WAITING", deliveries: { none: {} } } as const;
  const waiting = await app.db.submission.findMany({ where: untouched });
  const byId = new Map(listed.map((work) => [work.id, work]));
  for (const { id, studentId, outsideId, attempt } of waiting) {
    const answers = (await byId.get(outsideId ?? "")?.answers()) ?? [];
    const marks = answers.flatMap((answer) => markIn(reading, answer, attempt > 1));
    if (marks.length === 0) continue;
    await app.db.$transaction(async (tx) => {
      await lockStudents(tx, [studentId]);
      if ((await tx.submission.count({ where: { id, ...untouched } })) === 0) return;
      await adoptMarks(app, tx, id, marks, reading);
    });
  }
}
