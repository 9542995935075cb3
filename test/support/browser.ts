import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";
import type { Browser, BrowserContext } from "playwright-core";

export type FrameStorage = "allowed" | "denied";

const PROGRAM_NAMES = ["chromium", "chromium-browser", "google-chrome"];
/** Chromium's number for the content setting "block". */
const BLOCK = 2;

/**
 * Playwright's own list, less ThirdPartyStoragePartitioning. People's browsers give a frame storage
 * of its own, and with that switched off a frame has none.
 */
const FEATURES_OFF = [
  "AimEnabled",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsFirstBalancedModeAutoEnable",
  "HttpsUpgrades",
  "LensOverlay",
  "MediaRouter",
  "NetworkTimeServiceQuerying",
  "OptimizationHints",
  "PaintHolding",
  "PreconnectToSearch",
];

function findChromium(): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = PROGRAM_NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find(
    (candidate) => existsSync(candidate),
  );
  if (!path) throw new Error(`This suite needs one of ${PROGRAM_NAMES.join(", ")} on PATH.`);
  return path;
}

const launchOptions = (...more: string[]) => ({
  executablePath: findChromium(),
  args: [
    "--disable-gpu",
    "--disable-quic",
    // Clicks into a frame of another process are aimed by a picture of the page that may be out of date.
    "--disable-site-isolation-trials",
    "--test-third-party-cookie-phaseout",
    ...more,
  ],
});

/** Headless Chromium, with third-party cookies blocked unless they are Partitioned. */
export function launchBrowser(storage: FrameStorage = "allowed"): Promise<Browser> {
  const off = [...FEATURES_OFF, ...(storage === "denied" ? ["ThirdPartyStoragePartitioning"] : [])];
  return chromium.launch(launchOptions(`--disable-features=${off.join()}`));
}

/** As Safari does, it gives localhost no cookie at all inside a page of 127.0.0.1. */
export async function launchCookielessBrowser(): Promise<BrowserContext> {
  const profile = mkdtempSync(join(tmpdir(), "comarker-browser-"));
  const cookies = { "localhost,127.0.0.1": { setting: BLOCK } };
  const preferences = { profile: { content_settings: { exceptions: { cookies } } } };
  mkdirSync(join(profile, "Default"));
  writeFileSync(join(profile, "Default", "Preferences"), JSON.stringify(preferences));
  const context = await chromium.launchPersistentContext(profile, launchOptions());
  process.once("exit", () => rmSync(profile, { recursive: true, force: true }));
  return context;
}
