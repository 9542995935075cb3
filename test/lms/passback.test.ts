import { describe, expect, test } from "vitest";
import type { Activity } from "../../lti/sandbox/index.js";
import { DIALECTS } from "../support/lti-tool.js";
import { launch, Quiz } from "./quiz.js";
import { runTool } from "./running-tool.js";
import { eventually } from "./session.js";

const HOUR_MS = 3_600_000;
const { schools, newSchool } = await runTool({ COMARKER_LMS_TIMEOUT_MS: "4000" });

const withText = (comments: string[], text: string) =>
  comments.filter((comment) => comment.includes(text));

describe.concurrent.each(DIALECTS)("%s", async (dialect) => {
  const school = schools[dialect];
  const quiz = await Quiz.create(school);
  const { lms, teacher, activity } = quiz;
  /** Moodle counts no attempts. */
  const attempts = (count: number) => (dialect === "canvas" ? count : 0);

  test("a score goes to the column's path with its query kept, and is scaled by the LMS", async () => {
    const own = await Quiz.create(school);
    own.activity.column!.scoreMaximum = 50;
    const { id, user, cell } = await own.handIn();
    expect(await own.teacher.grade(id, 7, "Say why & how.")).toMatchObject({
      state: "DELIVERED",
    });
    expect(cell).toMatchObject({
      score: 35,
      comments: [expect.stringContaining("Say why & how.")],
    });
    expect(own.scoresPostedFor(user).at(-1)!.url).toMatch(
      dialect === "moodle" ? /\/lineitem\/scores\?type_id=1$/ : /\/scores$/,
    );
  });

  test("a zero is a grade", async () => {
    const { id, cell } = await quiz.handIn();
    expect(cell.score).toBeNull();
    await teacher.grade(id, 0);
    expect(cell).toMatchObject({ score: 0, progress: "FullyGraded" });
  });

  test("work that waits for review is reported as submitted, and never erases a grade", async () => {
    const { id, session, cell } = await quiz.handIn();
    expect(cell).toMatchObject({ score: null, progress: expect.stringMatching(/^Pending/) });
    await teacher.grade(id, 6);

    const second = await session.submit("It is the tilt of the axis.");
    await teacher.outcome(second);
    expect([cell.score, cell.attempts.length]).toEqual([6, attempts(2)]);
    await teacher.grade(second, 9);
    expect([cell.score, cell.attempts.length]).toEqual([9, attempts(2)]);
  });

  test("of several quick regrades the last one stands, and none is refused as too early", async () => {
    const { id, user, cell } = await quiz.handIn();
    for (const score of [1, 2, 3, 4, 5]) await teacher.mark(id, score);
    await teacher.outcome(id);
    expect([cell.score, cell.attempts.length]).toEqual([5, attempts(1)]);
    expect(new Set(quiz.scoresPostedFor(user).map(({ status }) => status))).toEqual(new Set([200]));
  });

  test("a newer grade replaces one that is still waiting", async () => {
    const own = await Quiz.create(await newSchool(dialect));
    const { id, user, cell } = await own.handIn();
    own.lms.chooseFault = () => "error";
    await own.teacher.mark(id, 3);
    await eventually(async () =>
      expect((await own.teacher.latestDelivery(id)).state).toBe("RETRYING"),
    );
    await own.teacher.mark(id, 8);
    own.lms.chooseFault = () => undefined;
    await own.teacher.outcome(id);
    expect(cell.score).toBe(8);
    expect(own.scoresPostedFor(user).map(({ body }) => body.scoreGiven)).not.toContain(3);
  });

  test("a grade can be withdrawn, and given again", async () => {
    const { id, cell } = await quiz.handIn();
    await teacher.grade(id, 6);
    await teacher.withdraw(id);
    await teacher.outcome(id);
    expect(cell.score).toBeNull();
    await teacher.restore(id);
    await teacher.outcome(id);
    expect([cell.score, cell.attempts.length]).toEqual([6, attempts(1)]);
  });

  describe("a teacher's edit in the LMS", () => {
    async function conflict() {
      const work = await quiz.handIn();
      await teacher.grade(work.id, 6);
      lms.editGrade(activity, work.user, 9);
      expect(await teacher.grade(work.id, 7)).toMatchObject({ state: "CONFLICT", lmsPoints: 9 });
      expect(work.cell.score).toBe(9);
      return work;
    }

    test("is shown as a conflict, and can be kept", async () => {
      const { id, cell } = await conflict();
      expect((await teacher.resolveConflict(id, "LMS")).state).toBe("KEPT_LMS_GRADE");
      expect(cell.score).toBe(9);
    });

    test("can be replaced by ours, once Moodle's override is lifted", async () => {
      const { id, cell } = await conflict();
      if (dialect === "moodle") {
        expect(await teacher.resolveConflict(id, "COMARKER")).toMatchObject({
          cause: "OVERRIDDEN_IN_LMS",
        });
        cell.overridden = false;
      }
      expect((await teacher.resolveConflict(id, "COMARKER")).state).toBe("DELIVERED");
      expect(cell.score).toBe(7);
    });

    test("made before any submission survives both the report and the first grade", async () => {
      const { user, session } = await quiz.join();
      lms.editGrade(activity, user, 9);
      const id = await session.submit();
      await teacher.outcome(id);
      expect((await teacher.grade(id, 4)).state).toBe("CONFLICT");
      expect(lms.grade(activity, user).score).toBe(9);
    });

    test("survives a withdrawal", async () => {
      const { id, user, cell } = await quiz.handIn();
      await teacher.grade(id, 6);
      lms.editGrade(activity, user, 9);
      await teacher.withdraw(id);
      expect([(await teacher.outcome(id)).state, cell.score]).toEqual(["CONFLICT", 9]);
    });
  });

  test("the LMS's rounding is not a teacher's edit", async () => {
    const own = await Quiz.create(school, { maxScore: 3 });
    own.activity.column!.scoreMaximum = 1;
    const { id, cell } = await own.handIn();
    await own.teacher.grade(id, 1);
    expect((await own.teacher.grade(id, 2)).state).toBe("DELIVERED");
    expect(cell.score).toBeCloseTo(2 / 3, 2);
  });

  test.each([
    ["accepts the score but drops the reply", "score", "dropReply"],
    ["times out", "score", "timeout"],
    ["throttles", "score", "throttle"],
    ["returns 500", "score", "error"],
    ["cannot be read", "results", "error"],
  ] as const)(
    "when the LMS %s, the attempt and the comment land once",
    async (_name, service, fault) => {
      const { user, session } = await quiz.join();
      quiz.fail(user, service, fault);
      const id = await session.submit();
      await teacher.outcome(id);
      quiz.fail(user, service, fault);
      expect((await teacher.grade(id, 7, "Well put.")).state).toBe("DELIVERED");

      const cell = lms.grade(activity, user);
      expect([cell.score, cell.attempts.length]).toEqual([7, attempts(1)]);
      expect(withText(cell.comments, "Well put.")).toHaveLength(1);
    },
  );

  test("a revoked access token is replaced", async () => {
    const own = await Quiz.create(await newSchool(dialect));
    const { id, cell } = await own.handIn();
    own.lms.revokeTokens();
    await own.teacher.grade(id, 7);
    expect(cell.score).toBe(7);
  });

  test("a dropped student's grade stops with its cause, and a retry sends it when they return", async () => {
    const own = await Quiz.create(school);
    const { id, user, cell } = await own.handIn();
    own.course.members.delete(user.id);
    const delivery = await own.teacher.grade(id, 7);
    expect(delivery).toMatchObject({ state: "FAILED", cause: "NOT_GRADABLE", attempts: 1 });
    expect(delivery.problem.remedy).toMatch(/enrol/i);

    lms.enrol(user, own.course, "learner");
    await own.teacher.retry(id);
    expect(cell.score).toBe(7);
  });

  test("one failing student holds up no other", async () => {
    const stuck = await quiz.handIn();
    const other = await quiz.handIn();
    quiz.fail(stuck.user, "score", ...Array(100).fill("error"));
    await teacher.mark(stuck.id, 3);
    await teacher.grade(other.id, 8);
    expect([stuck.cell.score, other.cell.score]).toEqual([null, 8]);
    await eventually(async () => {
      expect(await teacher.latestDelivery(stuck.id)).toMatchObject({
        state: "RETRYING",
        cause: "LMS_ERROR",
      });
    });
  });

  test("one failing platform holds up no other", async () => {
    const down = await Quiz.create(await newSchool(dialect));
    const stuck = await down.handIn();
    const other = await quiz.handIn();
    down.lms.chooseFault = () => "timeout";
    await down.teacher.mark(stuck.id, 3);
    await teacher.grade(other.id, 8);
    expect([stuck.cell.score, other.cell.score]).toEqual([null, 8]);
  });

  test("a deleted column stops the grade, and says so", async () => {
    const own = await Quiz.create(school);
    const { id } = await own.handIn();
    lms.deleteColumn(own.activity.column!);
    expect(await own.teacher.grade(id, 7)).toMatchObject({ state: "FAILED", cause: "NOT_FOUND" });
  });
});

describe.concurrent("moodle", () => {
  test("a teacher's preview is skipped, with the reason", async () => {
    const { lms, activity, course, instructor: user, teacher } = await Quiz.create(schools.moodle);
    lms.enrol(user, course, "testStudent");
    const id = await (await launch(lms, { user, activity })).submit();
    expect(await teacher.grade(id, 7)).toMatchObject({ state: "SKIPPED", cause: "PREVIEW" });
  });

  test("a locked grade, which looks like an outage, is not retried for ever", async () => {
    const quiz = await Quiz.create(schools.moodle);
    const { id, cell } = await quiz.handIn();
    cell.locked = true;
    expect(await quiz.teacher.grade(id, 7)).toMatchObject({
      state: "FAILED",
      cause: "GRADE_LOCKED",
    });
    cell.locked = false;
    await quiz.teacher.retry(id);
    expect(cell.score).toBe(7);
  });

  test.each([2.5, 250])(
    "an assignment worth %d points gets a column that Moodle accepts",
    async (points) => {
      const questions = [{ kind: "SHORT_ANSWER", text: "Why?", scale: { max: 10 }, points }];
      const quiz = await Quiz.create(schools.moodle, { questions });
      const { id, cell } = await quiz.handIn();
      await quiz.teacher.grade(id, 5);
      expect(cell.score).toBe(quiz.activity.column!.scoreMaximum / 2);
    },
  );
});

describe.concurrent("canvas", () => {
  async function quizDue(dueAt: Date) {
    const quiz = await Quiz.create(schools.canvas);
    quiz.course.latePolicy = { percentPerDay: 20 };
    quiz.activity.dueAt = dueAt;
    return quiz;
  }

  test("on-time work stays on time, however late it is reported, marked and regraded", async () => {
    const quiz = await Quiz.create(await newSchool("canvas"));
    const { lms, activity, teacher } = quiz;
    const { user, session } = await quiz.join();
    lms.chooseFault = () => "error";
    const id = await session.submit();
    const { submittedAt } = await teacher.submission(id, "submittedAt");
    activity.dueAt = new Date(submittedAt);
    lms.chooseFault = () => undefined;

    await teacher.grade(id, 6);
    await teacher.grade(id, 8);
    expect(lms.grade(activity, user)).toMatchObject({
      score: 8,
      late: false,
      attempts: [{ submittedAt: activity.dueAt }],
    });
  });

  test("a regrade spends no attempt, and a grade arrives though the attempts have run out", async () => {
    const quiz = await Quiz.create(schools.canvas);
    const { teacher } = quiz;
    quiz.activity.allowedAttempts = 1;
    const { id, session, cell } = await quiz.handIn();
    await teacher.grade(id, 6);
    expect((await teacher.grade(id, 7)).state).toBe("DELIVERED");

    const second = await session.submit("It is the tilt of the axis.");
    await teacher.outcome(second);
    expect((await teacher.grade(second, 9)).problem.message).toMatch(/no more attempts/);
    expect([cell.score, cell.attempts.length]).toEqual([9, 1]);
  });

  test("a second attempt whose reply is dropped is counted once", async () => {
    const quiz = await Quiz.create(schools.canvas);
    const { id, user, session, cell } = await quiz.handIn();
    await quiz.teacher.grade(id, 6);
    quiz.fail(user, "score", "dropReply");
    await quiz.teacher.outcome(await session.submit("It is the tilt of the axis."));
    expect([cell.score, cell.attempts.length]).toEqual([6, 2]);
    expect(cell.comments).toEqual(["Marked by your instructor."]);
  });

  test.each([
    ["BEST", 4],
    ["FIRST", 9],
    ["LATEST", 6],
  ])(
    "under %s, a grade of 6 counts while a second attempt waits, and is given again after its %d",
    async (countedAttempt, score) => {
      const quiz = await Quiz.create(schools.canvas, { countedAttempt });
      const { teacher } = quiz;
      const { id, session, cell } = await quiz.handIn();
      await teacher.grade(id, 6);
      const second = await session.submit("It is the tilt of the axis.");
      await teacher.outcome(second);
      expect(cell).toMatchObject({ score: 6, progress: "FullyGraded", needsGrading: true });

      await teacher.mark(second, score);
      await Promise.all([teacher.outcome(id), teacher.outcome(second)]);
      expect(cell).toMatchObject({ score: 6, progress: "FullyGraded", needsGrading: false });
      expect([cell.attempts.length, cell.comments.length]).toEqual([2, 1]);
    },
  );

  test("the best attempt is penalised only while it is the late one", async () => {
    const quiz = await Quiz.create(schools.canvas, { countedAttempt: "BEST" });
    const { lms, activity, teacher } = quiz;
    quiz.course.latePolicy = { percentPerDay: 20 };
    const { id, user, cell } = await quiz.handIn();
    await teacher.grade(id, 6);
    activity.dueAt = new Date();
    const late = await (await launch(lms, { user, activity })).submit("It is the tilt.");
    expect(await teacher.outcome(late)).toMatchObject({ state: "SKIPPED", cause: "LATE_ATTEMPT" });
    await teacher.grade(id, 7);
    expect(cell).toMatchObject({ score: 7, late: false });

    await teacher.grade(late, 10);
    expect(cell).toMatchObject({ score: 8, late: true });
    await teacher.mark(late, 2);
    await teacher.outcome(id);
    expect(cell).toMatchObject({ score: 7, late: false });
  });

  test("a late deduction is not a teacher's edit, but an edit on top of it is", async () => {
    const quiz = await quizDue(new Date(Date.now() - HOUR_MS));
    const { id, user, cell } = await quiz.handIn();
    await quiz.teacher.grade(id, 8);
    expect(cell).toMatchObject({ score: 6, late: true });
    await quiz.teacher.grade(id, 9);
    expect(cell.score).toBe(7);

    quiz.lms.editGrade(quiz.activity, user, 5);
    expect((await quiz.teacher.grade(id, 10)).state).toBe("CONFLICT");
  });

  test("a teacher's zero for missing work stands until the instructor replaces it", async () => {
    const quiz = await quizDue(new Date(Date.now() - HOUR_MS));
    const { user, session } = await quiz.join();
    quiz.lms.editGrade(quiz.activity, user, 0);
    const id = await session.submit();
    await quiz.teacher.outcome(id);
    expect(await quiz.teacher.grade(id, 8)).toMatchObject({ state: "CONFLICT", lmsPoints: 0 });
    await quiz.teacher.resolveConflict(id, "COMARKER");
    expect(quiz.lms.grade(quiz.activity, user).score).toBe(6);
  });

  test.each([
    [
      "an unpublished assignment",
      "UNPUBLISHED",
      (activity: Activity, closed: boolean) => (activity.published = !closed),
    ],
    [
      "a concluded course",
      "COURSE_ENDED",
      (activity: Activity, closed: boolean) => (activity.course.ended = closed),
    ],
  ])("%s stops the grade with its cause, until a retry", async (_name, cause, setClosed) => {
    const quiz = await Quiz.create(schools.canvas);
    quiz.lms.explainsEndedCourses = true;
    const { id, cell } = await quiz.handIn();
    setClosed(quiz.activity, true);
    expect(await quiz.teacher.grade(id, 7)).toMatchObject({
      state: "FAILED",
      cause,
      attempts: 1,
    });
    setClosed(quiz.activity, false);
    await quiz.teacher.retry(id);
    expect(cell.score).toBe(7);
  });

  test("a class's grades go out within Canvas's limit on calls at once", async () => {
    const quiz = await Quiz.create(await newSchool("canvas"));
    const work = await Promise.all(Array.from({ length: 16 }, () => quiz.handIn()));
    const answers = await quiz.teacher.assignment(
      "submissions { nodes { answers { id revision } } }",
    );
    quiz.lms.latencyMs = 300;
    await quiz.teacher.run("mutation ($input: MarkInput!) { markAnswers(input: $input) { id } }", {
      input: {
        answers: answers.submissions.nodes.flatMap(({ answers }: { answers: object[] }) => answers),
        score: 7,
      },
    });
    await eventually(() => expect(work.map(({ cell }) => cell.score)).toEqual(Array(16).fill(7)));
    expect(quiz.lms.calls.filter(({ status }) => status === 403)).toEqual([]);
  });
});
