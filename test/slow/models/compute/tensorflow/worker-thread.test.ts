import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, test } from "vitest";
import { largestGap } from "../../../../models/compute/tensorflow/stock-operations.js";
import { fit, markedAnswers } from "../../../../models/members/networks/marked-answers.js";

const texts = markedAnswers(6, 2).map(({ text }) => text);

async function scoresFromThread() {
  const worker = new Worker(new URL("./train-in-thread.ts", import.meta.url), {
    workerData: texts,
  });
  const [[scores]] = await Promise.all([once(worker, "message"), once(worker, "exit")]);
  return scores;
}

test("a worker thread trains without ONNX Runtime, and to the same scores within rounding", async () => {
  const inThread = await scoresFromThread();
  // Had the thread loaded ONNX Runtime, this could not load it again.
  const scores = await (await fit("ga-bilstm", { preset: "paper" })).predict(texts);
  expect(new Set(scores).size).toBe(texts.length);
  expect(largestGap(scores, inThread)).toBeLessThan(1e-3);
});
