import type { DialectName } from "../platform.js";
import { canvas } from "./canvas.js";
import type { Dialect } from "./dialect.js";
import { moodle } from "./moodle.js";
import { standard } from "./standard.js";

const DIALECTS: Record<DialectName, Dialect> = { moodle, canvas, other: standard };

export function dialectOf({ dialect }: { dialect: DialectName }): Dialect {
  return DIALECTS[dialect];
}
