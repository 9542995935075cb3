#!/usr/bin/env node
import { createRequire } from "node:module";
import { Command } from "commander";
import { ModelError } from "../../models/errors.js";
import { storageFull } from "../runtime/disk.js";
import { followDownloads } from "../runtime/downloads.js";
import { AppError } from "../runtime/errors.js";

const { version } = createRequire(import.meta.url)("comarker/package.json") as { version: string };

/** Only the command that was typed is loaded: `score` should not wait for a database client. */
const COMMANDS = new Map<string, () => Promise<Command>>([
  ["demo", async () => (await import("./demo.js")).demoCommand()],
  ["serve", async () => (await import("./serve.js")).serveCommand()],
  ["worker", async () => (await import("./worker.js")).workerCommand()],
  ["doctor", async () => (await import("./doctor.js")).doctorCommand()],
  ["platform", async () => (await import("./platform.js")).platformCommand()],
  ["api-key", async () => (await import("./api-key.js")).apiKeyCommand()],
  ["judge-usage", async () => (await import("./judge-usage.js")).judgeUsageCommand()],
  ["train", async () => (await import("./train.js")).trainCommand()],
  ["score", async () => (await import("./score.js")).scoreCommand()],
  ["evaluate", async () => (await import("./evaluate.js")).evaluateCommand()],
  ["backup", async () => (await import("./backup.js")).backupCommand()],
  ["restore", async () => (await import("./backup.js")).restoreCommand()],
  ["audit", async () => (await import("./audit.js")).auditCommand()],
  ["person", async () => (await import("./person.js")).personCommand()],
]);

function commandsFor(word = "") {
  if (word === "--version" || word === "-V") return [];
  const typed = COMMANDS.get(word);
  return typed ? [typed] : [...COMMANDS.values()];
}

const program = new Command("comarker")
  .description("Marks short answers and essays together with the instructor.")
  .version(version)
  .enablePositionalOptions();

// The log may be a file on a disk that fills up, which is no reason to stop.
process.stderr.on("error", () => undefined);

// The server has its log for this.
if (!["serve", "worker"].includes(process.argv[2] ?? "")) followDownloads(console.error);

try {
  for (const load of commandsFor(process.argv[2])) program.addCommand(await load());
  await program.parseAsync();
} catch (thrown) {
  const error = thrown instanceof AppError ? thrown : (storageFull(thrown) ?? thrown);
  // Anything else is a fault of ours, and its stack is what a report of it needs.
  if (!(error instanceof AppError || error instanceof ModelError)) throw error;
  console.error(`${error.code}: ${error.message}`);
  process.exitCode = 1;
}
