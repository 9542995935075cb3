import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { packagePath } from "../../models/package-root.js";
import { withJudgeOptions } from "../../src/cli/judge-options.js";
import { readResources } from "../../src/runtime/resources.js";
import { SEASONS } from "../support/classroom.js";
import { runCommand } from "../support/processes.js";
import { startStubJudge } from "../support/stub-judge.js";

it("trains, scores and evaluates with a judge, and prints no score while it is down", async () => {
  const marks = new Map(SEASONS.examples.map(({ text, score }) => [text, score]));
  const stub = await startStubJudge((answer) => ({ score: marks.get(answer) }));
  const folder = mkdtempSync(join(tmpdir(), "comarker-judge-"));
  onTestFinished(() => {
    stub.close();
    rmSync(folder, { recursive: true });
  });
  const [model, readings] = [join(folder, "model"), join(folder, "readings")];
  const shared = ["--data", packagePath("examples/seasons.csv"), "--judge-url", stub.url];
  const env = {
    COMARKER_ENCODER: "none",
    COMARKER_READER: "none",
    COMARKER_JUDGE_MODEL: "m",
    COMARKER_JUDGE_KEY: "sk-1",
  };
  const run = (...args) => runCommand([...args, ...shared], env);

  const asked = ["--kind", "short-answer", "--guidance", "Be strict."];
  expect(await run("train", ...asked, "--out", model, "--readings", readings)).toContain(
    "m agreed with you on 80 of 80",
  );
  expect(stub.calls[0]).toMatchObject({
    briefing: expect.stringContaining("Be strict."),
    headers: { authorization: "Bearer sk-1" },
  });

  stub.reply = () => ({ status: 401, body: { error: { message: "Bad key sk-1" } } });
  const [evaluation, failure] = await Promise.all([
    run("evaluate", "--model", model, "--readings", readings, "--format", "json"),
    run("score", "--model", model).catch((error) => error),
  ]);
  expect(JSON.parse(evaluation).count).toBe(80);
  expect(failure).toMatchObject({ code: 1, stdout: "" });
  expect(failure.stderr).toMatch(/JUDGE_UNAVAILABLE: .* 401\. Check COMARKER_JUDGE_KEY\.\n$/);
});

it("is off by default, and names the setting that is wrong", () => {
  expect(readResources({ COMARKER_JUDGE_KEY: "k", COMARKER_JUDGE_URL: "" }).judge).toBeUndefined();
  const endpoint = { COMARKER_JUDGE_MODEL: "m", COMARKER_JUDGE_URL: "http://judge/v1" };
  for (const [name, value] of [
    ["COMARKER_JUDGE_MODEL", ""],
    ["COMARKER_JUDGE_URL", "https://me:secret@judge/v1"],
    ["COMARKER_JUDGE_KEY", "two secret words"],
    ["COMARKER_JUDGE_CONCURRENCY", "many"],
    ["COMARKER_JUDGE_REPLY", "short"],
  ]) {
    expect(() => readResources({ ...endpoint, [name]: value })).toThrow(
      new RegExp(`^${name}(?!.*secret)`),
    );
  }
  const local = withJudgeOptions(endpoint, { judgeModel: "small.gguf" });
  expect(readResources(local).judge).toMatchObject({ model: "small.gguf", url: undefined });
});
