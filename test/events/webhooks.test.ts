import { createHmac } from "node:crypto";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { revokeApiKey } from "../../src/access/api-keys.js";
import { LIMITS } from "../../src/runtime/limits.js";
import { MOST_FAILURES, retryDelay, sendEvents } from "../../src/webhooks/send.js";
import { tablesHolding } from "../support/dump.js";
import { serve } from "../support/loopback.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { Mirror } from "../support/mirror.js";
import { GOOD, until, useSchool } from "../support/school.js";

const school = useSchool({ COMARKER_PRIVATE_WEBHOOK_HOSTS: "127.0.0.1" });
const GRADES = ["GRADE_RELEASED", "GRADE_CHANGED"];

/** A receiver that gives these replies in turn, and then 204. */
async function hooked(replies = [], input = {}) {
  const calls = [];
  const receiver = await serve(async (request, response) => {
    const body = await text(request);
    calls.push({ url: request.url, headers: request.headers, body, ...JSON.parse(body) });
    response.writeHead(...(replies.shift() ?? [204])).end("The receiver's own words.");
  });
  onTestFinished(receiver.close);
  const key = await school.key();
  const assignment = await key.create({ releasePolicy: "AFTER_REVIEW" });
  const id = await key.submit(assignment, GOOD, { student: "s-17" });
  const create = (more) =>
    key.change(
      "createWebhook",
      "WebhookInput",
      { url: `${receiver.url}/hook?token=in-the-url`, types: GRADES, ...more },
      "secret webhook { id }",
    );
  const { secret, webhook } = await create(input);
  const read = async () =>
    (await key.one("{ webhooks { state failures attempts { nodes { status cause } } } }"))[0];
  return {
    ...{ key, calls, secret, receiver, create, read, id: webhook.id },
    mark: (score) => key.mark(id, score),
    // The state is read before the attempts, so it may be older than they are.
    logged: (count) => until(read, ({ attempts }) => attempts.nodes.length === count).then(read),
    points: () => calls.map(({ data }) => data.points),
  };
}

/** One turn of the sender, on a process with other settings. */
async function sendWith(changed, hook) {
  const app = { ...school.app, settings: { ...school.app.settings, ...changed } };
  await sendEvents(app, { webhookId: hook.id }, new AbortController().signal);
}

/** The webhook is put behind the feed with no job to say so. */
async function fallBehind(hook) {
  await hook.mark(1);
  await hook.logged(1);
  await untilNoJobsAreLeft(school.app);
  await school.app.db.webhook.update({ where: { id: hook.id }, data: { position: 0 } });
}

test("a call carries the feed's event, signed as Standard Webhooks says", async () => {
  const { key, calls, secret, mark, logged } = await hooked();
  await mark(2);
  await logged(1);

  const [{ headers, body, type, timestamp, data }] = calls;
  const signed = `${headers["webhook-id"]}.${headers["webhook-timestamp"]}.${body}`;
  const hmac = createHmac("sha256", Buffer.from(secret.replace(/^whsec_/, ""), "base64"));
  expect(headers["webhook-signature"]).toBe(`v1,${hmac.update(signed).digest("base64")}`);
  expect(headers["webhook-timestamp"]).toMatch(/^\d{10}$/);
  expect(headers["content-type"]).toBe("application/json");

  const event = (await new Mirror().follow(key)).find((each) => each.type === type);
  expect({ type, ...data }).toMatchObject({ ...event, student: "s-17", points: 2 });
  expect(headers["webhook-id"]).toBe(event.id);
  expect(new Date(timestamp).toISOString()).toBe(timestamp);
  for (const kept of [secret.slice(6), "own words"])
    expect(await tablesHolding(school.app.db, kept)).toEqual([]);
  expect(await tablesHolding(school.app.db, "in-the-url")).toEqual(["Webhook"]);
});

test("a failed call is tried again under its id, before any later event, and is logged", async () => {
  const { calls, mark, logged, points } = await hooked([[307, { location: "/elsewhere" }]]);
  await mark(1);
  await mark(2);
  expect(await logged(3)).toEqual({
    state: "ACTIVE",
    failures: 0,
    attempts: {
      nodes: [{ status: 307, cause: "REFUSED" }, ...Array(2).fill({ status: 204, cause: null })],
    },
  });
  expect(points()).toEqual([1, 1, 2]);
  expect(calls[1].headers["webhook-id"]).toBe(calls[0].headers["webhook-id"]);
  expect(calls.map(({ url }) => url)).not.toContain("/elsewhere");
});

test("410 stops it and Retry-After delays it, and resuming loses nothing", async () => {
  const { key, id, mark, logged, points } = await hooked([[410], [429, { "retry-after": "900" }]]);
  const resume = (more = "") => key.run(`mutation { resumeWebhook(id: "${id}" ${more}) { id } }`);
  await mark(1);
  expect(await logged(1)).toMatchObject({ state: "STOPPED" });
  await mark(2);

  await resume();
  expect(await logged(2)).toMatchObject({ state: "RETRYING" });
  const { webhooks, oversight } = await key.run(
    "{ webhooks { retryAt } oversight { failingWebhooks } }",
  );
  expect(Date.parse(webhooks[0].retryAt) - Date.now()).toBeGreaterThan(600_000);
  expect(oversight.failingWebhooks).toBe(1);

  await resume();
  await logged(4);
  await resume('after: "0"');
  await logged(6);
  expect(points()).toEqual([1, 1, 1, 2, 1, 2]);
});

test("it gives up after about three days", () => {
  const failure = { status: 500, cause: "REFUSED", message: "" };
  const waits = Array.from({ length: MOST_FAILURES }, (_, n) => retryDelay(n + 1, failure, 0.5));
  expect(waits.pop()).toBeNull();
  expect(waits.reduce((sum, wait) => sum + wait) / 86_400_000).toBeCloseTo(3, 1);
});

test("a host that the operator has not listed is refused, when given and when called", async () => {
  const hook = await hooked();
  // The LMS's list has this name, and the webhooks' does not.
  const unlisted = `http://localhost:${hook.receiver.port}/`;
  await expect(hook.create({ url: unlisted })).rejects.toThrow("COMARKER_PRIVATE_WEBHOOK_HOSTS");
  for (const url of ["", "mailto:a@b", hook.receiver.url.replace("//", "//user:password@")])
    await expect(hook.create({ url })).rejects.toMatchObject({ code: "INVALID_INPUT" });

  await fallBehind(hook);
  await sendWith({ privateWebhookHosts: [] }, hook);
  expect((await hook.read()).attempts.nodes[1]).toEqual({ status: null, cause: "ADDRESS_REFUSED" });
});

test("nothing is signed with another secret, or sent for a revoked key", async () => {
  const hook = await hooked();
  await fallBehind(hook);
  await sendWith({ secret: "another secret of the server's" }, hook);
  expect((await hook.read()).attempts.nodes[1].cause).toBe("SECRET_CHANGED");

  const revoked = await hooked();
  await fallBehind(revoked);
  await revokeApiKey(school.app, revoked.key.id);
  await sendWith({}, revoked);
  expect(revoked.points()).toEqual([1]);
});

test("a key has only so many", async () => {
  const { create } = await hooked();
  const more = await Promise.allSettled(
    Array.from({ length: LIMITS.webhooksPerKey }, () => create()),
  );
  expect(more.flatMap(({ reason }) => reason?.code ?? [])).toEqual(["LIMIT_EXCEEDED"]);
});
