import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startSandbox } from "../../lti/sandbox/index.js";
import { packagePath } from "../../models/package-root.js";
import { createApiKey } from "../../src/access/api-keys.js";
import { listen } from "../../src/http/listener.js";
import { createInvitation } from "../../src/platforms/invitations.js";
import { Caller } from "../support/classroom.js";
import { startTestServer } from "../support/server.js";

let server, app, lms;
beforeAll(async () => {
  server = await startTestServer({}, { worker: false });
  app = server.app;
  lms = await startSandbox({ dialect: "moodle" });
});
afterAll(() => Promise.all([server.close(), lms.close()]));

const get = (path, headers = {}) => fetch(server.url + path, { headers, redirect: "manual" });
const bearer = (token) => ({ Authorization: `Bearer ${token}` });
const policyOf = async (path) => (await get(path)).headers.get("Content-Security-Policy");

test.each([
  ["/health/live", 200],
  ["/health/ready", 200],
  ["/lti/keys", 200],
  ["/app/", 200],
  ["/app", 302],
  ["/metrics", 401],
  ["/graphql?query={__typename}", 401],
  ["/app/assets/", 404],
  ["/app/assets/%", 404],
  ["/package.json", 404],
])("an anonymous GET of %s is answered with %i", async (path, status) => {
  const response = await get(path);
  expect(response.status).toBe(status);
  expect(response.headers.get("X-Content-Type-Options")).toBe("nosniff");
  expect(await response.text()).not.toContain("node_modules");
});

test("only a registered platform may frame the pages, which run only their own scripts", async () => {
  expect(await policyOf("/app/")).toContain("frame-ancestors 'none'");
  await lms.register(await createInvitation(app));

  const directives = (await policyOf("/app/")).split("; ");
  expect(directives).toEqual(
    expect.arrayContaining([
      "default-src 'none'",
      "script-src 'self'",
      "style-src 'self'",
      `frame-ancestors ${lms.url}`,
    ]),
  );
  expect(await policyOf("/app/graphiql.html")).toContain("frame-ancestors 'none'");
});

test("assets are cached for good, and the page that names them never", async () => {
  const [asset] = readdirSync(packagePath("dist/web/assets"));
  expect((await get(`/app/assets/${asset}`)).headers.get("Cache-Control")).toContain("immutable");
  expect((await get("/app/")).headers.get("Cache-Control")).toBe("no-store");
});

test("metrics show the queues to a workspace's key, and to nobody of one LMS", async () => {
  const { token } = await createApiKey(app, { name: "prometheus" });
  const caller = new Caller(server.url, token);
  const assignmentId = await caller.createAssignment();
  await caller.ask("mutation ($input: SubmitInput!) { submit(input: $input) { id } }", {
    input: { assignmentId, text: "The tilt.", student: "1" },
  });
  app.metrics.deliveryFailures.inc({ cause: "TIMEOUT" });

  const lines = (await (await get("/metrics", bearer(token))).text()).split("\n");
  expect(lines).toEqual(
    expect.arrayContaining([
      'comarker_queue_depth{queue="score"} 1',
      'comarker_queue_depth{queue="train"} 0',
      expect.stringMatching(/^comarker_queue_age_seconds\{queue="score"\} (?!0$)/),
      "comarker_unscored_answers 1",
      "comarker_backup_age_seconds +Inf",
      'comarker_delivery_failures_total{cause="TIMEOUT"} 1',
    ]),
  );

  const alerts = readFileSync(packagePath("deploy/alerts.yml"), "utf8");
  for (const [name] of alerts.matchAll(/comarker_\w+/g)) {
    expect(
      lines.some((line) => line.startsWith(name)),
      name,
    ).toBe(true);
  }

  const { tenantId } = await app.db.platform.findFirstOrThrow();
  const ofOneLms = await createApiKey(app, { name: "integration", tenantId });
  for (const refused of [ofOneLms.token, "unknown"]) {
    expect((await get("/metrics", bearer(refused))).status).toBe(401);
  }
});

test("a proxy's request id is kept, and anything else in its place is not", async () => {
  const idFor = async (given) =>
    (await get("/health/live", { "X-Request-Id": given })).headers.get("X-Request-Id");
  expect(await idFor("0123456789abcdef")).toBe("0123456789abcdef");
  expect(await idFor("my name is Student 1")).toMatch(/^[\da-f-]{36}$/);
});

test("a port in use is reported by number", async () => {
  await expect(listen("127.0.0.1", server.port)).rejects.toMatchObject({
    code: "PORT_UNAVAILABLE",
    message: expect.stringContaining(`port ${server.port}`),
  });
});

test("a request that is under way at shutdown is answered", async () => {
  const listener = await listen("127.0.0.1", 0);
  let closed;
  listener.answerWith((incoming, response) => {
    closed = listener.close();
    incoming.pipe(response);
  });
  const outgoing = request({ host: "127.0.0.1", port: listener.port, method: "POST" });
  outgoing.write("begun, ");
  const [response] = await once(outgoing, "response");
  outgoing.end("and ended");

  expect((await response.toArray()).join("")).toBe("begun, and ended");
  await closed;
});
