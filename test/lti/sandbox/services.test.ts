import { generateKeyPair } from "jose";
import { describe, expect, test } from "vitest";
import { MEDIA_TYPES, SCOPES } from "../../../lti/sandbox/vocabulary.js";
import { probe } from "./probe-tool.js";

describe.each(["moodle", "canvas"] as const)("%s", (dialect) => {
  test("gives no token for a forged, misdirected or replayed assertion", async () => {
    const { lms, sign, requestToken } = await probe(dialect);
    const aud = lms.endpoints.token;
    const stranger = await generateKeyPair("RS256");
    const genuine = await sign({ aud });
    expect((await requestToken(genuine)).status).toBe(200);
    for (const assertion of [
      genuine,
      await sign({ aud: `${aud}/` }),
      await sign({ aud }, stranger.privateKey),
    ]) {
      expect((await requestToken(assertion)).status).toBe(400);
    }
  });

  test("holds a tool to its granted scopes", async () => {
    const { tool, requestToken, postScore } = await probe(dialect);
    tool.scopes = [SCOPES.roster];
    expect(await (await requestToken(undefined, [SCOPES.score])).json()).toEqual({
      error: "invalid_scope",
    });
    expect((await postScore()).status).toBe(401);
  });

  test("refuses plain JSON, and a call with no User-Agent of its own", async () => {
    const { postScore, cell } = await probe(dialect);
    expect((await postScore({}, { "content-type": "application/json" })).status).toBe(400);
    expect((await postScore({}, { "user-agent": "node" })).status).toBe(403);
    expect(cell.score).toBeNull();
  });

  test("applies a score whose reply it drops, and none that it fails", async () => {
    const { lms, postScore, cell } = await probe(dialect);
    lms.failNext("score", "error");
    lms.failNext("score", "dropReply");
    expect([(await postScore()).status, cell.score]).toEqual([500, null]);
    await expect(postScore()).rejects.toThrow("fetch failed");
    expect(cell.score).toBe(35);
  });

  test("shows a person's name as text", async () => {
    const { lms, course } = await probe(dialect);
    lms.addUser({ course, name: "<b>Student</b>" });
    expect(await (await fetch(lms.url)).text()).toContain("&#60;b&#62;Student");
  });
});

test("Canvas pages the roster by fifty, and leaves out inactive members", async () => {
  const { lms, course, student, get } = await probe("canvas");
  for (let count = 0; count < 60; count++) lms.addUser({ course });
  course.members.get(student.id)!.active = false;

  const first = await get(lms.serviceUrl("roster", course), MEDIA_TYPES.roster);
  const next = /<([^>]+)>; rel="next"/.exec(first.headers.get("link")!)![1]!;
  const second = await get(next, MEDIA_TYPES.roster);
  expect([(await first.json()).members.length, (await second.json()).members.length]).toEqual([
    50, 10,
  ]);
  expect(second.headers.get("link")).not.toContain("next");
});

test("Canvas throttles more than twelve calls at once", async () => {
  const { lms, getResults } = await probe("canvas");
  lms.failNext("results", "timeout", 12);
  for (let count = 0; count < 12; count++) getResults().catch(() => undefined);
  await expect
    .poll(() => lms.calls.filter(({ service }) => service === "results"))
    .toHaveLength(12);
  expect(await (await getResults()).text()).toContain("Rate Limit Exceeded");
});
