import { createRequire } from "node:module";
import type * as MathJs from "mathjs";
import { lazy } from "../text/lazy.js";

/** The library's bundle loads in a tenth of the time that its modules take. */
export const math = lazy(
  () => createRequire(import.meta.url)("mathjs/lib/browser/math.js") as typeof MathJs,
);
