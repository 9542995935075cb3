import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { CANVAS_SCOPES } from "../../lti/coursework/canvas/oauth.js";
import { CORE_FUNCTIONS, PLUGIN_FUNCTIONS } from "../../lti/coursework/moodle/service.js";
import type { DialectName } from "../../lti/sandbox/index.js";
import { packagePath } from "../../models/package-root.js";
import { checkConnections, connectApi, disconnectApi } from "../../src/activities/connect.js";
import { erasePerson } from "../../src/privacy/erase.js";
import { docx } from "../files/sample-files.js";
import { serve } from "../support/loopback.js";
import { consent, credentialsIn, openNativeClass } from "./native-class.js";
import { runTool } from "./running-tool.js";
import { ANSWER, eventually, QUESTION } from "./session.js";

const { server, schools } = await runTool({ COMARKER_PRIVATE_LMS_HOSTS: "127.0.0.1" });
const { app } = server;

const platformOf = (dialect: DialectName) =>
  app.db.platform.findFirstOrThrow({ where: { dialect } });
const connect = async (dialect: DialectName, changes = {}) =>
  connectApi(app, await platformOf(dialect), {
    ...credentialsIn(schools[dialect].lms, server.url),
    ...changes,
  });
await connect("moodle");
await connect("canvas");

const RUBRIC = [
  { name: "Cause", scores: [0, 3, 6] },
  { name: "Clarity", scores: [0, 4] },
];
const ESSAYS = [
  { text: `<p>${QUESTION}</p>`, points: 6 },
  { text: "<p>Why are polar summers bright?</p>", points: 4 },
];
const criteria = (cause: number, clarity: number) => [
  { name: "Cause", score: cause, comment: "Name the tilt." },
  { name: "Clarity", score: clarity },
];
const file = (name: string, bytes, storedAt?: string) => ({
  name,
  bytes: Buffer.from(bytes),
  storedAt,
});

describe.each(["moodle", "canvas"] as const)("%s's own work", (dialect) => {
  const { lms } = schools[dialect];
  const newClass = () => openNativeClass(schools[dialect]);

  test("an assignment's text, files and rubric come in, and its marks go back once", async () => {
    const { desk, add, join, teacher } = await newClass();
    const settings = { description: `<p>${QUESTION}</p>`, rubric: RUBRIC, dueAt: new Date(2e12) };
    const { activity, title, students, marks } = add(settings, [`<p>${ANSWER}</p>`], ["Marked."]);
    const [typist, marked] = students;
    const [uploader, painter] = [join(), join()];
    const essay = docx("<w:p><w:r><w:t>From a file.</w:t></w:r></w:p>");
    lms.own.handIn(activity, uploader, [""], [file("essay.docx", essay)]);
    lms.own.handIn(activity, painter, [""], [file("scan.png", [0x89, 0x50, 0, 0])]);
    lms.own.grade(activity, marked, teacher, 7);

    expect(await desk.take(title)).toMatchObject({ found: 4, remaining: 0, problem: null });
    expect(
      await desk.assignment("dueAt questions { text points examples { totalCount } }"),
    ).toEqual({
      dueAt: settings.dueAt.toISOString(),
      questions: [{ text: QUESTION, points: 10, examples: { totalCount: 1 } }],
    });
    expect((await desk.workOf(typist)).answers[0].text).toBe(ANSWER);
    expect((await desk.workOf(uploader)).answers[0].text).toBe("From a file.");
    expect(await desk.workOf(painter)).toMatchObject({
      state: "WAITING",
      answers: [{ upload: { unread: expect.stringContaining("could not be read") } }],
    });
    expect([(await desk.workOf(marked)).grade, marks(marked)[0].writes]).toEqual([
      { points: 7 },
      [],
    ]);

    lms.failNext("mark", "dropReply");
    const mark = { criteria: criteria(3, 4), comment: "Nearly." };
    expect((await desk.grade(typist, mark)).state).toBe("DELIVERED");
    expect(marks(typist)[0]).toMatchObject({
      score: 7,
      criteria: { 1: { score: 3, comment: "Name the tilt." }, 2: { score: 4 } },
      writes: [{ comment: expect.stringContaining("Nearly.") }],
    });
    const { id } = await desk.workOf(typist);
    await desk.session.withdraw(id);
    expect([(await desk.session.outcome(id)).state, marks(typist)[0].score]).toEqual([
      "DELIVERED",
      null,
    ]);
  });

  test("a teacher's edit is a conflict, and new work never gets the old work's mark", async () => {
    const { desk, add, teacher } = await newClass();
    const { activity, title, students, scores } = add({}, [ANSWER], ["First try."], [ANSWER]);
    const [edited, resubmitted, locked] = students;
    await desk.take(title);
    await desk.grade(edited, 5);
    lms.own.grade(activity, edited, teacher, 9);
    expect(await desk.grade(edited, 6)).toMatchObject({ state: "CONFLICT", lmsPoints: 9 });

    const first = await desk.workOf(resubmitted);
    lms.own.handIn(activity, resubmitted, ["Second try."]);
    await desk.mark(first, 2);
    expect(await desk.session.outcome(first.id)).toMatchObject({ cause: "WORK_REPLACED" });
    activity.work.get(locked).locked = true;
    expect((await desk.grade(locked, 4)).state).toBe("FAILED");
    expect(scores()).toEqual([9, null, null]);

    await desk.check();
    expect(await desk.workOf(resubmitted)).toMatchObject({
      grade: null,
      answers: [{ text: "Second try." }],
    });
    await desk.grade(resubmitted, 1);
    await desk.session.resolveConflict((await desk.workOf(edited)).id, "COMARKER");
    expect(scores()).toEqual([6, 1, null]);
  });

  test("a mark that crosses with a resubmission is not taken for the new work's", async () => {
    const { desk, add } = await newClass();
    const { activity, title, students, scores } = add({}, ["First try."]);
    await desk.take(title);
    lms.chooseFault = ({ service }) => {
      if (service !== "mark") return;
      lms.own.handIn(activity, students[0], ["Second try."]);
      lms.clockOffsetMs += 2000;
      lms.chooseFault = () => undefined;
    };
    await desk.grade(students[0], 9);
    await desk.check();
    expect(await desk.workOf(students[0])).toMatchObject({ state: "WAITING", grade: null });
    await desk.grade(students[0], 2);
    expect(scores()).toEqual([2]);
  });

  test("each attempt at a quiz keeps its own marks, and a teacher's mark holds up no other", async () => {
    const { desk, add, teacher } = await newClass();
    const { activity, title, students, marks } = add({ essays: ESSAYS }, [ANSWER, "No night."]);
    const [student] = students;
    lms.own.handIn(activity, student, ["Distance.", "Snow."]);
    await desk.take(title);
    const [first, second] = await desk.work();
    lms.own.grade(activity, student, teacher, 1, 0);
    await desk.mark(first, { score: 6, comment: "Right." }, 3.5);
    await desk.mark(second, 0, 2);
    expect(await desk.session.outcome(second.id)).toMatchObject({
      state: "CONFLICT",
      lmsPoints: 3,
    });
    await desk.work();
    const held = [0, 1].map((attempt) => marks(student, attempt).map(({ score }) => score));
    expect(held).toEqual([
      [6, 3.5],
      [1, 2],
    ]);
    expect(marks(student, 0)[0].comments).toMatchObject([
      { text: expect.stringContaining("Right.") },
    ]);
  });

  test("new work is scored as it arrives, and goes back under the release policy", async () => {
    const { desk, add, join } = await newClass();
    const { activity, title, marks } = add({ essays: ESSAYS.slice(0, 1) });
    await desk.take(title, { releasePolicy: "ALWAYS" });
    const [{ id }] = (await desk.assignment("questions { id }")).questions;
    await desk.session.run(
      "mutation ($id: ID!, $input: UpdateAssignmentInput!) { updateAssignment(id: $id, input: $input) { id } }",
      { id: desk.assignmentId, input: { questions: [{ id, references: [ANSWER] }] } },
    );
    const student = join();
    lms.own.handIn(activity, student, [
      "Earth's axis is tilted, so sunlight is more direct in summer.",
    ]);
    if (activity.noticeUrl) {
      expect((await fetch(`${activity.noticeUrl}0`, { method: "POST" })).status).toBe(404);
      expect((await fetch(activity.noticeUrl, { method: "POST" })).status).toBe(202);
    } else await desk.check();
    await eventually(() => expect(marks(student)[0].score).toBeGreaterThan(0));
    expect(marks(student)[0].comments[0].text).toContain("Marked by a model.");
  });

  test("people reach only the students and the activities that the LMS lets them", async () => {
    const { desk, deskOf, add, join, course } = await newClass();
    const { title, students } = add({ separatesGroups: true }, ["Ours."], ["Theirs."]);
    const tutor = join("assistant");
    lms.addGroup(course, "Monday", [tutor, students[0]]);
    course.members.get(tutor.id).limitedToSections = true;
    await desk.take(title);
    const [, theirs] = await desk.work();

    const tutors = await deskOf(tutor);
    tutors.assignmentId = desk.assignmentId;
    await expect(tutors.assignment("title")).rejects.toThrow();
    await consent(tutors, tutor);
    await tutors.open(title);
    expect((await tutors.work()).map(({ answers }) => answers[0].text)).toEqual(["Ours."]);
    await expect(tutors.mark(theirs, 1)).rejects.toThrow();
    const { viewer } = await tutors.session.run("{ viewer { person { id } } }");
    const questionIds = (await desk.assignment("questions { id }")).questions.map(({ id }) => id);
    await desk.session.run(
      "mutation ($input: AllocationInput!) { allocateMarking(input: $input) { id } }",
      { input: { assignmentId: desk.assignmentId, markerId: viewer.person.id, questionIds } },
    );
    expect(
      await tutors.assignment("markers { left } questions { markingQueue { answer { text } } }"),
    ).toEqual({
      markers: [{ left: 1 }],
      questions: [{ markingQueue: [{ answer: { text: "Ours." } }] }],
    });
    await expect((await deskOf(students[0])).list()).rejects.toThrow();
  });

  test("a rubric with a negative level is refused in plain words", async () => {
    const { desk, add } = await newClass();
    const { title } = add({ rubric: [...RUBRIC, { name: "Sources", scores: [-1, 0, 2] }] });
    await expect(desk.pick(title)).rejects.toThrow(/Sources.* has a level with negative points/);
  });

  test("a file's redirect obeys the address policy, and holds up no other work", async () => {
    const { desk, add, join } = await newClass();
    const { activity, title } = add({}, [ANSWER]);
    const unlisted = await serve((_request, response) => response.end("Private."), "127.0.0.2");
    onTestFinished(unlisted.close);
    lms.own.handIn(activity, join(), [""], [file("essay.txt", "Kept elsewhere.", unlisted.url)]);
    const stopped = await desk.take(title);
    expect([stopped, unlisted.requests]).toMatchObject([{ found: 2, remaining: 1 }, []]);
    expect(stopped.problem.message + stopped.problem.remedy).toContain(
      "COMARKER_PRIVATE_LMS_HOSTS",
    );
    lms.own.files.at(-1).storedAt = undefined;
    expect(await desk.check()).toMatchObject({ found: 1, remaining: 0, problem: null });
  });
});

describe("in Moodle", () => {
  const { lms } = schools.moodle;
  const newClass = () => openNativeClass(schools.moodle);

  test("an imported comment or a teacher's rubric is a conflict, and Revert to draft is none", async () => {
    const { desk, add, teacher } = await newClass();
    const { title, students, marks, scores } = add(
      { rubric: RUBRIC },
      [ANSWER],
      [ANSWER],
      [ANSWER],
    );
    const [imported, refilled, reverted] = students.map((student) => marks(student)[0]);
    const gradeAll = async (cause: number, comment: string) => {
      const causes = [];
      for (const student of students) {
        causes.push((await desk.grade(student, { criteria: criteria(cause, 4), comment })).cause);
      }
      return causes;
    };
    await desk.take(title);
    await gradeAll(3, "1 < 2.\nNearly.");
    imported.comments = [{ author: teacher, text: "See me." }];
    Object.assign(refilled, { grader: teacher, filling: { serial: 99, rater: teacher } });
    reverted.grader = teacher;
    expect(await gradeAll(6, "Right.")).toEqual(["FEEDBACK_IN_LMS", "FEEDBACK_IN_LMS", null]);
    expect([scores(), imported.comments[0].text]).toEqual([[7, 7, 10], "See me."]);
    await desk.session.resolveConflict((await desk.workOf(students[0])).id, "COMARKER");
    expect(scores()).toEqual([10, 7, 10]);
  });

  test("a grade is a group's only when every member has it", async () => {
    const { desk, add, join, teacher, course } = await newClass();
    const { activity, title, marks } = add({ inGroups: true });
    const [split, agreed] = ["Split", "Agreed"].map((name) => {
      const members = [join(), join()];
      lms.addGroup(course, name, members, "group");
      lms.own.handIn(activity, members[0], [ANSWER]);
      return members;
    });
    lms.own.grade(activity, split[0], teacher, 2);
    for (const member of agreed) lms.own.grade(activity, member, teacher, 8);
    await desk.take(title);
    expect((await desk.workOf(agreed[0])).grade).toEqual({ points: 8 });
    expect(await desk.workOf(split[0])).toMatchObject({ state: "WAITING", grade: null });
    expect((await desk.grade(split[0], 7)).state).toBe("CONFLICT");
    expect(split.map((member) => marks(member)[0].score)).toEqual([2, 7]);
  });

  test("a marking guide's grade cannot be withdrawn, and the delivery says so", async () => {
    const { desk, add } = await newClass();
    const { title, students, scores } = add({ rubric: RUBRIC, isGuide: true }, [ANSWER]);
    await desk.take(title);
    await desk.grade(students[0], { criteria: criteria(4.5, 3) });
    const { id } = await desk.workOf(students[0]);
    await desk.session.withdraw(id);
    expect([await desk.session.outcome(id), scores()]).toMatchObject([
      { cause: "CANNOT_WITHDRAW", problem: { message: expect.stringContaining("marking guide") } },
      [7.5],
    ]);
  });
});

describe("in Canvas", () => {
  const { lms } = schools.canvas;
  const newClass = () => openNativeClass(schools.canvas);

  test("an excusal, a posting policy, anonymity, moderation and groups are respected", async () => {
    const { desk, add, teacher, course } = await newClass();
    const manual = add({ postsManually: true }, [ANSWER], [ANSWER]);
    await desk.take(manual.title);
    manual.activity.work.get(manual.students[0]).excused = true;
    expect((await desk.grade(manual.students[0], 5)).state).toBe("CONFLICT");
    expect(await desk.grade(manual.students[1], 5)).toMatchObject({ cause: "HELD_BY_LMS" });
    expect(manual.scores()).toEqual([null, 5]);

    const moderated = add({ moderated: true, anonymous: true }, [ANSWER]);
    await desk.take(moderated.title);
    const [work] = await desk.work();
    expect(work.student.name).not.toBe(moderated.students[0].name);
    await desk.mark(work, 8);
    await desk.work();
    const { mark, provisional } = moderated.activity.work.get(moderated.students[0]);
    expect([mark.score, provisional.get(teacher).score]).toEqual([null, 8]);

    const shared = add({ inGroups: true });
    lms.addGroup(course, "Team", manual.students, "group");
    lms.own.handIn(shared.activity, manual.students[1], [ANSWER]);
    expect((await desk.take(shared.title)).found).toBe(1);
    await desk.grade(manual.students[0], 6);
    const held = manual.students.map((student) => shared.marks(student)[0]);
    expect(held).toMatchObject([1, 2].map(() => ({ score: 6, comments: [{}] })));
  });

  test("a quiz's typed total is a conflict, and is never added to the essays' marks", async () => {
    const { desk, add } = await newClass();
    const { activity, title, students, scores } = add({ essays: ESSAYS }, [ANSWER, "No night."]);
    await desk.take(title);
    const [attempt] = activity.work.get(students[0]).attempts;
    attempt.fudge = 8;
    expect((await desk.grade(students[0], 4, 2)).state).toBe("CONFLICT");
    expect([attempt.fudge, scores()]).toEqual([8, [null, null]]);
    await desk.session.resolveConflict((await desk.workOf(students[0])).id, "COMARKER");
    expect([attempt.fudge, scores()]).toEqual([0, [4, 2]]);
  });

  test("a class is read in pages, through throttling and an expired token", async () => {
    const { desk, add, teacher } = await newClass();
    const { title } = add({}, ...Array.from({ length: 105 }, (_, place) => [`Answer ${place}.`]));
    lms.own.grants.find(({ user }) => user === teacher).expiresAt = 0;
    let lists = 0;
    lms.chooseFault = ({ url }) =>
      url.includes("students/submissions") && ++lists === 2 ? "throttle" : undefined;
    expect(await desk.take(title)).toMatchObject({ found: 105, remaining: 0, problem: null });
    lms.chooseFault = () => undefined;
  });

  test("consent is the teacher's own, is sealed, and can be taken back and given again", async () => {
    const { desk, add, teacher, join } = await newClass();
    const { activity, title, students, scores } = add({}, [ANSWER]);
    const grantsOf = (person) => lms.own.grants.filter(({ user }) => user === person);
    const colleague = join("instructor");
    expect((await consent(desk, colleague)).body).toContain("as someone else");
    expect(grantsOf(colleague)).toEqual([]);
    const stored = JSON.stringify([
      await app.db.consent.findMany(),
      await app.db.apiConnection.findMany(),
    ]);
    const [{ access, refresh }] = grantsOf(teacher);
    const secrets = [access, refresh, lms.own.key.secret, schools.moodle.lms.own.service.token];
    expect(secrets.filter((secret) => stored.includes(secret))).toEqual([]);

    await desk.take(title);
    await desk.session.run("mutation { withdrawConsent }");
    expect(grantsOf(teacher)).toEqual([]);
    const { cause, problem } = await desk.grade(students[0], 4);
    expect([cause, problem.remedy]).toEqual(["CONSENT_NEEDED", expect.stringContaining("Connect")]);
    await consent(desk, teacher);
    await eventually(() => expect(scores()).toEqual([4]));

    lms.own.key.allowsIncludes = false;
    lms.own.handIn(activity, students[0], ["Again."]);
    expect((await desk.check()).problem.message).toContain("include parameters");
    lms.own.key.allowsIncludes = true;
    await expect(connect("canvas", { secret: "wrong" })).rejects.toThrow("Nothing was stored");
    await disconnectApi(app, (await platformOf("canvas")).tenantId);
    expect(lms.own.grants).toEqual([]);
  });
});

test("changes in the LMS are offered, and work that was erased does not come in again", async () => {
  const { desk, add } = await openNativeClass(schools.moodle);
  const { activity, title, students, scores } = add({}, [ANSWER], ["Forget me."]);
  await desk.take(title);
  await desk.grade(students[0], 5);
  const where = { name: students[1].name, tenantId: (await platformOf("moodle")).tenantId };
  await erasePerson(app, (await app.db.person.findFirstOrThrow({ where })).id);
  // As with Moodle's "Rescale existing grades".
  activity.points = 20;
  activity.work.get(students[0]).mark.score = 10;
  expect(await desk.check()).toMatchObject({ isOutdated: true, found: 0 });
  await desk.change("takeActivityChanges", "{ id }");
  expect((await desk.grade(students[0], 7)).state).toBe("DELIVERED");
  expect([await desk.work(), scores()]).toMatchObject([[{ grade: { points: 14 } }], [14, null]]);
});

test("Moodle's assignments need no plugin, and doctor names a token that has stopped", async () => {
  const { own } = schools.moodle.lms;
  const { desk, add } = await openNativeClass(schools.moodle);
  const { title, students, scores } = add({}, [ANSWER]);
  add({ essays: ESSAYS });
  own.service.hasPlugin = false;
  expect(await desk.list()).toMatchObject({
    activities: [{ title }],
    note: expect.stringContaining("plugin"),
  });
  await desk.take(title);

  own.service.token = "another";
  expect((await desk.grade(students[0], 3)).cause).toBe("API_TOKEN_REFUSED");
  expect(await checkConnections(app)).toContainEqual(
    expect.objectContaining({ ok: false, remedy: expect.stringContaining("new token") }),
  );
  await connect("moodle");
  await eventually(() => expect(scores()).toEqual([3]));
});

test("the docs and the plugin list the functions, capabilities and scopes that are used", () => {
  const found = (path: string, pattern: RegExp) =>
    [...new Set(readFileSync(packagePath(path), "utf8").match(pattern))].sort();
  const core = /\b(core|mod|gradereport)_[a-z]+_[a-z_]+/g;
  const capability = /\b(moodle|mod|gradereport|webservice)\/[a-z]+:[a-z]+/g;
  expect(found("moodle/db/services.php", core)).toEqual(CORE_FUNCTIONS);
  expect(found("moodle/db/services.php", /local_comarker_\w+/g)).toEqual(PLUGIN_FUNCTIONS);
  expect(found("docs/moodle.md", core)).toEqual(CORE_FUNCTIONS);
  expect([...found("docs/moodle.md", capability), "moodle/site:config"].sort()).toEqual(
    found("moodle/classes/service_account.php", capability),
  );
  expect(found("docs/canvas.md", /url:[A-Z]+\|\S+/g)).toEqual(CANVAS_SCOPES.toSorted());
});
