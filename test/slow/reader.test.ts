// The server with the real reader. It fails if that cannot be downloaded.
import { expect, onTestFinished, test } from "vitest";
import { createApiKey } from "../../src/access/api-keys.js";
import { freshDataDir } from "../support/data-dir.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { clientOf, GOOD, QUESTION } from "../support/school.js";
import { startTestServer } from "../support/server.js";

const DENIAL =
  "Earth's axis is not tilted, and a hemisphere does not get less direct sunlight or shorter days in winter.";

test("a model from before the reader is refitted before it scores, even if pinned, and a dormant one is left", async () => {
  const dataDir = await freshDataDir();
  let server = await startTestServer({ COMARKER_DATA_DIR: dataDir.path });
  onTestFinished(() => server.close().finally(dataDir.remove));
  const { token } = await createApiKey(server.app, { name: "Test" });
  let key = clientOf(server.url, token);
  const settings = { releasePolicy: "ALWAYS", questions: [QUESTION] };
  const [used, dormant] = [await key.create(settings), await key.create(settings)];
  for (const each of [used, dormant]) await key.submit(each, GOOD, { student: "a" });
  await untilNoJobsAreLeft(server.app);
  const modelOf = ({ questions: [{ id }] }) =>
    key.one(`{ question(id: "${id}") { servingModel { id warnings } lostPin { cause } } }`);
  const { id: modelId } = (await modelOf(used)).servingModel;
  await key.one(
    `mutation { pinModel(questionId: "${used.questions[0].id}", modelId: "${modelId}") { id } }`,
  );
  await untilNoJobsAreLeft(server.app);
  await server.app.db
    .$executeRaw`UPDATE "ModelVersion" SET report = report - 'networks' || '{"warnings": []}'`;
  const before = await modelOf(dormant);
  expect(before.servingModel.warnings).toEqual([
    expect.stringContaining("before Comarker had a reader"),
  ]);

  await server.close();
  server = await startTestServer({
    COMARKER_DATA_DIR: dataDir.path,
    COMARKER_ENCODER: undefined,
    COMARKER_READER: undefined,
  });
  key = clientOf(server.url, token);
  const denial = await key.submit(used, DENIAL, { student: "b" });
  await untilNoJobsAreLeft(server.app);

  const { answers, state } = await key.read(denial);
  const [{ prediction }] = answers;
  expect(prediction.model.id).not.toBe(modelId);
  expect(state === "WAITING" ? prediction.flags : prediction.score).toBeOneOf([["CONTRADICTS"], 0]);
  expect(await modelOf(used)).toMatchObject({
    servingModel: { warnings: [] },
    lostPin: { cause: "READER_ADDED" },
  });
  expect(await modelOf(dormant)).toEqual(before);
}, 600_000);
