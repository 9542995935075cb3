import { writeFile } from "node:fs/promises";
import { format, resolveConfig } from "prettier";
import { packagePath } from "../models/package-root.js";

/** Writes a file of the project, formatted as the rest are. */
export async function saveSource(file: string, source: string): Promise<void> {
  const filepath = packagePath(file);
  await writeFile(filepath, await format(source, { ...(await resolveConfig(filepath)), filepath }));
}
