import { beforeAll, expect, test } from "vitest";
import { wakePostings } from "../../src/grading/posting/post.js";
import { GOOD, until, useSchool } from "../support/school.js";
import { codeOf, openCourse } from "./course.js";

const school = useSchool();
const sites = {};
beforeAll(async () => {
  for (const dialect of ["canvas", "moodle"]) sites[dialect] = await school.register(dialect);
});

const PAGE = `reasonsHeld myWork { absence { absence grade { points } } submissions { state counts countingAttempt
  grade { points parts { comment explanation { summary } feedback { __typename } criteria { score } } } } }`;

test("drafts reach nobody until they are posted, and their preview is the page that follows", async () => {
  const room = await openCourse(school, sites.canvas, { postsManually: true });
  const { teacher, assignment, a, on, handIn, lms, activity } = room;
  const [ada, bea, zed] = [
    await handIn("Ada", "Monday"),
    await handIn("Bea", "Monday"),
    await handIn("Zed", "Tuesday"),
  ];
  const [tilt] = (await on(teacher, "questions { keyPoints { id } }")).questions[0].keyPoints;
  for (const { id } of [ada, bea, zed]) await teacher.scored(id);
  await teacher.mark(ada.id, null, { points: [tilt.id], adjustment: 0.5, comment: "Nearly." });
  await teacher.mark(zed.id, 4);
  const post = (name, input = {}) =>
    teacher.change(
      name,
      "PostingInput",
      { assignmentId: assignment.id, ...input },
      "changed scheduled { id }",
    );
  const feed = async () =>
    (
      await teacher.one(
        "{ events(types: [GRADE_RELEASED, GRADE_WITHDRAWN]) { nodes { type points } } }",
      )
    ).nodes;
  const preview = (more = "") =>
    teacher.one(`{ previewAsStudent(${a}, submissionId: "${ada.id}", ${more}) { ${PAGE} } }`);

  expect(await teacher.read(ada.id, "state draft grades { id } heldGrade { points }")).toEqual({
    state: "HELD",
    draft: true,
    grades: [],
    heldGrade: { points: 2.5 },
  });
  expect((await on(ada, PAGE)).myWork.submissions).toMatchObject([
    { state: "WAITING", grade: null },
  ]);
  expect(await preview("posted: false")).toEqual(await on(ada, PAGE));
  expect(await feed()).toEqual([]);
  const promised = await preview();
  expect(promised.myWork.submissions).toMatchObject([{ state: "GRADED", grade: { points: 2.5 } }]);
  expect(
    await codeOf(
      teacher.run(
        `{ previewAsStudent(${a}, studentId: "${ada.personId}") { questions { references } } }`,
      ),
    ),
  ).toBe("FORBIDDEN");
  await ada.run(
    `mutation { saveDraft(questionId: "${assignment.questions[0].id}", text: "Private") { savedAt } }`,
  );
  expect(
    await teacher.one(
      `{ previewAsStudent(${a}, studentId: "${ada.personId}") { questions { myDraft { text } } } }`,
    ),
  ).toEqual({ questions: [{ myDraft: null }] });

  const { submittedAt } = await teacher.read(ada.id, "submittedAt");
  const [row] = await room.exported(teacher, 'timeZone: "Asia/Kathmandu"');
  expect(row).toMatchObject({
    ...{
      Points: "",
      "Held points": "2.5",
      Marker: teacher.user.name,
      "Sections and groups": "Monday",
    },
    ...{ "Item 1: The axis is tilted": "2", "Item 2: Days are shorter": "0", Adjustment: "0.5" },
    ...{ "Time zone": "Asia/Kathmandu", Submitted: expect.stringMatching(/\+05:45$/) },
  });
  expect(new Date(row.Submitted)).toEqual(new Date(submittedAt));
  expect(await codeOf(room.exported(teacher, 'timeZone: "Mars"'))).toBe("INVALID_INPUT");

  expect(await codeOf(post("postGrades", { submissionIds: [] }))).toBe("INVALID_INPUT");
  expect((await post("postGrades", { groupId: await room.groupId("Monday") })).changed).toBe(1);
  await room.gradebook(ada, 2.5);
  expect(await on(ada, PAGE)).toEqual(promised);
  // Work that is marked after its section was posted is a draft again.
  await teacher.mark(bea.id, 3);
  expect(await on(teacher, "overview { drafts } draftDistribution { points count }")).toEqual({
    overview: { drafts: 2 },
    draftDistribution: [3, 4].map((points) => ({ points, count: 1 })),
  });
  expect(lms.grade(activity, zed.user).posts.map(({ scoreGiven }) => scoreGiven)).not.toContain(4);

  await post("unpostGrades", { submissionIds: [ada.id] });
  await room.gradebook(ada, null);
  expect((await ada.readOwn(ada.id)).grade).toBeNull();
  expect(await feed()).toEqual([
    { type: "GRADE_RELEASED", points: 2.5 },
    { type: "GRADE_WITHDRAWN", points: null },
  ]);

  expect(await codeOf(post("postGrades", { at: new Date(0) }))).toBe("INVALID_INPUT");
  const at = new Date(Date.now() + 86_400_000);
  const regretted = await post("postGrades", { at });
  await teacher.run(`mutation { cancelPosting(id: "${regretted.scheduled.id}") }`);
  const { scheduled } = await post("postGrades", { at, groupId: await room.groupId("Tuesday") });
  expect((await on(teacher, "scheduledPostings { id }")).scheduledPostings).toEqual([scheduled]);
  await school.app.db.posting.update({ where: scheduled, data: { at: new Date(0) } });
  await wakePostings(school.app);
  await room.gradebook(zed, 4);

  // Going back to automatic posts what the setting held, and not what the instructor took back.
  await teacher.update(assignment.id, { postsManually: false });
  await room.gradebook(bea, 3);
  expect((await teacher.read(ada.id, "draft")).draft).toBe(true);
});

test("a draft that an edit has just undone is not posted when it is marked later", async () => {
  const settings = { postsManually: true, releasePolicy: "ALWAYS" };
  const { teacher, assignment, handIn } = await openCourse(school, sites.canvas, settings);
  const { id } = await handIn("Ada", "Monday", GOOD);
  await teacher.reaches(id, "HELD");
  // As after an edit whose job has not run yet.
  const where = { id: assignment.id };
  await school.app.db.assignment.update({ where, data: { releasePolicy: "AFTER_REVIEW" } });
  const input = { assignmentId: assignment.id };
  const { changed } = await teacher.change("postGrades", "PostingInput", input, "changed");
  await teacher.mark(id, 1);
  expect([changed, await teacher.read(id, "draft grades { points }")]).toEqual([
    0,
    { draft: true, grades: [] },
  ]);
});

test.each(["moodle", "canvas"])(
  "in %s, a zero gives way to an excusal, and to late work",
  async (dialect) => {
    const room = await openCourse(school, sites[dialect]);
    const { teacher, assignment, on, lms, activity, gradebook } = room;
    const student = await room.join("Ada");
    const set = (absence) =>
      teacher.change(
        "setAbsence",
        "AbsenceInput",
        { assignmentId: assignment.id, studentIds: [student.personId], absence },
        "absence { id }",
      );
    const own = async () =>
      (
        await on(
          student,
          "myWork { attemptsLeft submissions { attempt } absence { state grade { points maxPoints } } }",
        )
      ).myWork;

    const [{ absence }] = await set("ZERO");
    expect(await gradebook(student, 0)).toMatchObject({ attempts: [], needsGrading: false });
    await teacher.update(assignment.id, {
      questions: [{ id: assignment.questions[0].id, points: 8 }],
    });
    await until(own, (work) => work.absence.grade.maxPoints === 8);
    expect(await own()).toMatchObject({
      attemptsLeft: 1,
      submissions: [],
      absence: { grade: { points: 0 } },
    });
    expect(
      await on(
        teacher,
        "submissions { totalCount } students(submitted: false) { totalCount } overview { studentsSubmitted }",
      ),
    ).toEqual({
      submissions: { totalCount: 0 },
      students: { totalCount: 1 },
      overview: { studentsSubmitted: 0 },
    });

    await set("EXCUSED");
    expect(await gradebook(student, null)).toMatchObject({ progress: "NotReady", excused: false });
    expect((await own()).absence).toEqual({ state: "EXCUSED", grade: null });
    expect(await room.exported(teacher)).toMatchObject([
      { State: "EXCUSED", Submitted: "", Points: "" },
    ]);
    await set(null);
    expect((await own()).absence).toBeNull();
    expect(await room.exported(teacher)).toEqual([]);

    await set("ZERO");
    await gradebook(student, 0);
    const id = await student.submit(assignment, GOOD);
    await gradebook(student, null);
    expect(await own()).toEqual({ attemptsLeft: 0, submissions: [{ attempt: 1 }], absence: null });
    expect(await codeOf(set("ZERO"))).toBe("CONFLICT");
    expect(
      await codeOf(teacher.run(`mutation { restoreGrade(submissionId: "${absence.id}") { id } }`)),
    ).toBe("CONFLICT");
    await teacher.mark(id, 3);
    await gradebook(student, 0.75 * activity.column.scoreMaximum);
    expect(lms.grade(activity, student.user).attempts).toHaveLength(dialect === "canvas" ? 1 : 0);
  },
);
