import { getNamedType, isLeafType } from "graphql";
import { beforeAll, expect, test } from "vitest";
import { listApiKeys, revokeApiKey } from "../../../src/access/api-keys.js";
import { schema } from "../../../src/graphql/schema.js";
import { graphqlClient } from "../../support/graphql.js";
import { png } from "../../support/png.js";
import { GOOD, POOR, QUESTION, until, useSchool } from "../../support/school.js";
import { subscribe } from "../../support/subscription.js";
import { operationsOn } from "../../graphql/operations.js";
import { makeFirstVerdictsSure } from "../../support/verdicts.js";

const SECRET = "obliquity";
const school = useSchool({ COMARKER_PRIVATE_WEBHOOK_HOSTS: "127.0.0.1" });
let callers, ids, room, waiting;

beforeAll(async () => {
  const platform = await school.register();
  const question = {
    ...QUESTION,
    references: [`${GOOD} It is ${SECRET}.`],
    keyPoints: [{ text: `The axis has ${SECRET}` }],
    wrongIdeas: [`It is ${SECRET}`],
  };
  room = await school.classroom(platform, {
    releasePolicy: "ALWAYS",
    maxAttempts: 2,
    questions: [question],
  });
  const { teacher, join, assignment } = room;
  const [student, classmate] = [await join(), await join({ name: `Student ${SECRET}` })];
  const picture = await teacher.one(
    `mutation { uploadPicture(base64: "${png().toString("base64")}") { id } }`,
  );
  const sourceText = `![The orbit](picture:${picture.id})`;
  await teacher.update(assignment.id, { questions: [{ ...assignment.questions[0], sourceText }] });
  await teacher.addExamples(assignment, [
    { text: `${GOOD} See ${SECRET}.`, score: 3 },
    { text: POOR, score: 0 },
  ]);
  const run = await teacher.one(`mutation { trainModel(assignmentId: "${assignment.id}") { id } }`);
  const { model } = await until(
    () => teacher.one(`{ trainingRun(id: "${run.id}") { model { id } } }`),
    ({ model }) => model,
  );
  await teacher.scored(await classmate.submit(assignment, `${GOOD} That is ${SECRET}.`));
  const submission = await student.submit(assignment, GOOD);
  await teacher.reaches(submission, "GRADED");
  await teacher.update(assignment.id, { releasePolicy: "AFTER_REVIEW" });
  waiting = await teacher.scored(await student.submit(assignment, POOR));
  const work = await teacher.read(
    submission,
    "student { id } answers { id } deliveries { id } assignment { course { id } }",
  );
  const courseId = work.assignment.course.id;

  const elsewhere = await school.classroom(platform);
  const twin = await school.classroom(await school.register());
  const externalIds = "{ viewer { person { externalId } course { id externalId } } }";
  const [ours, theirs] = [await teacher.one(externalIds), await twin.teacher.one(externalIds)];
  await school.app.db.course.update({
    where: { id: theirs.course.id },
    data: { externalId: ours.course.externalId },
  });
  await school.app.db.person.updateMany({
    where: { enrolments: { some: { courseId: theirs.course.id } } },
    data: { externalId: ours.person.externalId },
  });

  callers = {
    anonymous: graphqlClient(school.url),
    student,
    classmate,
    observer: await join({ role: "observer" }),
    assistant: await join({ role: "assistant" }),
    administrator: await join({ course: undefined, administrator: true }),
    instructor: teacher,
    otherInstructor: elsewhere.teacher,
    otherTenant: twin.teacher,
    readKey: await school.key({ courseId, scopes: ["READ"] }),
    scoreKey: await school.key({ courseId, scopes: ["SCORE"] }),
    auditKey: await school.key({ courseId, scopes: ["AUDIT"] }),
    manageKey: await school.key({ courseId }),
    otherCourseKey: await school.key({
      courseId: (await elsewhere.teacher.one(externalIds)).course.id,
    }),
    workspaceKey: await school.key(),
  };
  const input = { url: `http://127.0.0.1:${school.port}/`, types: ["ASSIGNMENT_DELETED"] };
  const { webhook } = await callers.manageKey.change(
    "createWebhook",
    "WebhookInput",
    input,
    "webhook { id }",
  );
  ids = {
    webhook: webhook.id,
    picture: picture.id,
    assignment: assignment.id,
    question: assignment.questions[0].id,
    submission,
    answer: work.answers[0].id,
    courseId,
    studentId: work.student.id,
    run: run.id,
    model: model.id,
    delivery: work.deliveries[0].id,
    appeal: (await student.one(`mutation { openAppeal(submissionId: "${submission}") { id } }`)).id,
    comment: "saved-comment",
    posting: "scheduled-posting",
    group: (await teacher.one("{ viewer { course { groups { id } } } }")).course.groups[0].id,
    assistantId: (await callers.assistant.one("{ viewer { person { id } } }")).person.id,
    note: "private-note",
  };
});

/** Follows every link that answers, and asks each type that it finds for each of its fields. */
async function crawl(caller, submissionId) {
  const replies = new Map();
  const found = new Map([
    ["Submission", (selection) => `{ submission(id: "${submissionId}") { ${selection} } }`],
  ]);
  for (const [typeName, within] of found) {
    for (const field of Object.values(schema.getType(typeName).getFields())) {
      const inner = getNamedType(field.type);
      const below = (selection) =>
        within(
          `${field.name}${field.args.some(({ name }) => name === "first") ? "(first: 5)" : ""} { ${selection} }`,
        );
      const reply = await caller.send(isLeafType(inner) ? within(field.name) : below("__typename"));
      replies.set(`${typeName}.${field.name}`, reply);
      if (!found.has(inner.name) && JSON.stringify(reply).includes(`"__typename":"${inner.name}"`))
        found.set(inner.name, below);
    }
  }
  return replies;
}

test("no field that a student can reach shows the key, a classmate or a prediction", async () => {
  const leaks = (replies) =>
    [...replies]
      .filter(([, reply]) => JSON.stringify(reply).includes(SECRET))
      .map(([name]) => name);

  const graded = await crawl(callers.student, ids.submission);
  expect(graded.get("Explanation.summary").errors).toBeUndefined();
  expect(graded.has("StudentWork.dueAt")).toBe(true);
  expect(leaks(graded)).toEqual([]);
  expect(
    [...graded.keys()].filter((name) => /^(Prediction|Model|Example|Mark)\./.test(name)),
  ).toEqual([]);

  const { data, errors } = await callers.student.send(
    `{ a: submission(id: "${waiting.id}") { grade { points } } b: answer(id: "${waiting.answers[0].id}") { prediction { score } } }`,
  );
  expect(data).toEqual({ a: { grade: null }, b: { prediction: null } });
  expect(errors).toMatchObject([{ extensions: { code: "FORBIDDEN" } }]);
  // The same search does find the secret for someone who may see it.
  const forTeacher = await crawl(room.teacher, ids.submission);
  expect(leaks(forTeacher)).toEqual(
    expect.arrayContaining(["Question.references", "KeyPoint.text"]),
  );
});

test("students see the key points with their grade only when the question shows them", async () => {
  const shown = async () =>
    (
      await callers.student.read(
        ids.submission,
        "grade { parts { explanation { keyPoints { text } } } }",
      )
    ).grade.parts[0].explanation.keyPoints;
  await makeFirstVerdictsSure(school.app);
  expect(await shown()).toEqual([]);
  await room.teacher.update(ids.assignment, {
    questions: [{ id: ids.question, showsKeyPoints: true }],
  });
  expect(await shown()).toEqual([{ text: `The axis has ${SECRET}` }]);
});

test("lists hold nothing from another course or tenant", async () => {
  for (const name of ["otherInstructor", "otherTenant", "otherCourseKey", "workspaceKey"]) {
    const lists = JSON.stringify(
      await callers[name].run(
        "{ courses { nodes { id } } assignments { nodes { id } } reusableQuestions { nodes { id } } }",
      ),
    );
    for (const id of [ids.courseId, ids.assignment, ids.question]) expect(lists).not.toContain(id);
  }
});

test("every operation is open to exactly the callers who should have it", async () => {
  const REFUSALS = ["UNAUTHENTICATED", "FORBIDDEN", "NOT_FOUND"];
  for (const [kind, operations] of Object.entries(operationsOn(ids))) {
    const names = operations.map(([text]) => /^\w+/.exec(text)[0]);
    expect(names.sort()).toEqual(Object.keys(schema.getRootType(kind).getFields()).sort());

    for (const [text, expected] of operations) {
      const admitted = [];
      for (const [name, caller] of Object.entries(callers)) {
        if (text.startsWith("deleteSavedComment")) {
          await school.app.db.savedComment.createMany({
            data: { id: ids.comment, questionId: ids.question, text: "Kept." },
            skipDuplicates: true,
          });
        }
        if (text.startsWith("cancelPosting")) {
          const order = { assignmentId: ids.assignment, posts: true, requestedBy: "" };
          await school.app.db.posting.createMany({
            data: { id: ids.posting, ...order, at: new Date("2999-01-01") },
            skipDuplicates: true,
          });
        }
        if (text.startsWith("deleteNote")) {
          const { person } = await room.teacher.one("{ viewer { person { id } } }");
          const note = { id: ids.note, answerId: ids.answer, writtenBy: person.id };
          await school.app.db.privateNote.createMany({
            data: { ...note, text: "Kept.", createdAt: new Date() },
            skipDuplicates: true,
          });
        }
        const query = `${kind} { ${text} }`;
        const reply =
          kind === "subscription" ? await firstEvent(caller, query) : await caller.send(query);
        const code = reply.errors?.[0].extensions.code;
        expect(
          [
            undefined,
            "CONFLICT",
            "INVALID_INPUT",
            "EMPTY_ANSWER",
            "LMS_REFUSED",
            "NO_ATTEMPTS_LEFT",
            ...REFUSALS,
          ],
          `${name}: ${JSON.stringify(reply)}`,
        ).toContain(code);
        if (!REFUSALS.includes(code)) admitted.push(name);
      }
      expect(admitted.sort(), text).toEqual([...expected].sort());
    }
  }
});

async function firstEvent(caller, query) {
  for await (const event of subscribe(caller, query)) return event;
}

test("keys are stored hashed, and stop working when revoked or expired", async () => {
  const viewer = "{ viewer { permissions } }";
  const key = await school.key();
  await key.run(viewer);
  expect(
    JSON.stringify([await school.app.db.apiKey.findMany(), await listApiKeys(school.app)]),
  ).not.toContain(key.token.slice(4));
  await revokeApiKey(school.app, key.id);
  for (const caller of [key, await school.key({ expiresAt: new Date(Date.now() - 1) })]) {
    expect((await caller.post(viewer)).status).toBe(401);
  }
});

test("a session ends", async () => {
  const student = await room.join();
  const { id } = (await student.one("{ viewer { person { id } } }")).person;
  await school.app.db.session.updateMany({
    where: { personId: id },
    data: { expiresAt: new Date() },
  });
  await expect(student.run("{ viewer { role } }")).rejects.toMatchObject({
    code: "UNAUTHENTICATED",
  });
});
