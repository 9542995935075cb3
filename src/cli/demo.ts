import { Command, Option } from "commander";
import type { DialectName } from "../../lti/sandbox/index.js";
import { startDemo } from "../demo/demo.js";
import { untilStopped } from "./until-stopped.js";

export function demoCommand(): Command {
  return new Command("demo")
    .description("Try Comarker inside a sandbox LMS. Nothing is kept after it stops.")
    .addOption(
      new Option("--lms <kind>", "which LMS the sandbox imitates")
        .choices(["moodle", "canvas"])
        .default("moodle"),
    )
    .action(async ({ lms: dialect }: { lms: DialectName }) => {
      const stopped = untilStopped();
      const demo = await startDemo({ dialect, env: process.env, report: console.error });
      console.log(
        [
          "",
          `Open ${demo.markingUrl}`,
          "",
          "That link starts marking a class of 30, as its instructor.",
          `The sandbox LMS is at ${demo.lms.url}`,
          "It has the gradebook, the class's essays, each student's page and a practice question.",
          `Comarker itself is at ${demo.toolUrl}. Press Ctrl+C to stop.`,
        ].join("\n"),
      );
      await stopped;
      await demo.close();
    });
}
