import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/**
 * Builds a folder of assets beside the old one and then swaps them, so that a running process
 * never reads a half-written file. The data's licences go with it, since its packages do not.
 */
export async function buildAssets(
  folder: string,
  licenceFiles: string[],
  write: (draft: string) => Promise<void> | void,
): Promise<void> {
  const draft = `${folder}-draft`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { recursive: true });
  await write(draft);
  const { resolve } = createRequire(import.meta.url);
  const notices = licenceFiles.map(
    (file) => `== ${file} ==\n\n${readFileSync(resolve(file), "utf8")}`,
  );
  writeFileSync(join(draft, "NOTICES.txt"), notices.join("\n\n"));
  rmSync(folder, { recursive: true, force: true });
  renameSync(draft, folder);
}
