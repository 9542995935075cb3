import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { createBench, markdownTable } from "../../bench/bench.js";

const resultsDir = mkdtempSync(join(tmpdir(), "comarker-bench-"));
const openBench = (fresh = false) =>
  createBench({ resultsDir, dataDir: undefined, settings: new Map(), fresh });

afterAll(() => rmSync(resultsDir, { recursive: true }));

it("resumes from stored results, unless asked for fresh ones", async () => {
  await openBench().measure("sas/01", () => ({ qwk: 0.5 }));
  expect(await openBench().measure("sas/01", () => ({ qwk: 0.7 }))).toEqual({ qwk: 0.5 });
  expect(await openBench(true).measure("sas/01", () => ({ qwk: 0.7 }))).toEqual({ qwk: 0.7 });
});

it("asks for the data folder only when a suite needs it", () => {
  expect(() => openBench().dataDir).toThrow("--data");
});

it("prints Markdown with three decimals", () => {
  expect(markdownTable(["Prompt", "n", "QWK"], [["01", 557, 0.81249]]).split("\n")).toEqual([
    "| Prompt | n   | QWK   |",
    "| ------ | --- | ----- |",
    "| 01     | 557 | 0.812 |",
  ]);
});
