import { type RunningServer, startServer } from "../../src/server/server.js";
import { testSettings } from "./app.js";

/** The real server and worker in this process, on a fresh database. */
export async function startTestServer(
  env: NodeJS.ProcessEnv = {},
  options?: { worker?: boolean },
): Promise<RunningServer> {
  const { settings, cleanUp } = await testSettings(env);
  const server = await startServer(settings, options);
  // Chance is kept out of the blind sample, which a bulk release and the queue treat apart.
  server.app.draw = (count) => count - 1;
  return { ...server, close: () => server.close().finally(cleanUp) };
}
