import { Router } from "express";
import { type App, openApp } from "../app.js";
import { graphqlRouter } from "../graphql/router.js";
import { handlers } from "../jobs/handlers.js";
import { JobWorker } from "../jobs/worker.js";
import { ltiRouter } from "../launch/router.js";
import { listen } from "./listener.js";
import { pagesRouter } from "./pages.js";
import { localUrl, type Settings } from "./settings.js";
import { createSite } from "./site.js";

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
    listener.answerWith(createSite(app, api, pagesRouter(app)));
    const jobWorker = worker ? new JobWorker(app, handlers) : undefined;
    return {
      app,
      url,
      port,
      async close() {
        await Promise.all([listener.close().then(() => graphql.stop()), jobWorker?.stop()]);
        await opened.close();
      },
    };
  } catch (error) {
    await Promise.all([listener.close(), app?.close()]);
    throw error;
  }
}
