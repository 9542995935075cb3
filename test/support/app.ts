import { readSettings } from "../../src/runtime/settings.js";
import { type App, openApp } from "../../src/server/app.js";
import { freshDataDir } from "./data-dir.js";

export const TEST_VARIABLES = {
  PORT: "0",
  COMARKER_ENCODER: "none",
  COMARKER_READER: "none",
  COMARKER_THREADS: "1",
  COMARKER_PRIVATE_LMS_HOSTS: "127.0.0.1,localhost",
  COMARKER_LOG_LEVEL: process.env.COMARKER_LOG_LEVEL ?? "error",
};

/** Settings on a fresh embedded database, unless `env` names a database of its own. */
export async function testSettings(env: NodeJS.ProcessEnv) {
  const dataDir = env.DATABASE_URL || env.COMARKER_DATA_DIR ? undefined : await freshDataDir();
  return {
    settings: readSettings({ ...TEST_VARIABLES, COMARKER_DATA_DIR: dataDir?.path, ...env }),
    cleanUp: () => dataDir?.remove(),
  };
}

/** The app alone: no HTTP and no worker, so jobs stay in their queues. */
export async function openTestApp(env: NodeJS.ProcessEnv = {}): Promise<App> {
  const { settings, cleanUp } = await testSettings({ PORT: "3000", ...env });
  const app = await openApp(settings);
  const close = app.close.bind(app);
  app.close = () => close().finally(cleanUp);
  return app;
}
