import { Command } from "commander";
import { readSettings } from "../runtime/settings.js";
import { startServer } from "../server/server.js";
import { takingJudgeOptions } from "./judge-options.js";
import { recordSettings } from "../server/settings-trail.js";
import { untilStopped } from "./until-stopped.js";

export function serveCommand(): Command {
  return takingJudgeOptions(new Command("serve"))
    .description("Run the server. Its settings come from the environment: see docs/operations.md.")
    .option("--no-worker", "leave scoring, training and passback to `comarker worker`")
    .action(async ({ worker }: { worker: boolean }) => {
      const settings = readSettings(process.env);
      const stopped = untilStopped();
      const server = await startServer(settings, { worker });
      await recordSettings(server.app).catch(async (error: unknown) => {
        await server.close();
        throw error;
      });
      const { log } = server.app;
      if (!settings.databaseUrl) {
        log.warn(
          { dataDir: settings.dataDir },
          "Using the embedded database, which suits trying Comarker out. Real courses belong on PostgreSQL: set DATABASE_URL.",
        );
      }
      log.info({ host: settings.host, port: server.port, worker }, `Serving ${server.url}`);
      await stopped;
      log.info("Stopping");
      await server.close();
    });
}
