// One grade may fill several of an LMS's scores: one for each question, or for each member of a group.
// Each is updated as a cell is, with a record of its own, so a teacher's mark on one holds up no other.
import { LmsError } from "../../lti/lms-error.js";
import type { Needs } from "../runtime/runtime.js";
import { type CellRecord, cellRecordSchema, shareOf, type StoredRecord } from "./cell-record.js";
import { CellUpdate, type Outcome } from "./cell-update.js";
import type { Part } from "./destination.js";
import type { Task } from "./leases.js";

/** Why a part is left alone, without asking the LMS. */
function reasonToSkip(task: Task, part: Part, record: CellRecord): Outcome | undefined {
  const isUntouched = record.sent === undefined && record.unconfirmed === undefined;
  const holdsLaterWork = record.attempt > task.attempt;
  if (task.kind === "WITHDRAWAL") {
    return isUntouched || holdsLaterWork ? { state: "DELIVERED" } : undefined;
  }
  if (holdsLaterWork) return { state: "SKIPPED", cause: "WORK_REPLACED" };
  return part.isLmsMark && isUntouched ? { state: "SKIPPED", cause: "MARKED_IN_LMS" } : undefined;
}

export async function updateParts(
  app: Needs<"db" | "settings" | "now">,
  task: Task,
  parts: Part[],
  whole: { record: StoredRecord },
): Promise<Outcome> {
  const done: { part: Part; outcome: Outcome }[] = [];
  let refusal: LmsError | undefined;
  for (const part of parts) {
    const within = (record: CellRecord) => ({
      ...whole.record,
      parts: { ...whole.record.parts, [part.key]: record },
    });
    const known = { record: whole.record.parts?.[part.key] ?? cellRecordSchema.parse({}), within };
    try {
      const own = { ...task, ...part.sends };
      const outcome =
        reasonToSkip(task, part, known.record) ??
        (await new CellUpdate(app, own, part.open(known.record), known).run());
      if (outcome.state === "PENDING") return outcome;
      done.push({ part, outcome });
    } catch (error) {
      // After a write whose fate is unknown, the LMS may still be at work on this student.
      if (!(error instanceof LmsError) || known.record.unconfirmed) throw error;
      refusal ??= error;
    } finally {
      whole.record = within(known.record);
    }
  }
  if (refusal) throw refusal;
  return together(done);
}

function together(done: { part: Part; outcome: Outcome }[]): Outcome {
  const outcomes = done.map(({ outcome }) => outcome);
  const first = (state: Outcome["state"]) => outcomes.find((outcome) => outcome.state === state);
  const conflict = first("CONFLICT");
  if (conflict?.state !== "CONFLICT") {
    const nothing = { state: "SKIPPED", cause: "WORK_REPLACED" } as const;
    return first("FAILED") ?? first("DELIVERED") ?? outcomes[0] ?? nothing;
  }
  if (new Set(done.map(({ part }) => part.questionId)).size === 1) return conflict;
  // What the LMS now holds in all: the teacher's marks where they differ, and ours elsewhere.
  const held = done.map(({ part: { sends }, outcome }) => {
    const share = outcome.state === "CONFLICT" ? shareOf(outcome.result) : undefined;
    return share === undefined ? sends.points : share && share * sends.maxPoints;
  });
  const maximum = done.reduce((sum, { part }) => sum + part.sends.maxPoints, 0);
  const score = held.includes(null) ? null : held.reduce((sum, each) => (sum ?? 0) + (each ?? 0));
  return { ...conflict, result: conflict.result && { ...conflict.result, score, maximum } };
}
