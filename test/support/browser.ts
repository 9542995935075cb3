import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import type { Browser } from "playwright-core";

const PROGRAM_NAMES = ["chromium", "chromium-browser", "google-chrome"];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(
    (candidate) => existsSync(candidate),
  );
  if (!path) throw new Error(`This suite needs one of ${PROGRAM_NAMES.join(", ")} on PATH.`);
  return path;
}

/** Headless Chromium, with third-party cookies blocked unless they are Partitioned. */
export function launchBrowser(): Promise<Browser> {
  return chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic", "--test-third-party-cookie-phaseout"],
  });
}
