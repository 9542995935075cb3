import { isDeepStrictEqual } from "node:util";
import type { Launch, Link } from "../../lti/launch.js";
import { handOverColumn, isSameColumn, refillColumn } from "../passback/column-change.js";
import { reviveDeliveries } from "../passback/queue-delivery.js";
import { copyAssignment } from "../questions/copy.js";
import type { Transaction } from "../runtime/db/database.js";
import type { Placement, Platform } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { readColumnTag } from "./column-tag.js";
import type { Visitor } from "./enrol.js";
import { findOriginals, firstPermitted, type TracedLink } from "./originals.js";

/** Asks the LMS about a link only if it may lead to another course. No transaction waits for that. */
export async function traceLink(
  app: Needs<"db" | "lms">,
  platform: Platform,
  { id: externalId, history: courseHistory }: Launch["course"],
  link: Link,
): Promise<TracedLink> {
  const course = { tenantId: platform.tenantId, externalId };
  const traced = { ...link, courseHistory, columnTag: undefined };
  const stored = await app.db.placement.findFirst({ where: { course, resourceLinkId: link.id } });
  if (stored && !needsAssignment(stored, link)) return traced;
  const leadsElsewhere =
    link.assignmentId === undefined
      ? courseHistory.length + link.history.length > 0
      : (await app.db.assignment.count({ where: { id: link.assignmentId, course } })) === 0;
  return leadsElsewhere
    ? { ...traced, columnTag: await readColumnTag(app, platform, link) }
    : traced;
}

/** The placement for a launched link, with its assignment if the link leads to one. */
export async function openPlacement(
  app: Needs<"jobs" | "settings" | "now">,
  tx: Transaction,
  visitor: Visitor,
  link: TracedLink,
): Promise<Placement> {
  const { tenantId, courseId } = visitor;
  const where = { courseId_resourceLinkId: { courseId, resourceLinkId: link.id } };
  const stored = await tx.placement.findUnique({ where });
  const gradebook = {
    // A column that we made ourselves may be in no launch.
    lineItemUrl: link.columnUrl ?? stored?.lineItemUrl ?? null,
    lineItemsUrl: link.columnsUrl ?? null,
    scopes: link.gradeScopes,
  };
  const details = { ...gradebook, title: link.title ?? null, kind: kindOf(link, stored) };
  if (stored && !needsAssignment(stored, link) && holds(stored, details)) return stored;

  // This locks the row, so that when a class launches at once, one launch does what follows.
  const earlier = await tx.placement.upsert({
    where,
    create: { courseId, resourceLinkId: link.id, ...details },
    update: { title: details.title, kind: details.kind },
  });
  const placement = await tx.placement.update({ where, data: gradebook });
  if (earlier.lineItemUrl && link.columnUrl && !isSameColumn(earlier.lineItemUrl, link.columnUrl)) {
    await refillColumn(app, tx, tenantId, placement.id);
  }
  if (!holds(earlier, gradebook)) {
    await reviveDeliveries(app, tx, { tenantId, placementId: placement.id }, [
      "SERVICES_OFF",
      "NO_COLUMN",
      "NOT_AUTHORIZED",
      "NOT_FOUND",
      "GRADEBOOK_UNREADABLE",
    ]);
  }
  if (!needsAssignment(placement, link)) return placement;
  const originals = await findOriginals(app, tx, visitor, link);
  const originalId = await firstPermitted(app, tx, visitor, link, originals);
  const linkedAssignmentId = link.assignmentId ?? null;
  if (originalId === undefined) {
    if (placement.assignmentId !== null) return placement;
    // With the name stored, a later launch does not replace what the instructor writes meanwhile.
    const data = { linkedAssignmentId, awaitsCopy: originals.length > 0 };
    return tx.placement.update({ where, data });
  }
  if (placement.assignmentId !== null) await handOverColumn(tx, placement.id);
  return tx.placement.update({
    where,
    data: {
      assignmentId: await takeOrCopy(app, tx, originalId, placement),
      linkedAssignmentId,
      awaitsCopy: false,
    },
  });
}

/** A link that names neither a page nor an assignment keeps the use that an instructor gave it. */
function kindOf(
  { opensCoursework, assignmentId }: Link,
  stored: Placement | null,
): Placement["kind"] {
  if (opensCoursework) return "COURSEWORK";
  return assignmentId === undefined ? (stored?.kind ?? "LINK") : "LINK";
}

function holds(placement: Placement, fields: Partial<Placement>): boolean {
  return isDeepStrictEqual({ ...placement, ...fields }, { ...placement });
}

/** An instructor may also choose new content for a link that has some. */
function needsAssignment(placement: Placement, link: Link): boolean {
  const { assignmentId, linkedAssignmentId } = placement;
  if (kindOf(link, placement) === "COURSEWORK") return false;
  return assignmentId === null || (link.assignmentId ?? linkedAssignmentId) !== linkedAssignmentId;
}

/** An assignment goes to the first link that names it in its own course. Any other gets a copy. */
async function takeOrCopy(
  app: Needs<"jobs" | "now">,
  tx: Transaction,
  id: string,
  { id: placementId, courseId }: Placement,
): Promise<string> {
  await tx.$executeRaw`SELECT FROM "Assignment" WHERE id = ${id} FOR NO KEY UPDATE`;
  const free = await tx.assignment.count({
    where: { id, courseId, OR: [{ placement: null }, { placement: { id: placementId } }] },
  });
  if (free === 0) return (await copyAssignment(app, tx, id, { courseId })).id;
  // Grades that it released while it had no link have yet to reach this column.
  await tx.submission.updateMany({ where: { assignmentId: id }, data: { countedGradeId: null } });
  await app.jobs.enqueue(tx, "settle", { assignmentId: id });
  return id;
}
