import { join } from "node:path";
import type { Locator, Page } from "playwright-core";

/** Saves one of the pictures of docs/moodle.md, if MOODLE_PICTURES names a folder for them. */
export async function takePicture(name: string, subject: Page | Locator): Promise<void> {
  const folder = process.env.MOODLE_PICTURES;
  if (!folder) return;
  await subject.screenshot({ path: join(folder, `moodle-${name}.png`), animations: "disabled" });
}
