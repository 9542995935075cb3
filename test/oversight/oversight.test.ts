import { describe, expect, test } from "vitest";
import { revokeApiKey } from "../../src/access/api-keys.js";
import { changePolicy } from "../../src/platforms/policy.js";
import { erasePerson } from "../../src/privacy/erase.js";
import { recordSettings } from "../../src/server/settings-trail.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { GOOD, POOR, QUESTION, useSchool } from "../support/school.js";

const school = useSchool();

async function workspace(settings = {}) {
  const key = await school.key();
  const { tenantId } = await school.app.db.apiKey.findUnique({ where: { id: key.id } });
  const assignment = await key.create({ releasePolicy: "ALWAYS", ...settings });
  return {
    ...{ key, tenantId, assignment },
    setPolicy: (policy) => changePolicy(school.app, tenantId, policy),
    handIn: async (student, text = GOOD) =>
      (await key.scored(await key.submit(assignment, text, { student }))).id,
    async stateOf(id) {
      await untilNoJobsAreLeft(school.app);
      return (await key.read(id)).state;
    },
    async release(submissionIds) {
      const input = { assignmentId: assignment.id, submissionIds, includeFlagged: true };
      const fields = "releases { submission { id } }";
      const { releases } = await key.change("releaseGrades", "ReleaseInput", input, fields);
      return releases.map(({ submission }) => submission.id);
    },
  };
}

describe("the policy", () => {
  test("with a person required, no setting or bulk release gives a model's score", async () => {
    const { key, setPolicy, handIn, stateOf, release } = await workspace();
    await setPolicy({ requiresPerson: true });
    const [marked, other] = [await handIn("ada"), await handIn("bo")];
    expect(await release([marked, other])).toEqual([]);
    await key.mark(marked, 2);
    expect([await stateOf(marked), await stateOf(other)]).toEqual(["GRADED", "WAITING"]);

    await setPolicy({ requiresPerson: false });
    expect(await stateOf(other)).toBe("GRADED");
  });

  test("grades that are out stay, and neither an undo nor a restore brings one back", async () => {
    const { key, assignment, setPolicy, handIn, stateOf } = await workspace();
    const [kept, undone, restored] = [await handIn("a"), await handIn("b"), await handIn("c")];
    await setPolicy({ requiresPerson: true });

    await key.undo(await key.mark(undone, 1));
    for (const name of ["withdrawGrade", "restoreGrade"])
      await key.run(`mutation { ${name}(submissionId: "${restored}") { id } }`);
    await key.update(assignment.id, {
      questions: [{ id: assignment.questions[0].id, points: 30 }],
    });
    expect([await stateOf(undone), await stateOf(restored)]).toEqual(["WAITING", "WAITING"]);
    expect((await key.read(kept)).grade.maxPoints).toBe(30);
  });

  test("it reaches work that was confirmed and held, even before any job has run", async () => {
    const dueAt = new Date(Date.now() + 86_400_000).toISOString();
    const settings = { releasePolicy: "AFTER_REVIEW", holdUntilDue: "GRADES", dueAt };
    const { key, tenantId, assignment, handIn, stateOf, release } = await workspace(settings);
    const id = await handIn("ada");
    await release([id]);
    expect(await stateOf(id)).toBe("HELD");

    await school.app.db.tenant.update({ where: { id: tenantId }, data: { requiresPerson: true } });
    await key.update(assignment.id, { holdUntilDue: "NOTHING" });
    expect(await stateOf(id)).toBe("WAITING");
  });

  test("the least confidence binds a bulk release and the assignment's own policy", async () => {
    const { key, assignment, setPolicy, handIn, stateOf, release } = await workspace({
      releasePolicy: "AFTER_REVIEW",
    });
    const ids = [await handIn("a"), await handIn("b"), await handIn("c", POOR)];
    await untilNoJobsAreLeft(school.app);
    for (const [place, confidence] of [0.9, 0.95, 0.89].entries()) {
      const where = { answer: { submissionId: ids[place] } };
      await school.app.db.prediction.updateMany({ where, data: { confidence } });
    }
    await setPolicy({ leastConfidence: 0.9 });
    await school.app.db.assignment.update({
      where: { id: assignment.id },
      data: { releasePolicy: "ALWAYS" },
    });
    await setPolicy({ leastConfidence: 0.91 });
    await key.update(assignment.id, { confidenceThreshold: 0 });
    expect(await stateOf(ids[1])).toBe("GRADED");
    expect(await release(ids)).toEqual([]);
    expect([await stateOf(ids[0]), await stateOf(ids[2])]).toEqual(["WAITING", "WAITING"]);

    await key.update(assignment.id, { releasePolicy: "AFTER_REVIEW" });
    await setPolicy({ leastConfidence: 0 });
    expect(await release(ids)).toEqual([ids[0], ids[2]]);
  });

  test("an instructor still confirms an assistant's mark, which is a person's", async () => {
    const questions = [QUESTION, QUESTION];
    const room = await school.classroom(await school.register(), {
      releasePolicy: "AFTER_REVIEW",
      questions,
    });
    const { teacher, assignment } = room;
    const { tenantId } = await school.app.db.assignment.findUnique({
      where: { id: assignment.id },
    });
    await changePolicy(school.app, tenantId, { requiresPerson: true });
    const answers = assignment.questions.map(({ id }) => ({ questionId: id, text: GOOD }));
    const id = await (await room.join()).submit(assignment, null, { answers });
    await teacher.scored(id);
    const assistant = await room.join({ role: "assistant" });
    const input = { assignmentId: assignment.id, submissionIds: [id] };
    for (const [place, state] of ["WAITING", "GRADED"].entries()) {
      await assistant.mark(id, 2, {}, place);
      await teacher.change("releaseGrades", "ReleaseInput", input, "leftWaiting");
      expect((await teacher.read(id)).state).toBe(state);
    }
  });
});

describe("the audit trail", () => {
  test("an auditor reads exports, erasures, keys and settings, and no work", async () => {
    const { key, tenantId, assignment, setPolicy, handIn } = await workspace();
    const auditor = await school.key({ tenantId, scopes: ["AUDIT"] });
    const id = await handIn("ada");
    const exporter = await school.key({ tenantId, scopes: ["READ"], name: "Registry" });
    await exporter.run(`{ exportGrades(assignmentId: "${assignment.id}", format: CSV) { name } }`);
    await revokeApiKey(school.app, exporter.id);
    const since = new Date().toISOString();
    await setPolicy({ leastConfidence: 0.5 });
    await expect(auditor.read(id, "id")).rejects.toMatchObject({ code: "NOT_FOUND" });
    await erasePerson(school.app, (await key.read(id, "student { id }")).student.id);

    const trail = async (filter) =>
      (
        await auditor.one(
          "query ($filter: AuditFilter) { auditTrail(filter: $filter) { nodes { action actor { name } detail } } }",
          { filter },
        )
      ).nodes.map(({ action, actor, detail }) => [action, actor?.name, JSON.parse(detail)]);
    expect(await trail({ actorId: exporter.id })).toEqual([
      ["GRADES_EXPORTED", "Registry", { format: "csv", hideNames: false, submissions: 1 }],
    ]);
    expect(await trail({ subjectId: exporter.id })).toMatchObject([
      ["KEY_CREATED", undefined, { scopes: ["READ"] }],
      ["KEY_REVOKED", undefined, null],
    ]);
    const policy = { requiresPerson: false, leastConfidence: 0, judgeAllowed: true };
    expect(
      await trail({ since, actions: ["POLICY_CHANGED", "PERSON_ERASED", "KEY_CREATED"] }),
    ).toEqual([
      ["POLICY_CHANGED", undefined, { from: policy, to: { ...policy, leastConfidence: 0.5 } }],
      ["PERSON_ERASED", undefined, { importedExamples: 0 }],
    ]);
  });

  test("an auditor cannot put a student's name to a grade", async () => {
    const { teacher, join, assignment } = await school.classroom(await school.register());
    const student = await join({ name: "Ada Lovelace" });
    const id = await student.submit(assignment, GOOD);
    await teacher.mark(id, 1);
    await student.run(`mutation { openAppeal(submissionId: "${id}") { id } }`);
    const { person, course } = await student.one("{ viewer { person { id } course { id } } }");
    const trails = `{
      all: auditTrail { nodes { action actor { id name } } }
      theirs: auditTrail(filter: { actorId: "${person.id}" }) { totalCount }
      assignment(id: "${assignment.id}") { auditTrail { nodes { actor { id name } } } } }`;
    const seenWith = async (scopes) =>
      (await school.key({ courseId: course.id, scopes })).run(trails);

    const audited = await seenWith(["AUDIT"]);
    expect(audited.all.nodes).toContainEqual({ action: "APPEAL_OPENED", actor: null });
    expect(audited.theirs.totalCount).toBe(0);
    expect(JSON.stringify(audited)).not.toMatch(new RegExp(`Lovelace|${person.id}`));
    const read = await seenWith(["AUDIT", "READ"]);
    expect(read.theirs.totalCount).toBe(1);
    expect(JSON.stringify(read.all)).toContain("Lovelace");
  });

  test("a course's auditor sees that course alone, deleted assignments included", async () => {
    const site = await school.register();
    const [ours] = [await school.classroom(site), await school.classroom(site)];
    const { courseId } = await school.app.db.assignment.findUnique({
      where: { id: ours.assignment.id },
    });
    await ours.teacher.run(`mutation { deleteAssignment(id: "${ours.assignment.id}") }`);
    const auditor = await school.key({ courseId, scopes: ["AUDIT"] });
    const { nodes } = await auditor.one("{ auditTrail { nodes { action assignmentId } } }");
    expect(new Set(nodes.map(({ assignmentId }) => assignmentId))).toEqual(
      new Set([ours.assignment.id]),
    );
    expect(nodes.map(({ action }) => action)).toEqual(
      expect.arrayContaining(["ASSIGNMENT_CREATED", "ASSIGNMENT_DELETED"]),
    );
    expect(await auditor.one("{ oversight { courses { totalCount } } }")).toEqual({
      courses: { totalCount: 0 },
    });
  });

  test("the server's settings are recorded when they change, and its secret never", async () => {
    const { db, settings } = school.app;
    for (const retentionDays of [undefined, undefined, 400, 400])
      await recordSettings({ db, settings: { ...settings, retentionDays } });
    const events = await db.auditEvent.findMany({
      where: { action: "SERVER_SETTINGS_CHANGED" },
      orderBy: { id: "asc" },
    });
    expect(events.map(({ detail }) => detail.retentionDays)).toEqual([null, 400]);
    expect(JSON.stringify(events)).not.toContain(settings.secret);
  });
});
