// Two markers, assistants, and changes of mind.
import { parse } from "csv-parse/sync";
import { beforeAll, expect, test } from "vitest";
import { SEASONS } from "../support/classroom.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { GOOD, POOR, QUESTION, until, useSchool } from "../support/school.js";
import { makeFirstVerdictsSure } from "../support/verdicts.js";

const school = useSchool();
let site;
beforeAll(async () => {
  site = await school.register();
});
const idle = () => untilNoJobsAreLeft(school.app);

async function course(settings = {}) {
  const room = await school.classroom(site, settings);
  const questionId = room.assignment.questions[0].id;
  async function hand(text = GOOD, { blind = false, student = undefined } = {}) {
    student ??= await room.join({ name: "Ada Lovelace" });
    const id = await student.submit(room.assignment, text);
    await school.app.db.answer.updateMany({ where: { submissionId: id }, data: { blind } });
    await room.teacher.scored(id);
    return { ...student, id };
  }
  const ITEM = "reason answer { id submission { id } }";
  return {
    ...room,
    hand,
    assistant: await room.join({ role: "assistant" }),
    queue: async (marker) =>
      (
        await marker.one(`{ question(id: "${questionId}") { markingQueue { ${ITEM} } } }`)
      ).markingQueue.map(({ reason, answer }) => [reason, answer.submission.id]),
    claim: (marker, more = "") =>
      marker.one(
        `mutation { claimMarking(questionId: "${questionId}" ${more}) { withOthers items { ${ITEM} } } }`,
      ),
    release: (input = {}) =>
      room.teacher.change(
        "releaseGrades",
        "ReleaseInput",
        { assignmentId: room.assignment.id, ...input },
        "releases { points confidence submission { id answers { prediction { model { markCount } } } } }",
      ),
    async exported(more = "") {
      const { base64 } = await room.teacher.one(
        `{ exportGrades(assignmentId: "${room.assignment.id}", format: CSV ${more}) { base64 } }`,
      );
      return parse(Buffer.from(base64, "base64"), { columns: true, bom: true });
    },
  };
}

test("markers who start together hold different answers, and one that is skipped goes to the other", async () => {
  const { teacher, assistant, hand, claim } = await course();
  for (const { text } of SEASONS.examples.slice(0, 4)) await hand(text);
  const idsOf = ({ items }) => items.map(({ answer }) => answer.id);
  const [mine, theirs] = (await Promise.all([claim(teacher), claim(assistant)])).map(idsOf);
  expect([mine.length, theirs.length, new Set([...mine, ...theirs]).size]).toEqual([2, 2, 4]);

  expect(await claim(teacher, `skipped: ${JSON.stringify(mine)}`)).toEqual({
    items: [],
    withOthers: 2,
  });
  expect(idsOf(await claim(assistant, `skipped: ${JSON.stringify(theirs)}`)).sort()).toEqual(
    mine.toSorted(),
  );
  await school.app.db.claim.updateMany({ data: { until: new Date(0) } });
  expect((await claim(teacher)).withOthers).toBe(0);
});

test("a mark whose reply was lost can be sent again, and another's is still refused", async () => {
  const { teacher, assistant, hand } = await course();
  const { id } = await hand();
  const answers = (await teacher.read(id, "answers { id revision }")).answers;
  const send = (marker, score) =>
    marker.change("markAnswers", "MarkInput", { answers, score }, "revision");
  expect(await send(assistant, 2)).toEqual(await send(assistant, 2));
  await expect(send(assistant, 1)).rejects.toThrow("CONFLICT");
  await expect(send(teacher, 2)).rejects.toThrow("CONFLICT");
  expect((await teacher.read(id, "answers { marks { id } }")).answers[0].marks).toHaveLength(1);
});

test("a withdrawn grade leaves the queue and the gradebook, and no other attempt takes its place", async () => {
  const { teacher, assistant, hand, queue, gradebook } = await course({
    releasePolicy: "ALWAYS",
    maxAttempts: 2,
  });
  const first = await hand();
  await teacher.mark(first.id, 3);
  const second = await hand(POOR, { student: first, blind: true });
  expect(await queue(teacher)).toEqual([["BLIND_SAMPLE", second.id]]);
  const answers = (await teacher.read(second.id, "answers { id revision }")).answers;

  await teacher.run(`mutation { withdrawGrade(submissionId: "${second.id}") { id } }`);
  await idle();
  await gradebook(first, null);
  expect(await queue(teacher)).toEqual([]);
  await expect(teacher.change("markAnswers", "MarkInput", { answers, score: 1 })).rejects.toThrow(
    "CONFLICT",
  );
  await assistant.mark(second.id, 1);
  await teacher.mark(second.id, null, { comment: "To discuss." });
  expect((await teacher.read(second.id)).state).toBe("WITHDRAWN");
  await teacher.mark(second.id, 2);
  await gradebook(first, 2);
});

test("an appeal on a person's mark is queued, and undoing its answer opens it again", async () => {
  const { teacher, assistant, hand, queue } = await course();
  const student = await hand();
  await teacher.mark(student.id, 1);
  await student.run(`mutation { openAppeal(submissionId: "${student.id}") { id } }`);
  const isOpen = async () =>
    (await student.read(student.id, "appeals { resolvedAt }")).appeals[0].resolvedAt === null;
  expect([await queue(teacher), await queue(assistant)]).toEqual([[["APPEAL", student.id]], []]);

  const marked = await teacher.mark(student.id, 2, { answersAppeal: true });
  expect([await isOpen(), await queue(teacher)]).toEqual([false, []]);
  await teacher.undo(marked);
  expect([await isOpen(), await queue(teacher)]).toEqual([true, [["APPEAL", student.id]]]);
});

test("an assistant's mark waits for the instructor where grades do, and never replaces the instructor's", async () => {
  const { teacher, assistant, hand, queue, release } = await course({
    releasePolicy: "AFTER_REVIEW",
  });
  const [ada, bo] = [await hand(), await hand(POOR)];
  for (const { id } of [ada, bo]) await assistant.mark(id, 2, { comment: "Fair." });
  await idle();
  expect(await ada.readOwn(ada.id)).toMatchObject({ state: "WAITING", grade: null });
  expect(await queue(assistant)).toEqual([]);
  expect(await queue(teacher)).toEqual([ada, bo].map(({ id }) => ["CONFIRMATION", id]));

  const confirmed = await teacher.mark(ada.id, 3);
  await expect(assistant.mark(ada.id, 0)).rejects.toThrow("FORBIDDEN");
  await expect(assistant.undo(confirmed)).rejects.toThrow("FORBIDDEN");
  expect((await release()).releases).toMatchObject([{ points: 2, confidence: null }]);
  await expect(assistant.mark(bo.id, 0)).rejects.toThrow("FORBIDDEN");
  expect((await bo.read(bo.id, "grade { parts { byAssistant comment } }")).grade.parts).toEqual([
    { byAssistant: true, comment: "Fair." },
  ]);
});

test("a bulk release shows the latest model's scores, leaves random checks, and keeps its promise or does nothing", async () => {
  const { teacher, assignment, hand, release } = await course({ releasePolicy: "AFTER_REVIEW" });
  const [ada, bo] = [await hand(), await hand(POOR), await hand(`${GOOD} Yes.`, { blind: true })];
  await idle();
  // No refit is queued for these, which is as if it had not had its turn yet.
  await teacher.addExamples(assignment, SEASONS.examples.slice(0, 30));
  const { releases } = await release({ dryRun: true });
  expect(releases).toMatchObject(
    [ada, bo].map(({ id }) => ({
      confidence: expect.any(Number),
      submission: { id, answers: [{ prediction: { model: { markCount: 30 } } }] },
    })),
  );

  const previewed = releases.map(({ submission, points }) => ({
    submissionId: submission.id,
    points,
  }));
  const moved = previewed.with(1, { ...previewed[1], points: 2.5 });
  await expect(release({ previewed: moved, allOrNone: true })).rejects.toThrow(
    "Nothing was released",
  );
  expect((await teacher.read(ada.id)).state).toBe("WAITING");
  expect((await release({ previewed, allOrNone: true })).releases).toHaveLength(2);
});

test("a grade that was kept in the gradebook is the one that every view shows", async () => {
  const { teacher, assignment, activity, hand, gradebook, exported } = await course();
  const student = await hand();
  await teacher.mark(student.id, 1);
  await gradebook(student, 1);
  await idle();
  site.lms.editGrade(activity, student.user, 2.5);
  await teacher.mark(student.id, 2);
  const { deliveries } = await until(
    () => teacher.read(student.id, "deliveries { id state }"),
    ({ deliveries }) => deliveries.at(-1).state === "CONFLICT",
  );
  const other = async (reader) =>
    (await reader.read(student.id, "otherGrade { points kept }")).otherGrade;
  expect([await other(teacher), await other(student)]).toEqual([
    { points: 2.5, kept: false },
    { points: null, kept: false },
  ]);

  await teacher.run(
    `mutation { resolveDeliveryConflict(id: "${deliveries.at(-1).id}", keep: LMS) { id } }`,
  );
  expect(await other(student)).toEqual({ points: 2.5, kept: true });
  const { overview } = await teacher.one(
    `{ assignment(id: "${assignment.id}") { overview { distribution { points count } } } }`,
  );
  expect(overview.distribution).toEqual([{ points: 2.5, count: 1 }]);
  expect(await exported()).toMatchObject([
    { Student: "Ada Lovelace", Points: "2.5", Note: expect.stringContaining("was kept") },
  ]);
  expect(await exported("hideNames: true")).toMatchObject([
    { Student: expect.stringMatching(/^Student #\w{5}$/), "Student id": "" },
  ]);
});

test("key points are shown to a student only once they can submit no more, and only if they are sure", async () => {
  const question = {
    ...QUESTION,
    showsKeyPoints: true,
    keyPoints: [{ text: "The axis is tilted" }, { text: "Days are shorter" }],
  };
  const { hand } = await course({ releasePolicy: "ALWAYS", maxAttempts: 2, questions: [question] });
  const student = await hand(POOR);
  const shown = async () =>
    (await student.read(student.id, "grade { parts { explanation { keyPoints { text } } } }")).grade
      .parts[0].explanation.keyPoints;
  await makeFirstVerdictsSure(school.app);
  expect(await shown()).toEqual([]);
  await hand(GOOD, { student });
  expect(await shown()).toEqual(question.keyPoints.slice(0, 1));
  const { grade } = await student.read(
    student.id,
    "grade { parts { explanation { rubric { met strength } } } }",
  );
  expect(grade.parts[0].explanation.rubric).toEqual([
    { met: false, strength: expect.any(Number) },
    { met: null, strength: null },
  ]);

  // As an explanation from before the reader is stored.
  await school.app.db.$executeRaw`
    UPDATE "Prediction" SET explanation = explanation - 'flagged' - 'wrongIdeas' #- '{keyPoints,0,isSure}'`;
  expect(await shown()).toEqual([]);
});

test("neither a comment nor new points undo the choice of the gradebook's grade", async () => {
  const room = await course();
  const { teacher, assignment } = room;
  const student = await room.hand();
  await teacher.mark(student.id, 2).then(idle);
  site.lms.editGrade(room.activity, student.user, 1);
  await teacher.mark(student.id, 3).then(idle);
  const { id } = (await teacher.read(student.id, "deliveries { id }")).deliveries.at(-1);
  await teacher.run(`mutation { resolveDeliveryConflict(id: "${id}", keep: LMS) { id } }`);
  const other = async () =>
    (await teacher.read(student.id, "otherGrade { points kept }")).otherGrade;

  await teacher.mark(student.id, 3, { comment: "Late." }).then(idle);
  expect(await other()).toEqual({ points: 1, kept: true });
  await teacher
    .update(assignment.id, { questions: [{ ...assignment.questions[0], points: 6 }] })
    .then(idle);
  expect(await other()).toEqual({ points: 2, kept: true });
  await teacher.mark(student.id, 0).then(idle);
  expect(await other()).toEqual({ points: 2, kept: false });
});

test("an assistant reaches no student by an appeal, or by a mark from before the policy changed", async () => {
  const dueAt = new Date(Date.now() + 86_400_000).toISOString();
  const room = await school.classroom(await school.register("canvas"), {
    holdUntilDue: "GRADES",
    dueAt,
  });
  const { teacher, assignment } = room;
  const [assistant, student] = [await room.join({ role: "assistant" }), await room.join()];
  const id = await student.submit(assignment, GOOD);
  await assistant.mark(id, 0);
  await teacher
    .update(assignment.id, { releasePolicy: "AFTER_REVIEW", holdUntilDue: "NOTHING" })
    .then(idle);
  expect(await student.readOwn(id)).toMatchObject({ state: "WAITING", grade: null });

  await teacher.mark(id, 1);
  const appeal = await student.one(`mutation { openAppeal(submissionId: "${id}") { id } }`);
  await expect(
    assistant.run(`mutation { resolveAppeal(id: "${appeal.id}", reply: "You are right.") { id } }`),
  ).rejects.toThrow("FORBIDDEN");
});
