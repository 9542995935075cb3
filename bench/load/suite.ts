// The built server under load. It needs Linux and PostgreSQL, and starts its own servers on loopback.
// Settings: rows (a list, with commas), students (2000), seconds (60), stored (200000).
import { checkNames, type Bench } from "../bench.js";
import { asapSas, type Prompt } from "../datasets.js";
import { onCampus } from "./campus.js";
import { delayWhileTraining } from "./event-loop.js";
import { quizOf } from "./quizzes.js";
import { timeRecovery } from "./recovery.js";
import { listsTable, RUSH_NAMES, rushTables } from "./rush-tables.js";
import { timeSuggestions } from "./suggestions.js";

const FIRST_MARKS = 20;
const CLASS_SIZE = 300;

const TABLES = {
  lists: listsTable,
  suggestions: suggestionsTable,
  "event-loop": eventLoopTable,
  recovery: recoveryTable,
};
const ROWS = [...RUSH_NAMES, ...Object.keys(TABLES)];

export async function run(bench: Bench): Promise<void> {
  const names = bench.setting("rows")?.split(",") ?? ROWS;
  checkNames("row", names, ROWS);
  const prompt = (await asapSas(bench.dataDir))[0]!;
  const rushes = RUSH_NAMES.filter((name) => names.includes(name));
  if (rushes.length > 0) await rushTables(bench, prompt, rushes);
  for (const [name, table] of Object.entries(TABLES)) {
    if (names.includes(name)) await table(bench, prompt);
  }
}

async function suggestionsTable(bench: Bench, prompt: Prompt): Promise<void> {
  const { medianMs, p95Ms } = await bench.measure("suggestions", () =>
    onCampus(quizOf(prompt, prompt.test.slice(0, FIRST_MARKS)), 1, (campus) =>
      timeSuggestions(campus, prompt.train.slice(0, CLASS_SIZE)),
    ),
  );
  bench.table(
    `From a mark to new suggestions for a class of ${CLASS_SIZE}`,
    ["Median ms", "95th percentile ms"],
    [[medianMs.toFixed(0), p95Ms.toFixed(0)]],
  );
}

async function eventLoopTable(bench: Bench, prompt: Prompt): Promise<void> {
  const loop = await bench.measure("event loop", () =>
    delayWhileTraining(quizOf(prompt, prompt.train)),
  );
  bench.table(
    `The server's event-loop delay while it trains on ${prompt.train.length} answers`,
    ["99th percentile ms", "Longest ms", "Training s"],
    [[loop.p99Ms.toFixed(1), loop.longestMs.toFixed(0), loop.trainingSeconds.toFixed(0)]],
  );
}

async function recoveryTable(bench: Bench, prompt: Prompt): Promise<void> {
  const recovery = await bench.measure("recovery", () =>
    onCampus(quizOf(prompt, prompt.test), 2, timeRecovery),
  );
  bench.table(
    "From a worker's death until another has its work",
    ["Kills", "Shortest s", "Longest s"],
    [[recovery.length, Math.min(...recovery).toFixed(1), Math.max(...recovery).toFixed(1)]],
  );
}
