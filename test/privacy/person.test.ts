import { afterAll, beforeAll, expect, test } from "vitest";
import { erasePerson } from "../../src/privacy/erase.js";
import { exportPerson } from "../../src/privacy/export.js";
import { findPeople } from "../../src/privacy/people.js";
import { applyRetention } from "../../src/privacy/retention.js";
import { tablesHolding } from "../support/dump.js";
import { markedClass, untilNoJobsAreLeft } from "../support/marked-class.js";
import { startTestServer } from "../support/server.js";

let server, app, room, first, second;
beforeAll(async () => {
  server = await startTestServer({ COMARKER_RETENTION_DAYS: "30" });
  app = server.app;
  room = await markedClass(app);
  [first, second] = room.students;
});
afterAll(async () => {
  await server.close();
  await room.lms.close();
});

const filesHolding = ({ id }) =>
  app.db.modelFile.findMany({
    where: { model: { authorIds: { has: id } } },
    select: { modelId: true },
  });
const servingModel = () => app.db.modelVersion.findFirst({ where: { serves: { isNot: null } } });

test("a person is found by part of their name, or by their id in the LMS", async () => {
  const found = async (text) => (await findPeople(app, text)).map(({ id }) => id);
  expect(await found("student")).toEqual([first.id, second.id]);
  expect(await found(second.user.id)).toContain(second.id);
  expect(await found("%")).toEqual([]);
  await expect(erasePerson(app, first.user.id)).rejects.toMatchObject({ code: "NOT_FOUND" });
});

test("an export has all of one person's work, and nothing of another's", async () => {
  const record = await exportPerson(app, first.id);

  expect(record).toMatchObject({
    name: "Student 1",
    submissions: [
      {
        answers: [
          { text: first.text, predictions: [{}], marks: [{ comment: "Well argued, Student 1." }] },
        ],
        grades: expect.arrayContaining([expect.objectContaining({ points: 2.5 })]),
        appeals: [{ reason: "Why not 3?" }],
        deliveries: expect.arrayContaining([expect.objectContaining({ state: "DELIVERED" })]),
      },
    ],
    trainingExamples: [{ text: first.text }],
    auditEvents: expect.arrayContaining([expect.objectContaining({ action: "ANSWER_MARKED" })]),
  });
  expect(record.modelsHoldingTheirText.map(({ id }) => id)).toContain((await servingModel()).id);
  expect(JSON.stringify(record)).not.toMatch(
    new RegExp(`Reykjavík|Student 2|${second.id}|tokenHash`),
  );
});

test("erasure leaves no trace but the audit trail, and the model is fitted again without them", async () => {
  const files = await filesHolding(first);
  expect(files).not.toEqual([]);
  expect(await tablesHolding(app.db, "Zanzibar")).toEqual(
    expect.arrayContaining(["Answer", "Example"]),
  );

  await erasePerson(app, first.id);
  await untilNoJobsAreLeft(app);

  expect(await tablesHolding(app.db, "Zanzibar")).toEqual([]);
  expect(await tablesHolding(app.db, "Student 1")).toEqual([]);
  expect(await tablesHolding(app.db, first.id)).toEqual(["AuditEvent"]);
  expect(await app.db.modelFile.count({ where: { OR: files } })).toBe(0);
  expect(await servingModel()).toMatchObject({ authorIds: [second.id] });
  await expect(first.caller.submission(first.submissionId)).rejects.toMatchObject({
    code: "UNAUTHENTICATED",
  });
  expect(
    await second.caller.ask("query ($id: ID!) { submission(id: $id) { grade { points } } }", {
      id: second.submissionId,
    }),
  ).toEqual({ grade: { points: 2.5 } });
});

test("work is kept for the retention period and while its grade is under way, and no longer", async () => {
  const afterDays = (days) => {
    const now = () => new Date(Date.now() + days * 86_400_000);
    return applyRetention({ ...app, now }, new AbortController().signal);
  };
  const kept = () => tablesHolding(app.db, "Reykjavík");
  const before = await kept();
  await app.db.session.deleteMany();

  await afterDays(29);
  expect(await kept()).toEqual(before);
  expect(await app.db.person.count()).toBe(2);

  await app.db.delivery.updateMany({ data: { nextAttemptAt: new Date("2999-01-01") } });
  await afterDays(31);
  expect(await kept()).toEqual(before);

  await app.db.delivery.updateMany({ data: { nextAttemptAt: null } });
  // As after an undone mark: the text is in a model file, but no longer an example.
  await app.db.example.deleteMany({ where: { authorId: second.id } });
  await afterDays(31);
  await untilNoJobsAreLeft(app);
  expect([...(await kept()), ...(await tablesHolding(app.db, "Student 2"))]).toEqual([]);
  expect(await app.db.person.count()).toBe(0);
  expect(await app.db.auditEvent.findMany({ orderBy: { id: "asc" } })).toMatchObject([
    { action: "PERSON_ERASED" },
    { action: "EXPIRED_DATA_DELETED", detail: { people: 1, submissions: 1 } },
  ]);
  expect(await filesHolding(second)).toEqual([]);
  expect(await servingModel()).toMatchObject({ authorIds: [], markCount: 12 });
});
