import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import type { Command } from "commander";
import { connectApi, disconnectApi } from "../../activities/connect.js";
import { findPlatform } from "../../platforms/registry.js";
import { withApp } from "../with-app.js";
import { commandOnPlatform } from "./listing.js";

export function connectionCommands(): Command[] {
  return [
    commandOnPlatform("connect")
      .description(
        "let teachers mark the LMS's own assignments and quizzes; reads Moodle's token, or the secret of Canvas's API key, from standard input",
      )
      .option("--url <url>", "for Canvas: the site's address")
      .option("--client-id <id>", "for Canvas: the API key's id")
      .action(connect),

    commandOnPlatform("disconnect")
      .description("forget that token or key, and revoke every teacher's consent")
      .action(disconnect),
  ];
}

/** An argument would show in the shell's history and the list of processes. Typing is not echoed. */
async function readSecret(prompt: string): Promise<string> {
  const terminal = process.stdin.isTTY;
  if (terminal) process.stderr.write(prompt);
  const output = new Writable({ write: (_chunk, _encoding, done) => done() });
  const lines = createInterface({ input: process.stdin, output, terminal });
  const first = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (terminal) process.stderr.write("\n");
  return first.done ? "" : first.value;
}

function connect(reference: string, flags: { url?: string; clientId?: string }) {
  return withApp(async (app) => {
    const platform = await findPlatform(app, reference);
    const secret = await readSecret(
      platform.dialect === "canvas" ? "The key's secret: " : "Token: ",
    );
    console.log(await connectApi(app, platform, { ...flags, secret }));
  });
}

function disconnect(reference: string) {
  return withApp(async (app) => {
    const { tenantId, dialect } = await findPlatform(app, reference);
    await disconnectApi(app, tenantId);
    const credential = dialect === "canvas" ? "API key in Canvas" : "token in Moodle";
    console.error(`Disconnected. Delete the ${credential} too.`);
  });
}
