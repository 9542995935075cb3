// Results never say who gave a score, so any that is not our own last one is taken for a person's.
import type { Cause } from "./causes.js";
import { type CellRecord, hadGrade, shows } from "./cell-record.js";
import type { Cell, Shown } from "./destination.js";
import type { Task } from "./leases.js";
import { wantedShare } from "./plan-write.js";

/** Whether the cell shows our own last grade, even if the column's maximum has changed since. */
export async function showsOurs(cell: Cell, record: CellRecord, current: Shown): Promise<boolean> {
  if (typeof record.sent !== "number") return false;
  const isOurs = (result: Shown) => shows(result, record.shown) || shows(result, record.sent);
  if (isOurs(current)) return true;
  // Canvas leaves scores as they are when an activity's points change, and Moodle may.
  if (record.maximum && isOurs({ ...current, maximum: record.maximum })) return true;
  // Moodle rescales its grades to a new maximum, and goes on reporting the old one beside them.
  const maximum = await cell.readMaximum();
  return maximum !== undefined && isOurs({ ...current, maximum });
}

/** Why the instructor must choose before a grade or a withdrawal is posted, if they must. */
export async function reasonToAsk(
  task: Task,
  cell: Cell,
  record: CellRecord,
  current: Shown | undefined,
): Promise<Cause | undefined> {
  if (!cell.canRead) {
    const isAllowed = task.overwrites || record.deliveryId === task.id;
    return isAllowed || !hadGrade(record) ? undefined : "GRADEBOOK_UNREADABLE";
  }
  const isChosen = task.overwrites && shows(current, record.edited);
  if (current?.detail !== undefined) {
    const ours = [cell.detail, record.sentDetail, record.shownDetail];
    if (!ours.includes(current.detail)) {
      if (isChosen && current.detail === record.editedDetail) return undefined;
      if (current.isExcused) return "EMPTIED_IN_LMS";
      const hasOwnScore = current.score !== null && !(await showsOurs(cell, record, current));
      return hasOwnScore ? "EDITED_IN_LMS" : "FEEDBACK_IN_LMS";
    }
  }
  if (shows(current, wantedShare(task))) return undefined;
  if (isChosen) return undefined;
  if (current && current.score !== null) {
    return (await showsOurs(cell, record, current)) ? undefined : "EDITED_IN_LMS";
  }
  // A student who has left the course has no result either, and the LMS says so when we post.
  const mayBeEmptied = current !== undefined || !cell.habits.listsEmptiedCells;
  return mayBeEmptied && hadGrade(record) ? "EMPTIED_IN_LMS" : undefined;
}
