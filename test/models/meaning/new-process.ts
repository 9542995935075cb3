// Loads and refits a model as a new scoring process would, with its parent's store of readings.
import { findNetworkFiles } from "../../../models/compute/onnx/network-files.js";
import { runNetworksThrough } from "../../../models/compute/onnx/runner.js";
import { loadModel, trainModel } from "../../../models/index.js";
import { serve } from "../../../models/subprocess.js";

// The networks' files are there, and neither runs.
runNetworksThrough(async ({ type, role, name }) => {
  if (type !== "find") throw new Error("it is down");
  return findNetworkFiles(role, name);
});

serve(async ({ bytes, options, texts }, readings) => {
  const explained = await (await loadModel(bytes)).explain(texts, { readings });
  const refitted = await trainModel({ ...options, readings });
  await refitted.explain(texts, { readings });
  return { explained, warnings: refitted.info.warnings };
});
