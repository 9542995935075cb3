import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("comarker/package.json"));

/** A path inside the installed package, the same from the source and from the compiled code. */
export function packagePath(...parts: string[]): string {
  return join(root, ...parts);
}
