// Runs where `@tensorflow/tfjs-node-gpu` can be found: see .ci/build-native-backend.
import { mkdtempSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { describeBackend } from "../../../../models/compute/tensorflow/backend.js";
import { runCommand } from "../../../support/processes.js";
import { fit, load, markedAnswers } from "../../members/networks/marked-answers.js";
import { largestGap } from "./stock-operations.js";

function isInstalled() {
  try {
    return Boolean(createRequire(import.meta.url).resolve("@tensorflow/tfjs-node-gpu"));
  } catch {
    return false;
  }
}

const expected = process.env.COMARKER_TEST_NATIVE === "1" || isInstalled();
const native = { backend: "native" };
const texts = ["", ...markedAnswers(6, 2).map(({ text }) => text)];

test("the default back end is WASM on the CPU", async () => {
  expect(await describeBackend()).toEqual({ backend: "wasm", device: "CPU" });
});

test.skipIf(expected)("asking for a missing native back end says how to install it", async () => {
  const error = { code: "BACKEND_UNAVAILABLE", message: expect.stringContaining("npm install") };
  await expect(describeBackend("native")).rejects.toMatchObject(error);
  await expect(fit("ga-bilstm", { resources: native })).rejects.toMatchObject(error);
});

describe.runIf(expected)("the native back end", () => {
  test("names its device", async () => {
    expect(await describeBackend("native")).toEqual({
      backend: "native",
      device: expect.stringMatching(/^[CG]PU$/),
    });
  });

  test("makes doctor warn when it has fallen back to the CPU", async () => {
    const folder = mkdtempSync(join(tmpdir(), "comarker-doctor-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const report = await runCommand(["doctor"], {
      COMARKER_BACKEND: "native",
      COMARKER_DATA_DIR: folder,
      COMARKER_ENCODER: "none",
      COMARKER_READER: "none",
      CUDA_VISIBLE_DEVICES: "-1",
    });
    expect(report).toMatch(/^warning +Back end: native .* fallen back to the CPU/m);
  }, 60_000);

  test.each([
    ["ga-bilstm", undefined],
    ["ga-bilstm", "paper"],
    ["qe-c-lstm", undefined],
  ])(
    "trains %s (preset %s) as WASM does, and its model scores and explains the same on both",
    async (name, preset) => {
      const trained = await fit(name, { preset, resources: native });
      const scores = await trained.predict(texts);
      expect(new Set(scores).size).toBe(texts.length);
      expect(largestGap(scores, await (await fit(name, { preset })).predict(texts))).toBeLessThan(
        0.02,
      );

      const onWasm = await load(trained.save());
      expect(largestGap(scores, await onWasm.predict(texts))).toBeLessThan(1e-5);
      const credit = async (scorer) =>
        (await scorer.explain(texts)).flatMap(({ spans, features }) =>
          [...spans, ...features].map((part) => part.contribution),
        );
      expect(largestGap(await credit(trained), await credit(onWasm))).toBeLessThan(1e-3);
    },
  );

  test("can be cancelled", async () => {
    const controller = new AbortController();
    const run = fit("ga-bilstm", {
      resources: native,
      epochs: 1000,
      signal: controller.signal,
      onProgress: () => controller.abort(),
    });
    await expect(run).rejects.toMatchObject({ code: "CANCELLED" });
  });
});
