import { Router } from "express";
import { fetchNetworks } from "../engine/shared-networks.js";
import { graphqlRouter } from "../graphql/router.js";
import { courseworkRouter } from "../http/coursework.js";
import { listen } from "../http/listener.js";
import { ltiRouter } from "../http/lti/router.js";
import { pagesRouter } from "../http/pages.js";
import { createSite } from "../http/site.js";
import { localUrl, type Settings } from "../runtime/settings.js";
import { handlersFor } from "../worker/handlers.js";
import { JobWorker } from "../worker/worker.js";
import { type App, openApp } from "./app.js";

export interface RunningServer {
  app: App;
  /** The public URL. */
  url: string;
  /** The port that it listens on, which a setting of 0 leaves to the system. */
  port: number;
  /** Lets requests and jobs finish, then closes the app. */
  close(): Promise<void>;
}

export async function startServer(
  settings: Settings,
  { worker = true } = {},
): Promise<RunningServer> {
  const listener = await listen(settings.host, settings.port);
  const { port } = listener;
  const url = settings.publicUrl === localUrl(0) ? localUrl(port) : settings.publicUrl;
  let app: App | undefined;
  try {
    const opened = (app = await openApp({ ...settings, port, publicUrl: url }));
    const graphql = await graphqlRouter(app);
    const api = Router().use("/graphql", graphql.router).use("/lti", ltiRouter(app));
    listener.answerWith(createSite(app, api, courseworkRouter(app), pagesRouter(app)));
    const jobWorker = worker ? await JobWorker.start(app, handlersFor(app)) : undefined;
    const stopFetching = worker ? fetchNetworks(app) : undefined;
    return {
      app,
      url,
      port,
      async close() {
        stopFetching?.();
        await Promise.all([listener.close().then(() => graphql.stop()), jobWorker?.stop()]);
        await opened.close();
      },
    };
  } catch (error) {
    await Promise.all([listener.close(), app?.close()]);
    throw error;
  }
}
