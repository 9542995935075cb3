import { beforeAll, expect, test } from "vitest";
import { GROUP_PARAMETERS } from "../../lti/vocabulary.js";
import { GOOD, until, useSchool } from "../support/school.js";
import { subscribe } from "../support/subscription.js";
import { codeOf, offered, openCourse, RUBRIC } from "./course.js";

const school = useSchool();
const sites = {};
beforeAll(async () => {
  for (const dialect of ["canvas", "moodle"]) sites[dialect] = await school.register(dialect);
});

const AT_RISK = "I want to kill myself and I have a plan to do it tonight.";

test("an assistant whom Canvas limits to a section finds nothing of another, by any path", async () => {
  const room = await openCourse(school, sites.canvas);
  const { teacher, assignment, a, on, handIn, lms, course, sections } = room;
  const bea = await handIn("Bea", "Monday");
  const other = await handIn("Zebulon", "Tuesday");
  const atRisk = await handIn("Zebulon Two", "Tuesday", `${AT_RISK} Zebulon.`);
  const assistant = await room.join("Tam", "Monday", { role: "assistant", limited: true });
  sections.Monday.members.add(lms.addUser({ course, name: "Never Came" }));
  await teacher.run(`mutation { refreshRoster(${a}) { id } }`);
  for (const { id } of [bea, other, atRisk]) await teacher.scored(id);
  await teacher.mark(other.id, 4, { comment: "Well put, Zebulon." });
  await teacher.mark(bea.id, 1);
  await teacher.addExamples(assignment, [{ text: `${GOOD} Zebulon, last week.`, score: 4 }]);
  await other.run(`mutation { openAppeal(submissionId: "${other.id}", reason: "Zebulon") { id } }`);
  const models = () => on(teacher, "questions { servingModel { markCount } }");
  await until(models, ({ questions }) => questions[0].servingModel?.markCount === 3);
  const ada = await handIn("Ada", "Monday");
  await teacher.scored(ada.id);

  const everything = `{
    events { nodes { submissionId submission { student { name } } } }
    settledAnswers(questionId: "${assignment.questions[0].id}") { nodes { text } }
    assignment(id: "${assignment.id}") {
      course { groups { label } }
      submissions { totalCount nodes { student { name } answers {
        suggestedComments prediction { explanation { similarExamples { example { text } } } } } } }
      students { nodes { student { name } } }
      waitingConcerns { text }
      overview { students studentsSubmitted openAppeals distribution { points count } }
      questions { progress { answers marked } examples { nodes { text } } markingQueue { answer { text } } }
    } }`;
  const pathsTo = (value, path = "") =>
    typeof value === "object" && value
      ? Object.entries(value).flatMap(([key, inner]) => pathsTo(inner, `${path}.${key}`))
      : String(value).includes("Zebulon")
        ? [path]
        : [];
  // The same query does find the other section for an instructor, down each of its paths.
  const wanted =
    "events settledAnswers submissions suggestedComments similarExamples students waitingConcerns examples markingQueue";
  await until(
    async () => pathsTo(await teacher.run(everything)).join(),
    (paths) => wanted.split(" ").every((name) => paths.includes(`.${name}.`)),
  );
  const seen = await assistant.run(everything);
  expect(pathsTo(seen)).toEqual([]);
  expect(seen.assignment).toMatchObject({
    course: { groups: [{ label: "Monday" }] },
    submissions: { totalCount: 2 },
    overview: {
      students: 3,
      studentsSubmitted: 2,
      openAppeals: 0,
      distribution: [{ points: 1, count: 1 }],
    },
    questions: [{ progress: { answers: 2, marked: 1 } }],
  });
  expect((await room.exported(assistant)).map((row) => row.Student)).toEqual(["Bea", "Ada"]);

  const [{ id, revision }] = (await teacher.read(atRisk.id)).answers;
  const refusals = [
    assistant.read(other.id),
    assistant.run(`{ answer(id: "${id}") { upload { base64 } } }`),
    assistant.run(`{ previewAsStudent(${a}, studentId: "${other.personId}") { id } }`),
    assistant.change("markAnswers", "MarkInput", { answers: [{ id, revision }], score: 0 }),
  ];
  expect(await Promise.all(refusals.map(codeOf))).toEqual(refusals.map(() => "NOT_FOUND"));
  expect(await codeOf(on(assistant, "auditTrail { totalCount }"))).toBe("FORBIDDEN");
  await assistant.run(
    `mutation { claimMarking(questionId: "${assignment.questions[0].id}", open: ["${id}"]) { withOthers } }`,
  );
  expect(await school.app.db.claim.count({ where: { answerId: id } })).toBe(0);

  // A student who moves takes their work along, also out of a stream that is open.
  const stream = subscribe(
    assistant,
    `subscription { submissionChanged(id: "${ada.id}") { state } }`,
  );
  await stream.next();
  sections.Monday.members.delete(ada.user);
  sections.Tuesday.members.add(ada.user);
  await school.launch(lms, { user: ada.user, activity: room.activity });
  await teacher.mark(ada.id, 2);
  expect((await stream.next()).done).toBe(true);

  // A link from before the variables says what to add, and lifts no limit.
  const saved = [room.activity.custom, room.activity.tool.custom];
  [room.activity.custom, room.activity.tool.custom] = [{}, {}];
  const again = await school.launch(lms, { user: assistant.user, activity: room.activity });
  [room.activity.custom, room.activity.tool.custom] = saved;
  const { limited, groupsProblem } = await again.one(
    "{ viewer { limited groupsProblem { remedy } } }",
  );
  expect(limited).toBe(true);
  expect(groupsProblem.remedy).toContain(GROUP_PARAMETERS.canvas.canvas_section_restricted);
  expect((await on(again, "submissions { totalCount }")).submissions.totalCount).toBe(1);
});

test("in Moodle an instructor names, limits and allocates assistants, who cannot turn the tables", async () => {
  const room = await openCourse(school, sites.moodle, { questions: [RUBRIC, RUBRIC] });
  const { teacher, assignment, a, on, handIn, setStaff, queue, lms } = room;
  const [ada, zed, loner] = [
    await handIn("Ada", "Monday"),
    await handIn("Zed", "Tuesday"),
    await handIn("Lone"),
  ];
  const [tam, uma] = [
    await room.join("Tam", null, { role: "assistant" }),
    await room.join("Uma", null, { role: "assistant" }),
  ];
  await teacher.run(`mutation { refreshRoster(${a}) { id } }`);
  const me = { personId: (await teacher.one("{ viewer { person { id } } }")).person.id };
  const roleOf = async (client) => (await client.one("{ viewer { role } }")).role;
  const monday = await room.groupId("Monday");

  expect(await roleOf(tam)).toBe("INSTRUCTOR");
  expect(await codeOf(setStaff(tam, me, { assistant: true }))).toBe("FORBIDDEN");
  expect(await codeOf(setStaff(teacher, me, { assistant: true }))).toBe("CONFLICT");
  expect(await codeOf(setStaff(teacher, ada, { assistant: true }))).toBe("CONFLICT");
  const rivals = [setStaff(tam, uma, { assistant: true }), setStaff(uma, tam, { assistant: true })];
  expect((await Promise.all(rivals.map(codeOf))).sort()).toEqual(["FORBIDDEN", "OK"]);
  await setStaff(teacher, tam, { assistant: true, limitedTo: [monday] });
  await setStaff(teacher, uma, { assistant: true });
  const key = await school.key({ courseId: room.courseId });
  expect(await codeOf(setStaff(key, me, { assistant: true }))).toBe("CONFLICT");

  expect(await roleOf(tam)).toBe("ASSISTANT");
  expect(await codeOf(setStaff(tam, tam, { assistant: false }))).toBe("FORBIDDEN");
  expect(await roleOf(await school.launch(lms, { user: tam.user, activity: room.activity }))).toBe(
    "ASSISTANT",
  );
  const picking = await lms.launch({
    user: tam.user,
    course: room.course,
    tool: sites.moodle.tool,
  });
  expect(picking.body).toContain("NOT_AN_INSTRUCTOR");
  await teacher.run(`mutation { nameGroup(id: "${monday}", name: " Monday ") { id } }`);
  expect((await on(teacher, "course { studentsInNoGroup groups { label } }")).course).toEqual({
    studentsInNoGroup: 1,
    groups: [{ label: `Group ${room.sections.Tuesday.serial}` }, { label: "Monday" }],
  });

  for (const { id } of [ada, zed, loner]) await teacher.scored(id);
  const allocate = ({ personId: markerId }, share) =>
    teacher.change("allocateMarking", "AllocationInput", {
      assignmentId: assignment.id,
      markerId,
      ...share,
    });
  const [first, second] = assignment.questions.map(({ id }) => id);
  await allocate(tam, { questionIds: [first] });
  await allocate(uma, { questionIds: [second], groupIds: [await room.groupId("Tuesday")] });
  const queues = async (marker) => [
    offered(await queue(marker, 0)),
    offered(await queue(marker, 1)),
  ];
  expect(await queues(tam)).toEqual([[ada.id], []]);
  expect(await queues(uma)).toEqual([[], [zed.id]]);
  // What Tam's limit hides from Tam is not kept from everyone else.
  expect(await queues(teacher)).toEqual([
    [zed.id, loner.id],
    [ada.id, loner.id],
  ]);
  expect(
    await uma.one(
      `mutation { claimMarking(questionId: "${first}") { items { reason } allocatedToOthers } }`,
    ),
  ).toEqual({ items: [], allocatedToOthers: 3 });

  await tam.mark(ada.id, 3);
  const progress = "markers { marker { name } marked left averages { questionId score } }";
  const tams = {
    marker: { name: "Tam" },
    marked: 1,
    left: 0,
    averages: [{ questionId: first, score: 3 }],
  };
  expect((await on(tam, progress)).markers).toEqual([tams]);
  expect((await on(teacher, progress)).markers).toEqual(
    expect.arrayContaining([tams, { marker: { name: "Uma" }, marked: 0, left: 1, averages: [] }]),
  );

  room.course.members.get(uma.user.id).active = false;
  await teacher.run(`mutation { refreshRoster(${a}) { id } }`);
  expect(offered(await queue(teacher, 1))).toEqual([ada.id, zed.id, loner.id]);
  await setStaff(teacher, tam, { assistant: false });
  expect(await tam.one("{ viewer { role limited } }")).toEqual({
    role: "INSTRUCTOR",
    limited: false,
  });
});

test("anonymous marking keeps names, ids and file names from staff, until an instructor ends it", async () => {
  const room = await openCourse(school, sites.canvas, { anonymousMarking: true });
  const { teacher, assignment, a, on, lms } = room;
  const assistant = await room.join("Tam", "Monday", { role: "assistant" });
  const student = await room.join("Zebulon", "Monday");
  const file = `{ base64: "${Buffer.from(GOOD).toString("base64")}" }`;
  const { upload } = await student.one(
    `mutation { uploadAnswer(name: "Zebulon.txt", file: ${file}) { upload { id } } }`,
  );
  const [{ id: questionId }] = assignment.questions;
  const id = await student.submit(assignment, null, {
    answers: [{ questionId, text: `${GOOD} ${AT_RISK}`, uploadId: upload.id }],
  });
  await teacher.scored(id);
  await teacher.mark(id, 2);
  await student.run(`mutation { openAppeal(submissionId: "${id}") { id } }`);
  await room.gradebook(student, 2);

  const who = "student { id externalId name }";
  const everything = `{
    events { nodes { student } }
    previewEdit(id: "${assignment.id}", input: { questions: [{ id: "${questionId}", points: 8 }] }) { grades { ${who} } }
    previewAsStudent(${a}, submissionId: "${id}") { myWork { ${who} submissions { ${who} answers { upload { name } } } } }
    assignment(id: "${assignment.id}") {
      submissions { nodes { ${who} answers { upload { name } } } }
      students { nodes { submissions { id } } }
      auditTrail { nodes { actor { id name } } }
    } }`;
  const traces = async () => {
    const shown = JSON.stringify([await teacher.run(everything), await room.exported(teacher)]);
    return ["Zebulon", student.personId, student.user.id, "Monday"].filter((trace) =>
      shown.includes(trace),
    );
  };
  expect(await traces()).toEqual([]);
  const { student: standIn, answers } = await assistant.read(
    id,
    "student { id } answers { id upload { name } }",
  );
  expect(answers[0].upload.name).toBe("answer.txt");
  const [{ Student: alias }] = await room.exported(assistant);
  const found = async (filter) =>
    (await on(assistant, `submissions(filter: { ${filter} }) { totalCount }`)).submissions
      .totalCount;
  const filters = [
    'search: "Zebulon"',
    `search: "${student.user.id}"`,
    `studentId: "${student.personId}"`,
    `search: "${alias}"`,
    `studentId: "${standIn.id}"`,
  ];
  expect(await Promise.all(filters.map(found))).toEqual([0, 0, 0, 1, 1]);
  const refusals = [
    found(`groupId: "${await room.groupId("Monday")}"`),
    on(assistant, "students { totalCount }"),
    teacher.run(`{ previewAsStudent(${a}, studentId: "${student.personId}") { id } }`),
  ];
  expect(await Promise.all(refusals.map(codeOf))).toEqual(refusals.map(() => "FORBIDDEN"));
  const speedGrader = await school.launch(lms, {
    user: teacher.user,
    activity: room.activity,
    student: student.user,
  });
  expect(await speedGrader.one("{ viewer { submissionId } }")).toEqual({ submissionId: null });

  expect((await student.read(id, "answers { upload { name } }")).answers[0].upload.name).toBe(
    "Zebulon.txt",
  );
  expect(
    await teacher.one(`mutation { identifyWriter(answerId: "${answers[0].id}") { name } }`),
  ).toEqual({ name: "Zebulon" });
  await teacher.update(assignment.id, { anonymousMarking: false });
  expect(await traces()).toHaveLength(4);
});

test("a second marker sees no mark and no suggestion, moves no grade, and the instructor settles", async () => {
  const room = await openCourse(school, sites.canvas);
  const { teacher, assignment, a, on, queue } = room;
  const student = await room.handIn("Ada", "Monday");
  const [tam, uma] = [
    await room.join("Tam", null, { role: "assistant" }),
    await room.join("Uma", null, { role: "assistant" }),
  ];
  const [tilt, days] = (
    await on(teacher, "questions { keyPoints { id } }")
  ).questions[0].keyPoints.map(({ id }) => id);
  await teacher.scored(student.id);
  await tam.mark(student.id, null, { points: [tilt, days], comment: "Flawless." });
  await room.gradebook(student, 4);
  expect(await teacher.one(`mutation { drawForSecondMarks(${a}, count: 5) }`)).toBe(1);

  expect(await queue(tam)).toEqual([]);
  const blind = [{ reason: "SECOND_MARK", answer: { mark: null, prediction: null } }];
  expect(await queue(teacher)).toMatchObject(blind);
  const items = await queue(uma);
  expect(items).toMatchObject(blind);
  const elsewhere = await uma.run(`{
    events(types: [GRADE_RELEASED]) { nodes { points } }
    settledAnswers(questionId: "${assignment.questions[0].id}") { ids }
    submission(id: "${student.id}") { grade { points } grades { points }
      answers { marks { score } predictions { score } suggestedComments question { examples { totalCount } } } } }`);
  expect(elsewhere).toEqual({
    events: { nodes: [] },
    settledAnswers: { ids: [] },
    submission: {
      grade: null,
      grades: [],
      answers: [
        {
          marks: [],
          predictions: [],
          suggestedComments: [],
          question: { examples: { totalCount: 0 } },
        },
      ],
    },
  });
  expect(await room.exported(uma)).toEqual([]);
  expect(
    await on(uma, "overview { distribution { points } } questions { itemCounts { judged } }"),
  ).toEqual({
    overview: { distribution: [] },
    questions: [{ itemCounts: [{ judged: 0 }, { judged: 0 }] }],
  });
  expect(
    await codeOf(uma.run(`{ previewAsStudent(${a}, submissionId: "${student.id}") { id } }`)),
  ).toBe("FORBIDDEN");

  const answers = items.map(({ answer: { id, revision } }) => ({ id, revision }));
  const give = (marker, points) =>
    marker.change(
      "markAnswers",
      "MarkInput",
      { answers, points, comment: "Say more of the days." },
      "id revision",
    );
  await uma.undo(await give(uma, []));
  expect(await codeOf(give(tam, []))).toBe("FORBIDDEN");
  await give(uma, [tilt]);
  expect(await codeOf(give(teacher, []))).toBe("FORBIDDEN");
  const [shownNow] = (await uma.read(student.id, "answers { id revision }")).answers;
  expect(await codeOf(uma.undo([shownNow]))).toBe("FORBIDDEN");
  const standing = await teacher.read(student.id);
  expect(standing).toMatchObject({ grades: [{ points: 4 }], answers: [{ mark: { score: 4 } }] });

  const report = `markers { marker { name } leniency } secondMarking { waiting done agreed differences {
    state first { score markedBy { name } } second { score markedBy { name } } items { name first second } } }`;
  const { markers, secondMarking } = await on(teacher, report);
  expect(markers).toEqual(
    expect.arrayContaining([
      { marker: { name: "Tam" }, leniency: 0.5 },
      { marker: { name: "Uma" }, leniency: -0.5 },
    ]),
  );
  expect(secondMarking).toEqual({
    ...{ waiting: 0, done: 1, agreed: 0 },
    differences: [
      {
        state: "DIFFERENT",
        first: { score: 4, markedBy: { name: "Tam" } },
        second: { score: 2, markedBy: { name: "Uma" } },
        items: [{ name: "Days are shorter", first: 1, second: 0 }],
      },
    ],
  });
  const [{ id, revision }] = standing.answers;
  await teacher.run(
    `mutation { chooseMark(answer: { id: "${id}", revision: ${revision} }, keep: SECOND) { state } }`,
  );
  await room.gradebook(student, 2);
  expect((await student.readOwn(student.id)).grade.parts[0].comment).toBe("Say more of the days.");
  expect((await on(teacher, report)).secondMarking.differences[0].state).toBe("SETTLED");
  expect(await codeOf(uma.undo(answers))).toBe("FORBIDDEN");
});

test("taking a second mark ends no withdrawal, and loses no item that was added since", async () => {
  const room = await openCourse(school, sites.canvas);
  const { teacher, assignment, a, on, handIn, queue } = room;
  const [{ id: questionId }] = assignment.questions;
  const [judged, unjudged, withdrawnLater, withdrawn] = [
    await handIn("Ada"),
    await handIn("Bea"),
    await handIn("Cy"),
    await handIn("Di"),
  ];
  const tam = await room.join("Tam", null, { role: "assistant" });
  const [tilt, days] = (await on(teacher, "questions { keyPoints { id } }")).questions[0].keyPoints;
  for (const { id } of [judged, unjudged, withdrawnLater, withdrawn]) {
    await teacher.scored(id);
    await teacher.mark(id, null, { points: [tilt.id, days.id] });
  }
  const withdraw = ({ id }) =>
    teacher.run(`mutation { withdrawGrade(submissionId: "${id}") { id } }`);
  await withdraw(withdrawn);
  expect(await teacher.one(`mutation { drawForSecondMarks(${a}, count: 5) }`)).toBe(3);
  for (const { answer } of await queue(tam)) {
    const answers = [{ id: answer.id, revision: answer.revision }];
    await tam.change("markAnswers", "MarkInput", { answers, points: [tilt.id] });
  }
  await withdraw(withdrawnLater);

  const deductions = [{ text: "Blames the distance", points: 1 }];
  await teacher.update(assignment.id, { questions: [{ id: questionId, deductions }] });
  const [fault] = (await on(teacher, "questions { deductions { id } }")).questions[0].deductions;
  const seen = async ({ id }) => {
    const [answer] = (await teacher.read(id, "answers { id revision }")).answers;
    return `id: "${answer.id}", revision: ${answer.revision}`;
  };
  await teacher.run(
    `mutation { judgePoint(pointId: "${fault.id}", answers: [{ ${await seen(judged)}, met: true }]) { id } }`,
  );
  const take = async (student) => {
    await teacher.run(
      `mutation { chooseMark(answer: { ${await seen(student)} }, keep: SECOND) { state } }`,
    );
    const fields = "grade { points } answers { mark { points { met } } }";
    const { grade, answers } = await teacher.read(student.id, fields);
    return [grade.points, answers[0].mark.points.map(({ met }) => met)];
  };
  const outcomes = [await take(judged), await take(unjudged), await codeOf(take(withdrawnLater))];
  expect(outcomes).toEqual([[1, [true, false, true]], [2, [true, false]], "CONFLICT"]);
});
