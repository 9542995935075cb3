import { judgeName } from "../../models/judge/settings.js";
import { DEFAULT_LANGUAGE } from "../../models/language/index.js";
import type { Needs } from "../runtime/runtime.js";

const unlessOff = (name: string) => (name === "none" ? null : name);

/** The pretrained models that this process is set to use. Of the judge's URL it gives only the host. */
export function sharedModels({ settings: { resources } }: Needs<"settings">) {
  const { encoder = DEFAULT_LANGUAGE.encoder, reader = DEFAULT_LANGUAGE.reader, judge } = resources;
  return {
    encoder: unlessOff(encoder),
    reader: unlessOff(reader),
    judge: judge ? judgeName(judge) : null,
    judgeHost: judge?.url ? new URL(judge.url).host : null,
  };
}
