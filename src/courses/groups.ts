import type { Belonging, LmsGroup } from "../../lti/groups.js";
import type { Transaction } from "../runtime/db/database.js";
import type { GroupKind } from "../runtime/db/generated/client.js";

/**
 * Stores the sections and groups of one person or of a whole class, who are already enrolled.
 * What the LMS did not say of someone stays as it was, so a link that lacks the variables lifts no limit.
 */
export async function setGroups(
  tx: Transaction,
  courseId: string,
  people: (Belonging & { personId: string })[],
): Promise<void> {
  for (const limitedByLms of [true, false]) {
    const personIds = people.flatMap(({ personId, limitedToSections }) =>
      limitedToSections === limitedByLms ? personId : [],
    );
    if (personIds.length === 0) continue;
    await tx.enrolment.updateMany({
      where: { courseId, personId: { in: personIds }, limitedByLms: !limitedByLms },
      data: { limitedByLms },
    });
  }
  for (const [kind, field] of [
    ["SECTION", "sections"],
    ["GROUP", "groups"],
  ] as const) {
    const told = people.flatMap(({ personId, [field]: groups }) =>
      groups ? { personId, groups } : [],
    );
    if (told.length === 0) continue;
    const named = told.flatMap(({ groups }) => groups);
    const idOf = await recordGroups(tx, { courseId, kind }, named);
    const members = told.flatMap(({ personId, groups }) =>
      groups.map(({ externalId }) => ({ personId, groupId: idOf.get(externalId) })),
    );
    await tx.$executeRaw`
      WITH listed AS (
        SELECT * FROM jsonb_to_recordset(${JSON.stringify(members)}::jsonb) AS member("groupId" text, "personId" text)
      ), gone AS (
        DELETE FROM "GroupMember" m USING "Group" g
        WHERE g.id = m."groupId" AND g."courseId" = ${courseId} AND g.kind = ${kind}::"GroupKind"
          AND m."personId" = ANY(${told.map(({ personId }) => personId)})
          AND (m."groupId", m."personId") NOT IN (SELECT * FROM listed)
      )
      INSERT INTO "GroupMember" ("groupId", "personId") SELECT * FROM listed ON CONFLICT DO NOTHING`;
  }
}

/** Gives our id for each of the LMS's. It writes only what is new, since a whole class launches at once. */
async function recordGroups(
  tx: Transaction,
  within: { courseId: string; kind: GroupKind },
  groups: LmsGroup[],
): Promise<Map<string, string>> {
  if (groups.length === 0) return new Map();
  const names = new Map(
    groups.flatMap(({ externalId, name }) => (name ? [[externalId, name]] : [])),
  );
  // In one order, so that two launches cannot wait for each other.
  const externalIds = [...new Set(groups.map(({ externalId }) => externalId))].sort();
  const stored = await tx.group.findMany({ where: { ...within, externalId: { in: externalIds } } });
  const known = new Map(stored.map((group) => [group.externalId, group]));
  const idOf = new Map<string, string>();
  for (const externalId of externalIds) {
    const [group, name] = [known.get(externalId), names.get(externalId)];
    const naming = name ? { name, namedByLms: true } : {};
    const { id } =
      group && (!name || (group.namedByLms && group.name === name))
        ? group
        : await tx.group.upsert({
            where: { courseId_kind_externalId: { ...within, externalId } },
            create: { ...within, externalId, ...naming },
            // With an empty update, Prisma would read and then insert, and two launches could clash.
            update: { externalId, ...naming },
          });
    idOf.set(externalId, id);
  }
  return idOf;
}
