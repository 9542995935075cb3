import { parentPort, workerData } from "node:worker_threads";
import { fit } from "../../../../models/members/networks/marked-answers.js";

const trained = await fit("ga-bilstm", { preset: "paper" });
parentPort.postMessage(await trained.predict(workerData));
