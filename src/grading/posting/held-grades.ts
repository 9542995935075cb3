import type { Principal } from "../../access/principal.js";
import { gradesInSight } from "../../access/sight.js";
import type { Assignment, Grade } from "../../runtime/db/generated/client.js";
import type { Needs } from "../../runtime/runtime.js";
import { draftsOf } from "../../submissions/unposted.js";
import { gradeDue } from "../grade-parts.js";
import { WITH_WORK } from "../settle.js";

const PAGE = 200;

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

export async function draftDistribution(
  app: Needs<"db" | "now">,
  principal: Principal,
  assignment: Assignment,
): Promise<{ points: number; count: number }[]> {
  const drafts = await app.db.submission.findMany({
    where: { assignmentId: assignment.id, ...draftsOf(assignment), ...gradesInSight(principal) },
    select: { id: true },
  });
  const counts = new Map<number, number>();
  for (let start = 0; start < drafts.length; start += PAGE) {
    const ids = drafts.slice(start, start + PAGE).map(({ id }) => id);
    for (const { points } of await heldGrades(app, ids))
      counts.set(points, (counts.get(points) ?? 0) + 1);
  }
  return [...counts]
    .map(([points, count]) => ({ points, count }))
    .sort((a, b) => a.points - b.points);
}
