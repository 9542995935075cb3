import { expect, onTestFinished, test } from "vitest";
import { createApiKey } from "../../src/access/api-keys.js";
import { Caller } from "../support/classroom.js";
import { startTestServer } from "../support/server.js";

test("one tenant's backlog of training does not keep another's run waiting behind it", async () => {
  const { app, url, close } = await startTestServer({}, { worker: false });
  onTestFinished(close);
  const assignmentsInOrder = [];
  for (const runs of [3, 1]) {
    const tenant = new Caller(url, (await createApiKey(app, { name: "Test" })).token);
    for (let run = 0; run < runs; run++) {
      assignmentsInOrder.push(await tenant.createAssignment());
      await tenant.train(assignmentsInOrder.at(-1));
    }
  }

  const taken = [];
  for (let job; (job = await app.jobs.claim("train"));) {
    const where = { trainingRuns: { some: { id: job.payload.runId } } };
    const { assignmentId } = await app.db.question.findFirstOrThrow({ where });
    taken.push(assignmentsInOrder.indexOf(assignmentId));
  }
  expect(taken).toEqual([0, 3, 1, 2]);
});
