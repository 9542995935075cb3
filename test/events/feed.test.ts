import { describe, expect, test } from "vitest";
import { revokeApiKey } from "../../src/access/api-keys.js";
import { erasePerson } from "../../src/privacy/erase.js";
import { exportPerson } from "../../src/privacy/export.js";
import { tablesHolding } from "../support/dump.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { EVENT, Mirror } from "../support/mirror.js";
import { GOOD, POOR, QUESTION, useSchool } from "../support/school.js";
import { subscribe } from "../support/subscription.js";

const school = useSchool();

async function workspace(settings = {}) {
  const key = await school.key();
  const assignment = await key.create({ releasePolicy: "AFTER_REVIEW", ...settings });
  const mirror = new Mirror();
  /** What the feed has gained, models aside. */
  async function news() {
    await untilNoJobsAreLeft(school.app);
    return (await mirror.follow(key))
      .filter(({ type }) => type !== "MODEL_CREATED")
      .map((event) => [event.type, event.student, event.previousPoints, event.points]);
  }
  const handIn = async (student, text = GOOD) =>
    (await key.scored(await key.submit(assignment, text, { student }))).id;
  const on = (name, id) => key.one(`mutation { ${name}(submissionId: "${id}") { id } }`);
  return { key, assignment, mirror, news, handIn, on };
}

test("marks, undoing, withdrawing, regrading and appeals are each told once", async () => {
  const { key, assignment, news, handIn, on } = await workspace();
  const id = await handIn("s-17");
  expect(await news()).toEqual([]);

  const steps = [
    [() => key.mark(id, 2), ["GRADE_RELEASED", null, 2]],
    [() => key.mark(id, 1), ["GRADE_CHANGED", 2, 1]],
    [async () => key.undo(await seen()), ["GRADE_CHANGED", 1, 2]],
    [() => on("withdrawGrade", id), ["GRADE_WITHDRAWN", 2, null]],
    [() => on("restoreGrade", id), ["GRADE_RELEASED", null, 2]],
    [() => key.update(assignment.id, { title: "Renamed" })],
    [() => key.update(assignment.id, { questions: [worth(6)] }), ["GRADE_CHANGED", 2, 4]],
    [() => on("openAppeal", id), ["APPEAL_OPENED", null, null]],
    [() => on("openAppeal", id)],
    [
      () => key.mark(id, 3, { answersAppeal: true }),
      ["APPEAL_RESOLVED", null, null],
      ["GRADE_CHANGED", 4, 6],
    ],
    [async () => key.undo(await seen()), ["APPEAL_REOPENED", null, null], ["GRADE_CHANGED", 6, 4]],
    [async () => key.undo(await seen()), ["GRADE_WITHDRAWN", 4, null]],
  ];
  const seen = async () => (await key.read(id, "answers { id revision }")).answers;
  const worth = (points) => ({ id: assignment.questions[0].id, points });
  for (const [step, ...expected] of steps) {
    await step();
    expect(await news(), String(step)).toEqual(
      expected.map(([type, ...points]) => [type, "s-17", ...points]),
    );
  }
});

test("the policy, a bulk release and later attempts are told, with what counts", async () => {
  const { key, assignment, mirror, news, handIn } = await workspace({ maxAttempts: 2 });
  await key.addExamples(assignment, [
    { text: GOOD, score: 3 },
    { text: POOR, score: 0 },
  ]);
  const first = await handIn("ada");
  const input = { assignmentId: assignment.id, submissionIds: [first] };
  await key.change("releaseGrades", "ReleaseInput", input, "leftWaiting");
  const high = (await key.read(first)).grade.points;
  expect(await news()).toEqual([["GRADE_RELEASED", "ada", null, high]]);

  await key.update(assignment.id, { releasePolicy: "ALWAYS" });
  const low = (await key.read(await handIn("ada", POOR))).grade.points;
  expect(low).toBeLessThan(high);
  expect(await news()).toEqual([["GRADE_RELEASED", "ada", null, low]]);
  expect(mirror.events.at(-1)).toMatchObject({ attempt: 2, countedPoints: low });

  await key.update(assignment.id, { countedAttempt: "BEST" });
  expect(await news()).toEqual([["COUNTED_ATTEMPT_CHANGED", "ada", low, high]]);
  expect(mirror.events.at(-1)).toMatchObject({ attempt: 1, countedPoints: high });

  const models = await school.app.db.modelVersion.findMany({
    where: { questionId: assignment.questions[0].id },
  });
  expect(mirror.events.flatMap(({ modelId }) => modelId ?? [])).toEqual(models.map(({ id }) => id));
});

test("a subscription goes on from a cursor, as far as the key lasts", async () => {
  const { key, mirror, handIn } = await workspace();
  const id = await handIn("ada");
  await key.mark(id, 1);
  await mirror.follow(key);
  await key.mark(id, 2);
  const { tenantId } = await school.app.db.apiKey.findUnique({ where: { id: key.id } });
  const reader = await school.key({ tenantId, scopes: ["READ"] });
  const stream = subscribe(
    reader,
    `subscription { events(after: "${mirror.cursor}", types: [GRADE_CHANGED]) { cursor node { ${EVENT} } } }`,
  );
  const next = async () => (await stream.next()).value?.data.events;
  mirror.apply(await next());
  await key.mark(id, 3);
  mirror.apply(await next());
  expect(mirror.grades.get(id).points).toBe(3);
  await revokeApiKey(school.app, reader.id);
  await key.mark(id, 0);
  expect(await next()).toBeUndefined();
});

test("a cursor that is not one is refused, and an empty page keeps the reader's place", async () => {
  const key = await school.key();
  for (const after of ["", "x", "-1", "1e3", "9".repeat(30)]) {
    await expect(key.run(`{ events(after: "${after}") { latestCursor } }`)).rejects.toMatchObject({
      code: "INVALID_INPUT",
    });
  }
  expect(await key.one('{ events(after: "42") { restoredAt pageInfo { endCursor } } }')).toEqual({
    restoredAt: null,
    pageInfo: { endCursor: "42" },
  });
});

test("callers see only their own course, and an administrator nothing of students", async () => {
  const site = await school.register();
  const rooms = [];
  while (rooms.length < 2) {
    const room = await school.classroom(site, { releasePolicy: "ALWAYS" });
    const student = await room.join();
    await room.teacher.reaches(await student.submit(room.assignment, GOOD), "GRADED");
    rooms.push({ ...room, student });
  }
  const [ours] = rooms;
  const seenBy = async (client) => new Mirror().follow(client);
  const studentsSeenBy = async (client) =>
    (await seenBy(client)).flatMap(({ student }) => student ?? []);
  const { tenantId, courseId } = await school.app.db.assignment.findUnique({
    where: { id: ours.assignment.id },
  });

  expect(await studentsSeenBy(await school.key({ tenantId }))).toEqual(
    rooms.map(({ student }) => student.user.id),
  );
  for (const client of [ours.teacher, await school.key({ courseId, scopes: ["READ"] })])
    expect(await studentsSeenBy(client)).toEqual([ours.student.user.id]);
  expect(await seenBy(await ours.join({ course: undefined, administrator: true }))).toMatchObject([
    { type: "MODEL_CREATED", assignmentId: ours.assignment.id },
  ]);
  expect(await seenBy(await school.key())).toEqual([]);

  const deletion = `mutation { deleteAssignment(id: "${ours.assignment.id}", withSubmissions: 1) }`;
  await expect(ours.teacher.run(deletion)).rejects.toThrow("a course's students");
  await school.app.db.enrolment.updateMany({
    where: { courseId, role: "LEARNER" },
    data: { preview: true },
  });
  await expect((await ours.join({ role: "instructor" })).run(deletion)).rejects.toThrow("made it");
  await ours.teacher.run(deletion);
  expect(await seenBy(ours.teacher)).toMatchObject([{ type: "ASSIGNMENT_DELETED" }]);
});

test("a person's export has their events, and erasure takes them out of the feed", async () => {
  const { key, mirror, handIn } = await workspace();
  const [gone, kept] = [await handIn("erased-student"), await handIn("other", POOR)];
  await key.mark(gone, 3);
  await mirror.follow(key);
  const atTheirs = mirror.cursor;
  await key.mark(kept, 1);
  const { id } = (await key.read(gone, "student { id }")).student;
  expect(JSON.stringify(await exportPerson(school.app, id))).toContain(
    mirror.events.find(({ student }) => student === "erased-student").id,
  );

  await erasePerson(school.app, id);
  expect(await tablesHolding(school.app.db, gone)).toEqual(["AuditEvent"]);
  for (const after of ["0", atTheirs]) {
    const { nodes } = await key.one(
      `{ events(after: "${after}", types: [GRADE_RELEASED]) { nodes { student } } }`,
    );
    expect(nodes).toEqual([{ student: "other" }]);
  }
});

describe("deleting a trial", () => {
  test("takes the number of its submissions, and leaves none of its work", async () => {
    const questions = [{ ...QUESTION, text: "Why is Tromsø cold?" }];
    const { key, assignment, news, handIn } = await workspace({ questions });
    await key.mark(await handIn("ada", `${GOOD} So in Timbuktu.`), 3);
    await handIn("bo");
    await news();
    const remove = (more = "") =>
      key.run(`mutation { deleteAssignment(id: "${assignment.id}" ${more}) }`);

    await expect(remove()).rejects.toThrow(/^CONFLICT.*withSubmissions: 2/);
    await expect(remove("withSubmissions: 1")).rejects.toMatchObject({ code: "CONFLICT" });
    expect(await tablesHolding(school.app.db, "Timbuktu")).toContain("Answer");

    await remove("withSubmissions: 2");
    expect(await news()).toEqual([["ASSIGNMENT_DELETED", null, null, null]]);
    for (const word of ["Timbuktu", "Tromsø"])
      expect(await tablesHolding(school.app.db, word)).toEqual([]);
  });

  test.each([
    ["is revoked", (id) => revokeApiKey(school.app, id)],
    [
      "has expired",
      (id) => school.app.db.apiKey.update({ where: { id }, data: { expiresAt: new Date(0) } }),
    ],
  ])("is for the key that made it, or another once that %s", async (_, end) => {
    const { key, assignment, handIn } = await workspace();
    await handIn("ada");
    const { tenantId } = await school.app.db.apiKey.findUnique({ where: { id: key.id } });
    const other = await school.key({ tenantId });
    const deletion = `mutation { deleteAssignment(id: "${assignment.id}", withSubmissions: 1) }`;
    await expect(other.run(deletion)).rejects.toThrow("made it");
    await end(key.id);
    expect(await other.one(deletion)).toBe(assignment.id);
  });
});
