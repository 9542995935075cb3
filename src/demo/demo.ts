import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startSandbox } from "../../lti/sandbox/index.js";
import type { DialectName, Sandbox } from "../../lti/sandbox/index.js";
import { createInvitation } from "../platforms/invitations.js";
import { readSettings } from "../runtime/settings.js";
import { startServer } from "../server/server.js";
import { setUpCourse } from "./course.js";

interface DemoOptions {
  dialect: DialectName;
  env: NodeJS.ProcessEnv;
  report: (step: string) => void;
}

export interface Demo {
  lms: Sandbox;
  markingUrl: string;
  toolUrl: string;
  close(): Promise<void>;
}

/** Starts the tool and the sandbox LMS with a class whose work waits to be marked. */
export async function startDemo({ dialect, env, report }: DemoOptions): Promise<Demo> {
  report("Starting Comarker and the sandbox LMS");
  const dataDir = await mkdtemp(join(tmpdir(), "comarker-demo-"));
  process.once("exit", () => rmSync(dataDir, { recursive: true, force: true }));

  // Only these are taken from the environment, so that a demo cannot touch a real database.
  const {
    PORT = "0",
    COMARKER_ENCODER,
    COMARKER_READER,
    COMARKER_CACHE_DIR,
    COMARKER_LOG_LEVEL = "error",
  } = env;
  const server = await startServer(
    readSettings({
      PORT,
      COMARKER_ENCODER,
      COMARKER_READER,
      COMARKER_CACHE_DIR,
      COMARKER_LOG_LEVEL,
      COMARKER_DATA_DIR: dataDir,
      COMARKER_PRIVATE_LMS_HOSTS: "127.0.0.1",
    }),
  );
  const lms = await startSandbox({ dialect });
  const close = () => server.close().finally(() => lms.close());
  try {
    const tool = await lms.register(await createInvitation(server.app, { name: "Sandbox LMS" }));
    return { lms, markingUrl: await setUpCourse(lms, tool, report), toolUrl: server.url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
