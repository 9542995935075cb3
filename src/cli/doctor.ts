import { Command } from "commander";
import { runChecks } from "../server/checks.js";
import { takingJudgeOptions } from "./judge-options.js";

export function doctorCommand(): Command {
  return takingJudgeOptions(new Command("doctor"))
    .description(
      "Check the settings, the database, each LMS and the scorers. Exits 1 on a failure.",
    )
    .option("--json", "print each check as a line of JSON")
    .action(async ({ json }: { json?: true }) => {
      for await (const check of runChecks(process.env)) {
        const { name, status, message } = check;
        console.log(json ? JSON.stringify(check) : `${status.padEnd(8)} ${name}: ${message}`);
        if (status === "failed") process.exitCode = 1;
      }
    });
}
