import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../models/package-root.js";

/** Ships the licences of converted data beside it, since their packages are not installed with ours. */
export function writeNotices(folder: string, licenceFiles: string[]): void {
  const notices = licenceFiles.map(
    (file) => `== ${file} ==\n\n${readFileSync(packagePath("node_modules", file), "utf8")}`,
  );
  writeFileSync(join(folder, "NOTICES.txt"), notices.join("\n\n"));
}
