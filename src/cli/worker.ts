import { Command } from "commander";
import { fetchNetworks } from "../engine/shared-networks.js";
import { listen } from "../http/listener.js";
import { createSite } from "../http/site.js";
import { giveWay } from "../runtime/priority.js";
import { recordSettings } from "../server/settings-trail.js";
import { handlersFor } from "../worker/handlers.js";
import { JobWorker } from "../worker/worker.js";
import { takingJudgeOptions } from "./judge-options.js";
import { wholeNumberFrom } from "./option-values.js";
import { untilStopped } from "./until-stopped.js";
import { withApp } from "./with-app.js";

export function workerCommand(): Command {
  return takingJudgeOptions(new Command("worker"))
    .description("Score, train and send grades for the servers that share this database.")
    .option("--port <number>", "serve health and metrics on this port", wholeNumberFrom(0))
    .action(({ port }: { port?: number }) => {
      const stopped = untilStopped();
      return withApp(async (app) => {
        await recordSettings(app);
        const listener = port === undefined ? undefined : await listen(app.settings.host, port);
        listener?.answerWith(createSite(app));
        giveWay("jobs");
        const worker = await JobWorker.start(app, handlersFor(app));
        const stopFetching = fetchNetworks(app);
        app.log.info({ port: listener?.port }, "Working");
        await stopped;
        app.log.info("Stopping");
        stopFetching();
        await Promise.all([worker.stop(), listener?.close()]);
      });
    });
}
