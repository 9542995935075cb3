import { DEFAULT_LANGUAGE } from "../../models/language/index.js";
import type { Needs } from "../runtime/runtime.js";

/** The pretrained models that this process is set to use. */
export function sharedModels({ settings: { resources } }: Needs<"settings">) {
  const [encoder, reader] = (["encoder", "reader"] as const)
    .map((role) => resources[role] ?? DEFAULT_LANGUAGE[role])
    .map((name) => (name === "none" ? null : name));
  return { encoder, reader };
}
