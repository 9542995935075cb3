// Takes each step both in a real course and in the rules, and compares what follows.
import { parse } from "csv-parse/sync";
import { expect } from "vitest";
import { handlersFor } from "../../../src/worker/handlers.js";
import { Mirror } from "../../support/mirror.js";
import { GOOD, POOR, QUESTION } from "../../support/school.js";
import { Rules } from "./rules.js";

const QUESTIONS = {
  plain: () => ({ parts: [{ key: "all", min: 0, top: 3 }], points: 3, rescalings: 0 }),
  rubric: () => ({
    parts: ["a", "b"].map((key) => ({ key, name: key, min: 0, top: 4 })),
    points: 8,
    rescalings: 0,
  }),
};
const WORK = `id attempt counts draft student { externalId } otherGrade { points kept } appeals { resolvedAt }
  grade { id points maxPoints } deliveries { id state } answers { id revision }`;
const pick = (list, choice) => list[choice % list.length];
const near = (number) => expect.closeTo(number, 3);

function inputFor({ id, parts, points }) {
  const scale = ({ min, top }) => ({ min, max: top });
  return parts[0].name
    ? { id, points, criteria: parts.map((part) => ({ name: part.name, scale: scale(part) })) }
    : { id, points, scale: scale(parts[0]) };
}

/** Runs the jobs in turn, so that a seed gives one course of events. A refit may always lag, and here does. */
async function runJobs(app) {
  const handlers = handlersFor(app);
  for (;;) {
    // pg-boss's API would take two statements for each queue, at every one of thousands of steps.
    const { rows } = await app.jobs.pool.query("DELETE FROM pgboss.job RETURNING name, data");
    const jobs = new Map(
      rows.filter(({ name }) => name !== "refresh").map((job) => [JSON.stringify(job), job]),
    );
    if (jobs.size === 0) return;
    for (const { name, data } of jobs.values())
      await handlers[name](data, new AbortController().signal);
  }
}

export async function openCourse(school, site, { kinds, ...settings }) {
  const rules = new Rules(
    kinds.map((kind) => QUESTIONS[kind]()),
    { ...settings, maxAttempts: 2 },
  );
  const questions = rules.questions.map((question) => ({ ...QUESTION, ...inputFor(question) }));
  const room = await school.classroom(site, { ...rules.settings, questions });
  const { assignment, activity, teacher } = room;
  for (const [place, { id }] of assignment.questions.entries()) rules.questions[place].id = id;
  for (const student of rules.students) {
    const user = site.lms.addUser({ course: activity.course });
    student.section = site.lms.addGroup(activity.course, user.name, [user]);
    student.client = await school.launch(site.lms, { user, activity });
  }
  const isCanvas = site.lms.dialect.name === "canvas";
  // Moodle launches an assistant as an instructor.
  const markers = [
    { client: teacher, byAssistant: false, pages: new Map() },
    { client: await room.join({ role: "assistant" }), byAssistant: isCanvas, pages: new Map() },
  ];
  let comments = 0;
  const mirror = new Mirror();

  /** The step must be refused exactly when the rules refuse it. */
  async function both(call, expected) {
    expect(
      await call.then(
        () => undefined,
        (error) => error.code,
      ),
    ).toBe(expected);
  }

  /** A marker's page for one answer: as it is now, or as they last had it. */
  function pageOf({ marker, attempt, place, stale }) {
    const { pages, byAssistant } = marker;
    const answer = attempt.shown.answers[place];
    if (!stale || !pages.has(answer.id)) {
      const { parts } = structuredClone(rules.questions[place]);
      pages.set(answer.id, {
        answers: [answer],
        seen: rules.seen(attempt, place),
        parts,
        byAssistant,
      });
    }
    return pages.get(answer.id);
  }

  function save(step, page, given, shares) {
    const input = {
      answers: page.answers,
      ...given,
      comment: `Comment ${++comments}`,
      answersAppeal: true,
    };
    const call = step.marker.client.change("markAnswers", "MarkInput", input);
    return both(call, rules.mark(step.attempt, step.place, page, shares));
  }

  const on = (client, name, { shown }) =>
    client.run(`mutation { ${name}(submissionId: "${shown.id}") { id } }`);

  /** For the whole class, the student's section, which is theirs alone, or a selection. */
  async function posting(name, { student, attempt, numbers: [whose] }, apply) {
    const { course } = await teacher.one("{ viewer { course { groups { id externalId } } } }");
    const { id: groupId } = course.groups.find(
      ({ externalId }) => externalId === String(student.section.serial),
    );
    const scope = pick([{}, { groupId }, { submissionIds: [attempt.shown.id] }], whose);
    await teacher.change(
      name,
      "PostingInput",
      { assignmentId: assignment.id, ...scope },
      "changed",
    );
    apply((whose % 3 === 0 ? rules.students : [student]).flatMap(({ attempts }) => attempts));
  }

  function edit(place, change) {
    const question = rules.questions[place];
    const before = JSON.stringify(question.parts);
    change(question);
    if (JSON.stringify(question.parts) !== before) question.rescalings++;
    return teacher.update(assignment.id, { questions: rules.questions.map(inputFor) });
  }

  const steps = {
    submit({ student, numbers: [text] }) {
      const answers = rules.questions.map(({ id }) => ({
        questionId: id,
        text: pick([GOOD, POOR], text),
      }));
      return both(student.client.submit(assignment, null, { answers }), rules.submit(student));
    },
    look: (step) => void pageOf({ ...step, stale: false }),
    mark(step) {
      const page = pageOf(step);
      const scores = page.parts.map(
        ({ min, top }, at) => min + (step.numbers[at] % (top - min + 1)),
      );
      const shares = Object.fromEntries(
        page.parts.map(({ key, top }, at) => [key, scores[at] / top]),
      );
      const criteria = page.parts.map(({ name }, at) => ({ name, score: scores[at] }));
      return save(step, page, page.parts[0].name ? { criteria } : { score: scores[0] }, shares);
    },
    /** As a page does, it sends back the scores that it was shown. */
    async comment(step) {
      const page = pageOf(step);
      const { mark } = await teacher.one(
        `{ answer(id: "${page.answers[0].id}") { mark { score criteria { name score } } } }`,
      );
      return save(
        step,
        page,
        mark?.criteria.length ? { criteria: mark.criteria } : { score: mark?.score },
      );
    },
    undo(step) {
      const page = pageOf(step);
      return both(
        step.marker.client.undo(page.answers),
        rules.undo(step.attempt, step.place, page),
      );
    },
    async release({ attempt }) {
      const input = {
        assignmentId: assignment.id,
        submissionIds: [attempt.shown.id],
        includeFlagged: true,
      };
      await teacher.change("releaseGrades", "ReleaseInput", input, "leftWaiting");
      const { answers } = await teacher.read(
        attempt.shown.id,
        "answers { prediction { score criteria { name score } } }",
      );
      const sharesIn = ({ prediction: { score, criteria } }, place) =>
        Object.fromEntries(
          rules.questions[place].parts.map(({ key, name, top }) => [
            key,
            (criteria.find((criterion) => criterion.name === name)?.score ?? score) / top,
          ]),
        );
      rules.release(attempt, answers.map(sharesIn));
    },
    withdraw: ({ attempt }) => both(on(teacher, "withdrawGrade", attempt), rules.withdraw(attempt)),
    restore: ({ attempt }) => both(on(teacher, "restoreGrade", attempt), rules.restore(attempt)),
    post: (step) => posting("postGrades", step, (attempts) => rules.post(attempts)),
    unpost: (step) => posting("unpostGrades", step, (attempts) => rules.unpost(attempts)),
    hold() {
      const postsManually = (rules.settings.postsManually = !rules.settings.postsManually);
      return teacher.update(assignment.id, { postsManually });
    },
    appeal: ({ student, attempt }) =>
      both(on(student.client, "openAppeal", attempt), rules.appeal(attempt)),
    async extend({ student, numbers: [extra] }) {
      const { id: studentId } = await school.app.db.person.findFirstOrThrow({
        where: {
          externalId: student.client.user.id,
          enrolments: { some: { course: { assignments: { some: { id: assignment.id } } } } },
        },
      });
      student.extraAttempts = extra % 2;
      const input = {
        assignmentId: assignment.id,
        studentId,
        extraAttempts: student.extraAttempts,
      };
      await teacher.change("grantExtension", "ExtensionInput", input, "attemptsLeft");
    },
    rescale: ({ place, numbers: [part, size] }) =>
      edit(place, ({ parts }) => {
        const [min, top] = pick(
          [
            [0, 2],
            [0, 3],
            [0, 8],
            [0, 10],
            [1, 5],
            [0, 5],
          ],
          size,
        );
        Object.assign(pick(parts, part), { min, top });
      }),
    rename: ({ place }) =>
      edit(place, ({ parts }) => {
        if (parts[0].name) parts[0].name += "+";
      }),
    reorder: ({ place }) => edit(place, ({ parts }) => parts.reverse()),
    reweigh: ({ place, numbers: [points] }) =>
      edit(place, (question) => (question.points = 1 + (points % 12))),
    /** A share that no marks here can give. */
    editInLms({ student }) {
      const { score, maximum } = cellOf(student);
      if (score === null || student.edit) return;
      site.lms.editGrade(activity, student.client.user, 0.9137 * maximum);
      student.edit = { share: 0.9137, over: countedGrade(student), state: "unnoticed" };
    },
    async resolve({ student, numbers: [side] }) {
      if (student.edit?.state !== "conflict") return;
      const { id } = conflictOf(student);
      // Moodle shows a tool's grade again only once the teacher has unticked "Overridden".
      if (side % 2 === 1 && !isCanvas)
        site.lms.grade(activity, student.client.user).overridden = false;
      await teacher.run(
        `mutation { resolveDeliveryConflict(id: "${id}", keep: ${pick(["LMS", "COMARKER"], side)}) { id } }`,
      );
      student.edit = side % 2 === 0 ? { ...student.edit, state: "kept" } : null;
    },
  };

  const cellOf = ({ client }) => ({
    score: site.lms.grade(activity, client.user).score,
    maximum: activity.column.scoreMaximum,
  });
  const conflictOf = ({ attempts }) =>
    attempts.flatMap(({ shown }) => shown.deliveries).find(({ state }) => state === "CONFLICT");
  const countedGrade = ({ attempts }) => attempts.find(({ shown }) => shown.counts)?.shown.grade.id;

  function compare(student, rows) {
    for (const attempt of student.attempts) {
      const grade = rules.grade(attempt);
      const { shown } = attempt;
      expect(shown.grade).toEqual(
        grade && { id: expect.any(String), points: near(grade.points), maxPoints: grade.maxPoints },
      );
      expect(shown.draft).toBe(rules.isDraft(attempt));
      expect(mirror.grades.get(shown.id) ?? null).toEqual(shown.grade);
      expect(mirror.appeals.has(shown.id)).toBe(shown.appeals.at(-1)?.resolvedAt === null);
      expect(shown.appeals.at(-1)?.resolvedAt === null).toBe(attempt.appeal?.closedBy === null);
    }
    const counted = student.attempts.find(({ shown }) => shown.counts);
    expect(mirror.counted.get(student.client.user.id) ?? null).toBe(
      counted?.shown.grade.points ?? null,
    );
    const candidates = rules.counting(student);
    if (counted) expect(candidates).toContain(counted);
    else
      expect(candidates.length === 0 || candidates.some(({ withdrawn }) => withdrawn)).toBe(true);

    // A teacher's own grade is never replaced unasked, and each new grade of ours asks again, unless
    // the teacher's was kept over one of the same share.
    const { edit: lms } = student;
    if (lms && lms.over !== countedGrade(student)) {
      const isSame =
        counted && counted === lms.counted && Math.abs(counted.lastShare - lms.ours) < 1e-6;
      const state = lms.state === "kept" && isSame ? "kept" : "conflict";
      Object.assign(lms, { over: countedGrade(student), state });
    }
    if (lms) Object.assign(lms, { counted, ours: counted?.lastShare });
    // Canvas is sent the same grade again after a later attempt has waited, which finds an edit sooner.
    const mayFindSooner = isCanvas && student.attempts.length > 1 && lms?.state === "unnoticed";
    if (mayFindSooner && conflictOf(student)) lms.state = "conflict";
    const { score, maximum } = cellOf(student);
    const share = lms?.share ?? counted?.lastShare;
    expect(score).toEqual(share === undefined ? null : expect.closeTo(share * maximum, 1.9));
    if (counted) {
      const noticed = lms && lms.state !== "unnoticed";
      const points = noticed && expect.closeTo(lms.share * rules.grade(counted).maxPoints, 1);
      expect(counted.shown.otherGrade).toEqual(
        noticed ? { points, kept: lms.state === "kept" } : null,
      );
    }

    for (const [index, attempt] of student.attempts.entries()) {
      const row = rows.find(
        (each) =>
          each["Student id"] === student.client.user.id && each.Attempt === String(index + 1),
      );
      const { grade, otherGrade } = attempt.shown;
      expect(row.Points).toBe(String((otherGrade?.kept ? otherGrade.points : grade?.points) ?? ""));
      if (!grade) continue;
      for (const place of rules.questions.keys()) {
        const heading = rules.questions.length > 1 ? `Score ${place + 1}` : "Score";
        expect(Number(row[heading])).toEqual(near(rules.score(attempt, place)));
      }
    }
  }

  async function check() {
    await runJobs(school.app);
    rules.settle();
    const {
      assignment: all,
      exportGrades,
      events,
    } = await teacher.run(`{
      assignment(id: "${assignment.id}") { submissions(first: 10) { nodes { ${WORK} } } }
      ${mirror.field}
      exportGrades(assignmentId: "${assignment.id}", format: CSV) { base64 } }`);
    mirror.take(events);
    const rows = parse(Buffer.from(exportGrades.base64, "base64"), { columns: true, bom: true });
    for (const student of rules.students) {
      const own = all.submissions.nodes.filter(
        (work) => work.student.externalId === student.client.user.id,
      );
      expect(own).toHaveLength(student.attempts.length);
      for (const shown of own) student.attempts[shown.attempt - 1].shown = shown;
      compare(student, rows);
    }
  }

  return async function take({ kind, choices: [who, which, where, by], ...step }) {
    const student = pick(rules.students, who);
    const attempt = pick(student.attempts, which);
    const aimed = {
      student,
      attempt,
      place: where % rules.questions.length,
      marker: markers[Number(by % 3 === 0)],
    };
    await steps[attempt ? kind : "submit"]({ ...step, ...aimed });
    await check();
  };
}
