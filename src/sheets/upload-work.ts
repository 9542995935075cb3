import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import type { AssignmentWithQuestions } from "../questions/lookup.js";
import type { Transaction } from "../runtime/db/database.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { layoutOf, storable, type Upload } from "./layout.js";
import { readUpload, type UploadRequest } from "./read-upload.js";
import { storeEntry } from "./store-entry.js";

type App = Needs<"db" | "jobs" | "now" | "draw">;

/** A call stops after this long and says where to go on, so that no proxy ends it first. */
const TURN_MS = 10_000;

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
  const options = {
    takesMarks: request.takesMarks,
    isZipped: request.archive !== undefined,
    hasSheet: request.sheet !== undefined,
  };
  let next = from;
  for (const entry of entries.slice(from)) {
    if (performance.now() > turnEnds) break;
    const outcome = await storeEntry(app, assignment, entry, options);
    if (typeof outcome === "string") counts[outcome]++;
    else skipped.push({ name: entry.name ?? entry.id, ...outcome });
    next++;
  }
  await audit(app.db, {
    ...doneBy(principal, assignment.id),
    action: "WORK_UPLOADED",
    detail: counts,
  });
  return { ...counts, skipped, total: entries.length, next: next < entries.length ? next : null };
}
