import type { Grade } from "../../runtime/db/generated/client.js";
import type { Needs } from "../../runtime/runtime.js";
import { gradeDue } from "../grade-parts.js";
import { WITH_WORK } from "../settle.js";

/** The grades that those of the submissions which are held would get now. None of them is stored. */
export async function heldGrades(app: Needs<"db" | "now">, ids: string[]): Promise<Grade[]> {
  const held = await app.db.submission.findMany({
    where: { id: { in: ids }, state: "HELD" },
    include: WITH_WORK,
  });
  // The answers are read by a later statement, and a mark may have been undone in between.
  const whole = held.filter(({ answers }) => answers.every((each) => each.mark ?? each.prediction));
  return whole.map((work) => ({
    id: `held-${work.id}`,
    submissionId: work.id,
    ...gradeDue(work.assignment.questions, work, work.answers),
    releasedBy: null,
    releasedAt: app.now(),
    withdrawnAt: null,
  }));
}
