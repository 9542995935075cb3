import { afterAll, expect, test } from "vitest";
import { changePolicy } from "../../src/platforms/policy.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { GOOD, POOR, useSchool } from "../support/school.js";
import { startStubJudge } from "../support/stub-judge.js";

const stub = await startStubJudge(() => ({ score: 2 }));
const school = useSchool({
  COMARKER_JUDGE_URL: stub.url,
  COMARKER_JUDGE_MODEL: "stub",
  COMARKER_JUDGE_CONCURRENCY: "1",
});
afterAll(() => stub.close());

test("where the judge is ruled out, it is sent nothing, and its scores become no grade", async () => {
  const { db } = school.app;
  const key = await school.key();
  const dueAt = new Date(Date.now() + 86_400_000).toISOString();
  const assignment = await key.create({ holdUntilDue: "GRADES", dueAt });
  const held = await key.submit(assignment, GOOD, { student: "ada" });
  const { model } = (await key.scored(held)).answers[0].prediction;
  const release = (id) =>
    key.change(
      "releaseGrades",
      "ReleaseInput",
      { assignmentId: assignment.id, submissionIds: [id] },
      "leftWaiting",
    );
  await release(held);
  await untilNoJobsAreLeft(school.app);
  expect((await key.read(held)).state).toBe("HELD");
  const shown = () =>
    key.one("{ oversight { models { judged } sharedModels { judge judgeHost } } }");
  expect(await shown()).toEqual({
    models: { judged: 1 },
    sharedModels: { judge: "stub", judgeHost: new URL(stub.url).host },
  });

  const { tenantId } = await db.apiKey.findUnique({ where: { id: key.id } });
  await changePolicy(school.app, tenantId, { judgeAllowed: false });
  stub.calls = [];
  await key.update(assignment.id, { holdUntilDue: "NOTHING" });
  await key.scored(await key.submit(assignment, POOR, { student: "bo" }));
  await untilNoJobsAreLeft(school.app);
  expect((await key.read(held)).state).toBe("WAITING");
  expect((await shown()).models.judged).toBe(0);
  await expect(
    key.run(
      `{ scoreText(assignmentId: "${assignment.id}", modelId: "${model.id}", text: "Tilt.") { score } }`,
    ),
  ).rejects.toMatchObject({ code: "CONFLICT" });

  await release(held);
  const { grade } = await key.read(held, "grade { parts { prediction { model { id } } } }");
  const { id } = grade.parts[0].prediction.model;
  expect(await db.modelVersion.findUnique({ where: { id } })).toMatchObject({ judge: null });
  expect(stub.calls).toEqual([]);
});

test("a batch that is being read stops when the judge is ruled out", async () => {
  const key = await school.key();
  const { tenantId } = await school.app.db.apiKey.findUnique({ where: { id: key.id } });
  const { id } = await key.create();
  const texts = JSON.stringify(["The tilt.", "The orbit.", "The clouds."]);
  const score = () =>
    key.one(`{ scoreTexts(assignmentId: "${id}", texts: ${texts}) { prediction { score } } }`);
  stub.calls = [];
  stub.reply = async () => {
    await changePolicy(school.app, tenantId, { judgeAllowed: false });
    return { score: 2 };
  };
  await expect(score()).rejects.toMatchObject({ code: "JUDGE_UNAVAILABLE" });
  expect(await score()).toHaveLength(3);
  expect(stub.calls).toHaveLength(1);
});
