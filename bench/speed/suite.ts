// The table of docs/performance.md. Settings: rows (a list, with commas), peers and python.
import { mkdtemp, rm } from "node:fs/promises";
import { availableParallelism, cpus, loadavg, tmpdir } from "node:os";
import { join } from "node:path";
import { checkNames, type Bench, type TableCell } from "../bench.js";
import { asapAes, asapSas } from "../datasets.js";
import { epochs } from "./epochs.js";
import { bulk, latency, startUp } from "./scoring.js";
import { fewMarks, growth, training } from "./training.js";
import { Workshop, type Figure } from "./workshop.js";

const WITH_PEERS = { epochs, "few-marks": fewMarks };
const ALONE = { training, latency, bulk, "start-up": startUp, growth };
const ROWS = new Map<string, (workshop: Workshop) => Promise<Figure[]>>(
  Object.entries({ ...WITH_PEERS, ...ALONE }),
);

export async function run(bench: Bench): Promise<void> {
  const peers = { folder: bench.setting("peers"), python: bench.setting("python") ?? "python3" };
  const names =
    bench.setting("rows")?.split(",") ?? (peers.folder ? [...ROWS.keys()] : Object.keys(ALONE));
  checkNames("row", names, [...ROWS.keys()]);
  if (!peers.folder) console.error("Without --set peers=DIR, nothing is compared with the peers.");

  const prompts = {
    "short-answer": await asapSas(bench.dataDir),
    essay: await asapAes(bench.dataDir, 0),
  };
  const workshop = new Workshop(prompts, await mkdtemp(join(tmpdir(), "comarker-speed-")), peers);
  const lines: TableCell[][] = [];
  try {
    for (const name of names) {
      const { figures, load } = await bench.measure(name, async () => ({
        figures: await ROWS.get(name)!(workshop),
        load: loadavg()[0]!.toFixed(1),
      }));
      lines.push(...figures.map((figure) => [...figure, load]));
    }
  } finally {
    await rm(workshop.folder, { recursive: true });
  }
  const machine = `${availableParallelism()} cores of ${cpus()[0]!.model}, Node ${process.versions.node}`;
  bench.table(`Speed on ${machine}`, ["Measure", "Result", "Load average"], lines);
}
