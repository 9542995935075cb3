import { afterAll, expect, onTestFinished, test } from "vitest";
import { runNetwork, stopNetworks } from "../../../models/compute/onnx/runner.js";
import { DEFAULT_LANGUAGE } from "../../../models/language/index.js";
import { SecondReader } from "../../../src/engine/second-reader.js";
import { STAGES } from "../../models/water-cycle.js";

afterAll(stopNetworks);

const files = await runNetwork({ type: "find", role: "reader", name: DEFAULT_LANGUAGE.reader });
const inputs = STAGES.flatMap((ways) => ways.map((way) => [way, "Rain falls."])).slice(0, 5);
const request = { type: "infer", files, inputs };
const alone = await runNetwork(request);

/** `share` reads the request, and gives how many of its pairs were left to the first process. */
function open() {
  let byFirst = 0;
  const reader = new SecondReader((given) => {
    byFirst += given.inputs.length;
    return runNetwork({ ...given, files });
  }, 0);
  onTestFinished(() => reader.stop());
  const share = async (given = request) => {
    byFirst = 0;
    expect(await reader.infer(given)).toEqual(alone);
    return byFirst;
  };
  return { reader, share };
}

test("under load it takes half of the pairs, and the results are the same", async () => {
  const { share } = open();
  expect(await share()).toBe(5);
  await expect.poll(share, { interval: 500 }).toBe(3);
  const other = { ...request, files: { ...files, checksum: "another reader" } };
  expect(await share(other), "it holds one reader only").toBe(5);
});

test("what it had under way when it ended is read by the first", async () => {
  const { reader, share } = open();
  await expect.poll(share, { interval: 500 }).toBe(3);
  const reading = share();
  reader.stop();
  expect(await reading).toBe(5);
});

test("what it fails on is read by the first", async () => {
  const { share } = open();
  await expect.poll(share, { interval: 500 }).toBe(3);
  expect(await share({ ...request, files: { ...files, folder: "missing" } })).toBe(5);
  expect(await share(), "it is not started again").toBe(5);
});
