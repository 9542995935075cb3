import { isDeepStrictEqual } from "node:util";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import type { Assignment } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { withLmsDueDate } from "./due-date.js";
import { type QuestionEdit, setQuestions } from "./set-questions.js";
import {
  type AssignmentSettings,
  type SettingsChanges,
  settingsColumns,
} from "./settings-input.js";

const DECIDE_RELEASE: (keyof AssignmentSettings)[] = [
  "releasePolicy",
  "confidenceThreshold",
  "holdUntilDue",
  "postsManually",
  "countedAttempt",
  "dueAt",
];

/** Work that still waits is judged by the new settings. Released grades follow only new points or weights. */
export function updateAssignment(
  app: Needs<"db" | "jobs">,
  principal: Principal,
  { id }: Assignment,
  changes: SettingsChanges & { questions?: QuestionEdit[] | null; revision?: number | null },
): Promise<Assignment> {
  return app.db.$transaction(async (tx) => {
    await tx.$queryRaw`SELECT 1 FROM "Assignment" WHERE id = ${id} FOR NO KEY UPDATE`;
    const before = await tx.assignment.findUniqueOrThrow({ where: { id } });
    checkRevision(before, changes.revision);
    const settings = settingsColumns(
      await withLmsDueDate(tx, { assignmentId: id }, changes),
      before,
    );
    if (
      !settings.anonymousMarking &&
      (await tx.activity.count({ where: { assignmentId: id, isAnonymous: true } })) > 0
    ) {
      throw new AppError(
        "INVALID_INPUT",
        "The LMS hides these students' names. They are shown here once it reveals them.",
      );
    }
    const after = await tx.assignment.update({
      where: { id },
      data: { ...settings, revision: { increment: 1 } },
    });
    if (changes.questions) await setQuestions(app, tx, principal, after, changes.questions);

    const changed = (Object.keys(settings) as (keyof AssignmentSettings)[]).filter(
      (field) => !isDeepStrictEqual(before[field], after[field]),
    );
    if (changed.length > 0) {
      const detail = Object.fromEntries(
        changed.map((field) => [field, field === "title" || after[field]]),
      );
      await audit(tx, { ...doneBy(principal, id), action: "SETTINGS_CHANGED", detail });
    }
    if (changed.includes("releasePolicy") && after.releasePolicy === "AFTER_REVIEW") {
      // Assistants' marks that are not out yet now wait for an instructor too.
      const submission = { assignmentId: id, gradeId: null };
      await tx.answer.updateMany({
        where: { submission, state: "MARKED", mark: { byAssistant: true } },
        data: { state: "WAITING" },
      });
    }
    if (changed.some((field) => DECIDE_RELEASE.includes(field)))
      await app.jobs.enqueue(tx, "settle", { assignmentId: id });
    if (changed.includes("confidenceThreshold")) {
      for (const question of await tx.question.findMany({ where: { assignmentId: id } })) {
        await app.jobs.enqueue(tx, "refresh", { questionId: question.id });
      }
    }
    return after;
  });
}

export function checkRevision({ revision }: Assignment, seen: number | null | undefined): void {
  if (seen == null || seen === revision) return;
  throw new AppError(
    "CONFLICT",
    "This assignment has been changed since you opened it, so nothing was saved.",
  );
}
