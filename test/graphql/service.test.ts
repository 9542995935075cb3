import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { getIntrospectionQuery } from "graphql";
import pg from "pg";
import { request } from "undici";
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { revokeApiKey } from "../../src/access/api-keys.js";
import { LIMITS } from "../../src/runtime/limits.js";
import { graphqlClient } from "../support/graphql.js";
import { serve } from "../support/loopback.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { GOOD, useSchool } from "../support/school.js";
import { startTestServer } from "../support/server.js";
import { subscribe } from "../support/subscription.js";

const school = useSchool({ COMARKER_PRIVATE_WEBHOOK_HOSTS: "127.0.0.1" });
const RATE = 150;
let key, second;

beforeAll(async () => {
  key = await school.key();
  const env = {
    COMARKER_DATA_DIR: school.app.settings.dataDir,
    COMARKER_KEY_REQUESTS_PER_MINUTE: `${RATE}`,
  };
  second = await startTestServer(env, { worker: false });
});
afterAll(() => second.close());

const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join(" ");
const nested = (depth) =>
  `{ assignment(id: "x") { ${"course { assignments(first: 1) { nodes { ".repeat(depth)} id ${"} } } ".repeat(depth)} } }`;

describe("limits", () => {
  const doubling = times(30, (n) => `fragment f${n} on Query { ...f${n + 1} ...f${n + 1} }`);
  test.each([
    ["bodyBytes", "{ viewer { role } }", { padding: "a".repeat(LIMITS.bodyBytes) }],
    ["queryLength", `{ viewer { role } } # ${"a".repeat(LIMITS.queryLength)}`],
    ["queryTokens", `{ viewer { ${times(LIMITS.queryTokens, () => "role")} } }`],
    ["queryFields", `{ viewer { ${times(LIMITS.queryFields + 1, () => "role")} } }`],
    ["queryFields", `{ ...f0 } ${doubling} fragment f30 on Query { __typename }`],
    ["queryDepth", nested(6)],
    ["queryAliases", `{ viewer { ${times(LIMITS.queryAliases + 1, (n) => `a${n}: role`)} } }`],
    [
      "queryCost",
      "{ assignments(first: 200) { nodes { submissions(first: 200) { nodes { answers { marks { id score } } } } } } }",
    ],
    ["variableValues", "{ viewer { role } }", { list: Array(LIMITS.variableValues).fill(0) }],
    ["pageSize", "{ assignments(first: 201) { totalCount } }"],
  ])("a request past %s is refused, by that name", async (name, query, variables?) => {
    const refusal = {
      message: expect.stringContaining(`(${name})`),
      extensions: { code: "LIMIT_EXCEEDED" },
    };
    expect((await key.send(query, variables)).errors).toMatchObject([refusal]);
  });

  test("of many wrong items in a variable, only the first is looked at", async () => {
    const { errors } = await key.send(
      `mutation ($all: [ExampleInput!]!) { addExamples(assignmentId: "x", examples: $all) { id } }`,
      { all: Array(150_000).fill(1) },
    );
    expect(errors).toMatchObject([
      { message: expect.stringContaining("[0]"), extensions: { code: "BAD_USER_INPUT" } },
    ]);
  });

  test("a fragment is not a level of depth", async () => {
    const chain = times(20, (n) => `fragment f${n} on Query { ...f${n + 1} }`);
    const query = `{ ...f0 } ${chain} fragment f20 on Query { __typename }`;
    expect(await key.run(query)).toEqual({ __typename: "Query" });
  });

  test("the limits hold for subscriptions, and on how many are open", async () => {
    const caller = await school.key();
    const id = await caller.submit(await caller.create(), GOOD, { student: "s" });
    const open = async (fields) =>
      (
        await subscribe(
          caller,
          `subscription { submissionChanged(id: "${id}") { ${fields} } }`,
        ).next()
      ).value;
    expect((await open(times(101, (n) => `a${n}: id`))).errors[0].message).toContain(
      "queryAliases",
    );
    const events = await Promise.all(
      Array.from({ length: LIMITS.openSubscriptions + 1 }, () => open("id")),
    );
    expect(events.flatMap(({ errors = [] }) => errors)).toMatchObject([
      { message: expect.stringContaining("openSubscriptions") },
    ]);
  });

  test("the rate is counted for each key, across servers", async () => {
    const busy = await school.key();
    const ask = (url, { token }) => graphqlClient(url, token).post("{ __typename }");
    await Promise.all(Array.from({ length: RATE }, () => ask(school.url, busy)));
    const refused = await ask(second.url, busy);
    expect([refused.status, refused.headers.has("retry-after")]).toEqual([429, true]);
    expect((await refused.json()).errors[0].extensions).toEqual({
      code: "RATE_LIMITED",
      retryable: true,
    });
    expect((await ask(second.url, await school.key())).status).toBe(200);
  });

  test("introspection is within the limits", async () => {
    expect((await key.run(getIntrospectionQuery())).__schema.queryType.name).toBe("Query");
  });
});

describe("errors", () => {
  test.each([
    ["{ viewer {", {}, "GRAPHQL_PARSE_FAILED"],
    ["{ nothing }", {}, "GRAPHQL_VALIDATION_FAILED"],
    ["{ ...a } fragment a on Query { ...a }", {}, "GRAPHQL_VALIDATION_FAILED"],
    ["query ($n: Int!) { courses(first: $n) { totalCount } }", { n: "many" }, "BAD_USER_INPUT"],
    ["query ($id: ID!) { assignment(id: $id) { id } }", { id: "\0" }, "INVALID_INPUT"],
    [
      'mutation { createAssignment(input: { title: "A", kind: ESSAY, question: "Why?", maxScore: 0 }) { id } }',
      {},
      "INVALID_SCALE",
    ],
    [undefined, {}, "INVALID_INPUT"],
  ])("%s gets a stable code and no stack trace", async (query, variables, code) => {
    expect((await key.send(query, variables)).errors[0].extensions).toEqual({
      code,
      retryable: false,
    });
  });

  test("a fault of ours shows the caller nothing of its cause", async () => {
    const { id, questions } = await key.create();
    const { db } = school.app;
    const sound = await db.questionVersion.findFirstOrThrow({
      where: { questionId: questions[0].id },
    });
    const damaged = await db.questionVersion.create({
      data: { ...sound, id: undefined, number: 2, items: "damaged" },
    });
    await db.question.update({ where: { id: questions[0].id }, data: { versionId: damaged.id } });
    const { errors } = await key.send(
      `{ assignment(id: "${id}") { questions { criteria { name } } } }`,
    );
    expect(errors).toMatchObject([{ message: "Something failed here. Try again." }]);
    expect(errors[0].extensions).toEqual({ code: "INTERNAL_SERVER_ERROR", retryable: true });
  });
});

describe("subscriptions", () => {
  test("one server streams the changes that another makes, until the key is revoked", async () => {
    const caller = await school.key();
    const id = await caller.submit(await caller.create(), GOOD, { student: "s" });
    await caller.scored(id);
    const { tenantId } = await school.app.db.apiKey.findUnique({ where: { id: caller.id } });
    const reader = await school.key({ tenantId, scopes: ["READ"] });
    const events = subscribe(
      graphqlClient(second.url, reader.token),
      `subscription { submissionChanged(id: "${id}") { state grade { points } } }`,
    );
    const next = async () => (await events.next()).value?.data.submissionChanged;
    expect(await next()).toEqual({ state: "WAITING", grade: null });
    await caller.mark(id, 2);
    expect(await next()).toEqual({ state: "GRADED", grade: { points: 2 } });
    await revokeApiKey(school.app, reader.id);
    await caller.mark(id, 3);
    expect(await next()).toBeUndefined();
  });

  test("training progress ends with the run", async () => {
    const assignment = await key.create();
    await key.addExamples(assignment);
    const { id } = await key.one(
      `mutation { trainModel(assignmentId: "${assignment.id}") { id } }`,
    );
    const runs = [];
    const client = graphqlClient(
      second.url,
      (
        await school.key({
          tenantId: (await school.app.db.apiKey.findUnique({ where: { id: key.id } })).tenantId,
        })
      ).token,
    );
    for await (const { data } of subscribe(
      client,
      `subscription { trainingProgress(id: "${id}") { status progress } }`,
    ))
      runs.push(data.trainingProgress);
    expect(runs.at(-1)).toEqual({ status: "SUCCEEDED", progress: 1 });
  });
});

test("a query in the URL cannot slip past the limits behind a harmless body", async () => {
  const body = JSON.stringify({ query: "{ __typename }" });
  const { statusCode } = await request(`${school.url}/graphql?query={viewer{__typename}}`, {
    method: "GET",
    headers: { authorization: `Bearer ${key.token}`, "content-type": "application/json" },
    body,
  });
  expect(statusCode).toBe(400);
});

test("a page of 100 submissions with explanations takes no query for each of them", async () => {
  const assignment = await key.create({ releasePolicy: "ALWAYS" });
  const ids = await Promise.all(
    Array.from({ length: 100 }, (_, n) => key.submit(assignment, GOOD, { student: `s${n}` })),
  );
  for (const id of ids) await key.scored(id);

  const statements = async (first) => {
    const seen = vi.spyOn(pg.Connection.prototype, "parse");
    const { submissions } =
      await key.one(`{ assignment(id: "${assignment.id}") { submissions(first: ${first}) { nodes {
      late student { name } deliveries { state } appeals { id } grade { points parts { explanation { summary } } }
      answers { question { text } mark { score } prediction { model { number } explanation { spans { start } keyPoints { met } } } } } } } }`);
    // The worker's polling goes through the same driver, and reads no table of ours.
    const count = seen.mock.calls.filter(([{ text }]) => text.includes('"public".')).length;
    seen.mockRestore();
    expect(submissions.nodes).toHaveLength(first);
    return count;
  };
  // A job that is still under way can only add to a count.
  const fewest = async (first) => Math.min(await statements(first), await statements(first));
  await untilNoJobsAreLeft(school.app);
  const few = await fewest(2);
  expect(few).toBeGreaterThan(5);
  // Two fields that reach one loader share its batch only if their own queries end together.
  expect(await fewest(100)).toBeLessThan(few + 10);
});

describe("for integrators", () => {
  test("the manual's examples run, each on the ids that the ones before it returned", async () => {
    const manual = readFileSync(new URL("../../docs/graphql.md", import.meta.url), "utf8");
    const examples = [...manual.matchAll(/```graphql\n(.*?)```/gs)].map(([, query]) => query);
    expect(examples.length).toBeGreaterThan(5);
    const variables = {};
    for (const query of examples) {
      if (query.startsWith("subscription")) {
        for await (const { errors } of subscribe(
          { post: (text, _, ...rest) => key.post(text, variables, ...rest) },
          query,
        ))
          expect(errors).toBeUndefined();
        continue;
      }
      const { createAssignment, trainModel, submit } = await key.run(query, variables);
      variables.assignmentId ??= createAssignment?.id;
      variables.runId ??= trainModel?.id;
      variables.submissionId ??= submit?.id;
      variables.answerId ??= submit?.answers[0].id;
    }
    expect((await key.read(variables.submissionId)).grade.parts[0].givenBy).toBe("PERSON");
    for (const [name, limit] of Object.entries(LIMITS)) {
      expect(manual).toMatch(new RegExp(`\`${name}\` +\\| ${limit.toLocaleString("en")} `));
    }
  });

  test("so do those of the pages for events and for administrators", async () => {
    const caller = await school.key();
    await caller.mark(await caller.submit(await caller.create(), GOOD, { student: "s" }), 2);
    const receiver = await serve((_request, response) => response.end());
    onTestFinished(receiver.close);
    const variables = { after: "0", url: receiver.url };
    const pages = ["events", "administrators"].map((name) =>
      readFileSync(new URL(`../../docs/${name}.md`, import.meta.url), "utf8"),
    );
    const examples = [...pages.join("").matchAll(/```graphql\n(.*?)```/gs)];
    expect(examples).toHaveLength(5);
    for (const [, query] of examples) {
      const post = (text, _, ...rest) => caller.post(text, variables, ...rest);
      const { errors } = query.startsWith("subscription")
        ? (await subscribe({ post }, query).next()).value
        : await caller.send(query, variables);
      expect(errors).toBeUndefined();
    }
  });

  test("the example script goes from a key to explained scores to a webhook", async () => {
    const env = { ...process.env, COMARKER_URL: school.url, COMARKER_KEY: key.token };
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ["examples/explained-scores.ts"],
      { env },
    );
    expect(stdout).toMatch(/^[23] of 3 .*\n +\+\d\.\d\d +\S/m);
    expect(stdout).toMatch(/^Webhook: GRADE_RELEASED, student 1042, [23] of 3$/m);
  });
});
