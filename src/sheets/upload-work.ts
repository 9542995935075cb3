import { createHash } from "node:crypto";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { plainTextOf, type ReadAnswer, readOutsideAnswer } from "../intake/outside-answers.js";
import { adoptMarks } from "../intake/outside-marks.js";
import { recordOutsideWork } from "../intake/outside-work.js";
import type { AssignmentWithQuestions, Question } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { lockStudents } from "../submissions/student-lock.js";
import { type Entry, layoutOf, originSchema, type Upload } from "./layout.js";
import { readUpload, type UploadRequest } from "./read-upload.js";

type App = Needs<"db" | "jobs" | "now" | "draw">;

/** A call stops after this long and says where to go on, so that no proxy ends it first. */
const TURN_MS = 10_000;
const LONGEST_NAME = 255;

const storable = (text: string) => text.slice(0, LONGEST_NAME).replace(/[\0\p{Surrogate}]/gu, "");

/** The first upload fixes the format. A later one may add what it did not know. */
async function storeLayout(
  tx: Transaction,
  { id, questions }: AssignmentWithQuestions,
  upload: Upload,
) {
  await tx.$executeRaw`SELECT FROM "Assignment" WHERE id = ${id} FOR NO KEY UPDATE`;
  const stored = await tx.assignment.findUniqueOrThrow({
    where: { id },
    include: { placement: true, submissions: { take: 1 } },
  });
  const earlier = layoutOf(stored);
  if (!earlier && (stored.placement || stored.submissions.length > 0)) {
    throw new AppError(
      "CONFLICT",
      "This assignment gets its work in another way. Make a new one for the upload.",
    );
  }
  const { format, headings, column = earlier?.column } = upload;
  const isOther = earlier?.column !== undefined && earlier.column !== column;
  if (
    earlier &&
    (isOther || String([earlier.format, earlier.headings]) !== String([format, headings]))
  ) {
    throw new AppError(
      "CONFLICT",
      "This is laid out differently from the earlier uploads. Export it as you did those.",
    );
  }
  const maxima = { ...earlier?.maxima };
  for (const [place, question] of questions.entries()) {
    const maximum = upload.maxima[place];
    if (maximum) maxima[question.id] = maximum;
  }
  const sheet = {
    format,
    headings: headings.map(storable),
    column: column && storable(column),
    maxima,
  };
  await tx.assignment.update({ where: { id }, data: { sheet } });
}

/** The same work has the same version in a worksheet and in a zip, and under another file name. */
function versionOf({ answers }: Entry): string {
  const hash = createHash("sha256");
  for (const { text, files } of answers) {
    hash.update(JSON.stringify([plainTextOf(text), files.length]));
    for (const file of files) hash.update("bytes" in file ? file.bytes : file.missing);
  }
  return hash.digest("base64url");
}

async function store(
  app: App,
  assignment: AssignmentWithQuestions,
  entry: Entry,
  options: { takesMarks: boolean; isZipped: boolean },
): Promise<"added" | "replaced" | "unchanged"> {
  const { id: assignmentId, tenantId, questions } = assignment;
  // A sheet does not say who anyone is in the LMS's launches, so each row has a person of its own.
  const externalId = `sheet ${assignmentId} ${createHash("sha256").update(entry.id).digest("hex").slice(0, 24)}`;
  const latestIn = (db: Transaction) =>
    db.submission.findFirst({
      where: { assignmentId, student: { tenantId, externalId }, attempt: { gt: 0 } },
      orderBy: { attempt: "desc" },
    });
  const hasFiles = entry.answers.some(({ files }) => files.length > 0);
  const rows = entry.rows.map((cells) => cells.map(storable));
  const origin = { version: versionOf(entry), rows, otherPoints: entry.otherPoints, hasFiles };
  const before = await latestIn(app.db);
  const held = originSchema.safeParse(before?.origin).data;
  // A worksheet alone lacks the files, so it cannot show that work with files has changed.
  const isSame = held && (held.version === origin.version || (held.hasFiles && !options.isZipped));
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
      const data = { origin: { ...held, otherPoints: entry.otherPoints } };
      await tx.submission.update({ where: { id: before.id }, data });
      if (before.gradeId === null && marks.length > 0)
        await adoptMarks(app, tx, before.id, marks, work);
      return "unchanged";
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

/** Each student's work commits alone, and the same work twice is stored once. So a call can be repeated. */
export async function uploadWork(
  app: App,
  principal: Principal,
  assignment: AssignmentWithQuestions,
  request: UploadRequest & { from: number; takesMarks: boolean },
) {
  const upload = await readUpload(request, layoutOf(assignment)?.format);
  const { entries, strays } = upload;
  const given =
    entries.find(({ skipped }) => !skipped)?.answers.length ?? assignment.questions.length;
  if (given !== assignment.questions.length) {
    throw new AppError(
      "INVALID_INPUT",
      `The assignment has ${assignment.questions.length} questions, and the upload has answers to ${given}.`,
    );
  }
  await app.db.$transaction((tx) => storeLayout(tx, assignment, upload));

  const turnEnds = performance.now() + TURN_MS;
  const counts = { added: 0, replaced: 0, unchanged: 0 };
  const from = Math.max(0, request.from);
  const skipped =
    from > 0 ? [] : strays.map((path) => ({ name: path, reason: "not named as a student's work" }));
  const options = { takesMarks: request.takesMarks, isZipped: request.archive !== undefined };
  let next = from;
  for (const entry of entries.slice(from)) {
    if (performance.now() > turnEnds) break;
    // A blank in a quiz still needs its zero, or the quiz's total could not go back.
    const reason =
      entry.skipped ??
      (isBlank(entry) && entry.otherPoints === undefined ? "no answer" : undefined);
    if (reason) skipped.push({ name: entry.name ?? entry.id, reason });
    else counts[await store(app, assignment, entry, options)]++;
    next++;
  }
  await audit(app.db, {
    ...doneBy(principal, assignment.id),
    action: "WORK_UPLOADED",
    detail: counts,
  });
  return { ...counts, skipped, total: entries.length, next: next < entries.length ? next : null };
}
