import { audit } from "../access/audit.js";
import { picturesUsed } from "../pictures/uses.js";
import type { Person } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { modelsHolding } from "../training/forget.js";
import { idsOf, keysOf, knownBy, possibleKeysOf, requireSubject, writtenBy } from "./people.js";

const inOrder = { orderBy: { id: "asc" } } as const;
const asked = { select: { text: true } } as const;
const scaled = { select: { number: true, text: true, scaleMin: true, scaleMax: true } } as const;
const scored = { ...inOrder, include: { version: scaled } } as const;
const readings = { select: { key: true } } as const;
const withAssignmentTitle = { assignment: { select: { title: true } } } as const;

/**
 * Everything that is stored about one person, and nothing of anyone else's work. It includes
 * predictions and grades that a student has not been shown, so it is for the operator to hand over.
 */
export async function exportPerson(app: Needs<"db" | "now">, id: string) {
  const { tenantId, person, keys } = await requireSubject(app, id);
  const imported = writtenBy(person ? await unsharedKeys(app, person) : keys);
  const record = {
    exportedAt: app.now(),
    ...(person && (await accountOf(app, person))),
    trainingExamples: await app.db.example.findMany({
      where: { OR: [{ authorId: id }, imported] },
      ...inOrder,
      omit: { authorKeys: true },
      include: { version: scaled, readings },
    }),
    modelsHoldingTheirText: await app.db.modelVersion.findMany({
      ...inOrder,
      where: { OR: [{ authorIds: { has: id } }, await modelsHolding(app.db, imported)] },
      select: { id: true, questionId: true, number: true, createdAt: true },
    }),
  };
  await audit(app.db, { tenantId, actor: null, action: "PERSON_EXPORTED", subjectId: person?.id });
  return record;
}

/** One person's number in the LMS may be another's at the institution. Its examples go to neither. */
async function unsharedKeys(app: Needs<"db">, person: Person): Promise<string[]> {
  const { id, tenantId } = person;
  const others = await app.db.person.findMany({
    where: { tenantId, id: { not: id }, ...knownBy(idsOf(person)) },
  });
  const shared = others.flatMap(possibleKeysOf);
  return keysOf(person).filter((key) => !shared.includes(key));
}

function inBase64<File extends { bytes: Uint8Array }>({ bytes, ...file }: File) {
  return { ...file, base64: Buffer.from(bytes).toString("base64") };
}

async function accountOf(app: Needs<"db">, { id, tenantId }: Person) {
  const person = await app.db.person.findUniqueOrThrow({
    where: { id },
    include: {
      tenant: { select: { name: true } },
      enrolments: { include: { course: { select: { title: true } } } },
      sessions: { select: { courseId: true, role: true, expiresAt: true } },
      consent: { select: { givenAt: true } },
      groups: {
        select: { group: { select: { courseId: true, kind: true, externalId: true, name: true } } },
      },
      allocations: { include: withAssignmentTitle },
      extensions: { include: withAssignmentTitle },
      drafts: { include: { question: { select: { current: asked } } } },
      textsSetAside: true,
      uploads: inOrder,
      submissions: {
        ...inOrder,
        include: {
          ...withAssignmentTitle,
          answers: {
            omit: { fingerprint: true },
            include: {
              version: scaled,
              predictions: scored,
              marks: scored,
              readings,
              concern: true,
              secondMark: { include: { version: scaled } },
              notes: inOrder,
            },
          },
          grades: inOrder,
          appeals: inOrder,
          deliveries: inOrder,
          events: { orderBy: { position: "asc" }, omit: { position: true } },
        },
      },
      cells: { select: { placementId: true, record: true } },
    },
  });
  const received = { id: { in: await picturesUsed(app.db, { studentIds: [id] }) } };
  const pictures = await app.db.picture.findMany({
    where: { tenantId, OR: [received, { uploadedBy: id }] },
    select: { id: true, mediaType: true, createdAt: true, bytes: true },
    orderBy: { createdAt: "asc" },
  });
  const { cells, uploads, ...rest } = person;
  const subjects = person.submissions.flatMap((submission) =>
    [submission, ...submission.answers, ...submission.appeals, ...submission.deliveries].map(
      (subject) => subject.id,
    ),
  );
  return {
    ...rest,
    uploads: uploads.map(inBase64),
    pictures: pictures.map(inBase64),
    gradebookCells: cells,
    marksGiven: await app.db.mark.findMany({
      ...inOrder,
      where: { markedBy: id },
      select: { id: true, answerId: true, createdAt: true, undoneAt: true },
    }),
    secondMarksGiven: await app.db.secondMark.findMany({
      where: { markedBy: id },
      orderBy: { answerId: "asc" },
      select: { answerId: true, markedAt: true },
    }),
    notesWritten: await app.db.privateNote.findMany({
      ...inOrder,
      where: { writtenBy: id },
      select: { id: true, answerId: true, createdAt: true },
    }),
    auditEvents: await app.db.auditEvent.findMany({
      ...inOrder,
      where: { tenantId, OR: [{ actor: id }, { subjectId: { in: [id, ...subjects] } }] },
    }),
  };
}
