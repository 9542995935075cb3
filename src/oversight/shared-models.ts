import { DEFAULT_LANGUAGE } from "../../models/language/index.js";
import type { Needs } from "../runtime/runtime.js";

/** The pretrained models that this process is set to use. */
export function sharedModels({ settings: { resources } }: Needs<"settings">) {
  const encoder = resources.encoder ?? DEFAULT_LANGUAGE.encoder;
  return { encoder: encoder === "none" ? null : encoder };
}
