import { Command } from "commander";
import { handlers } from "../jobs/handlers.js";
import { JobWorker } from "../jobs/worker.js";
import { listen } from "../server/listener.js";
import { giveWay } from "../server/priority.js";
import { createSite } from "../server/site.js";
import { wholeNumberFrom } from "./option-values.js";
import { untilStopped } from "./until-stopped.js";
import { withApp } from "./with-app.js";

export function workerCommand(): Command {
  return new Command("worker")
    .description("Score, train and send grades for the servers that share this database.")
    .option("--port <number>", "serve health and metrics on this port", wholeNumberFrom(0))
    .action(({ port }: { port?: number }) => {
      const stopped = untilStopped();
      return withApp(async (app) => {
        const listener = port === undefined ? undefined : await listen(app.settings.host, port);
        listener?.answerWith(createSite(app));
        giveWay("jobs");
        const worker = new JobWorker(app, handlers);
        app.log.info({ port: listener?.port }, "Working");
        await stopped;
        app.log.info("Stopping");
        await Promise.all([worker.stop(), listener?.close()]);
      });
    });
}
