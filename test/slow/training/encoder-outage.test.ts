// It needs the sentence encoder's one download from huggingface.co.
import { copyFileSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { findNetworkFiles } from "../../../models/compute/onnx/network-files.js";
import { DEFAULT_LANGUAGE } from "../../../models/language/index.js";
import { createApiKey } from "../../../src/access/api-keys.js";
import { SEASONS } from "../../support/classroom.js";
import { freshDataDir } from "../../support/data-dir.js";
import { clientOf, eventually, GOOD, POOR } from "../../support/school.js";
import { startTestServer } from "../../support/server.js";

test("a model fitted without the encoder is refitted, and a later outage only delays the work", async () => {
  const dataDir = await freshDataDir();
  const [encoder, away] = ["encoder", "away"].map((name) => join(dataDir.path, name));
  const files = await findNetworkFiles("encoder", DEFAULT_LANGUAGE.encoder);
  if (files.kind !== "exported") throw new Error("The default encoder needs no building.");
  mkdirSync(away);
  copyFileSync(files.network, join(away, "model.onnx"));
  copyFileSync(files.tokenizer, join(away, "tokenizer.json"));
  const start = () =>
    startTestServer({ COMARKER_DATA_DIR: dataDir.path, COMARKER_ENCODER: encoder });
  let server = await start();
  onTestFinished(() => server.close().finally(dataDir.remove));
  const { token } = await createApiKey(server.app, { name: "Test" });
  let key = clientOf(server.url, token);
  const servingOf = ({ questions: [{ id }] }) =>
    server.app.db.modelVersion.findFirst({ where: { serves: { id } } });
  const whole = (markCount: number) => ({ markCount, report: { networks: [encoder] } });

  // An install that has never had the encoder works without it.
  const quiz = await key.create({ releasePolicy: "AFTER_REVIEW" });
  await key.addExamples(quiz, SEASONS.examples.slice(0, 10));
  const [toMark, suggested] = [
    await key.submit(quiz, GOOD, { student: "a" }),
    await key.submit(quiz, POOR, { student: "b" }),
  ];
  await key.scored(suggested);
  expect((await servingOf(quiz)).report.warnings).toEqual([
    expect.stringContaining("not available"),
    expect.stringContaining("reader is turned off"),
  ]);
  renameSync(away, encoder);
  await expect
    .poll(() => servingOf(quiz), { timeout: 240_000, interval: 500 })
    .toMatchObject(whole(10));

  await server.close();
  renameSync(encoder, away);
  server = await start();
  key = clientOf(server.url, token);
  const before = await servingOf(quiz);
  await key.mark(toMark, 3);
  const fresh = await key.create({ releasePolicy: "ALWAYS" });
  const stalled = [
    await key.submit(quiz, `${GOOD} I think.`, { student: "c" }),
    await key.submit(fresh, GOOD, { student: "c" }),
  ];
  for (const id of stalled) {
    expect(await key.scored(id)).toMatchObject({
      grade: null,
      answers: [{ prediction: null, scoringError: "ENCODER_UNAVAILABLE" }],
    });
  }
  const trained = await key.create();
  await key.addExamples(trained, SEASONS.examples.slice(0, 5));
  const { id: runId } = await key.one(
    `mutation { trainModel(assignmentId: "${trained.id}") { id } }`,
  );
  const run = () => server.app.db.trainingRun.findUnique({ where: { id: runId } });
  await eventually(async () =>
    expect((await run()).stage).toBe("Waiting for the sentence encoder"),
  );
  const metrics = () => server.app.metrics.registry.metrics();
  expect(await metrics()).toMatch(/^comarker_unscored_answers 2$[^]*^comarker_stalled_answers 2$/m);
  expect([await servingOf(quiz), await servingOf(fresh)]).toEqual([before, null]);
  expect((await key.read(suggested)).answers[0].prediction).not.toBeNull();

  renameSync(away, encoder);
  await key.reaches(stalled[1], "GRADED");
  await eventually(async () =>
    expect((await key.read(stalled[0])).answers[0].prediction).not.toBeNull(),
  );
  await eventually(async () => expect(await servingOf(quiz)).toMatchObject(whole(11)));
  await eventually(async () => expect((await run()).status).toBe("SUCCEEDED"));
  expect(await metrics()).toMatch(/^comarker_unscored_answers 0$/m);
}, 600_000);
