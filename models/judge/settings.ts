import { basename } from "node:path";
import { z } from "zod";
import { ModelError } from "../errors.js";
import type { JudgeSettings } from "../model.js";

const url = z
  .url({ protocol: /^https?$/, abort: true, error: "must start with https:// or http://" })
  .refine((text) => {
    const { href, origin, pathname } = new URL(text);
    return href === origin + pathname;
  }, "must have no query, fragment or user");

const count = (least: number, most: number) =>
  z
    .int({ error: `must be a whole number from ${least} to ${most}` })
    .min(least)
    .max(most);

const schema = z
  .object({
    model: z.string().min(1, "must have a name"),
    url: url.optional(),
    key: z
      .string()
      .regex(/^[!-~]+$/, "must be printable ASCII with no spaces")
      .optional(),
    concurrency: count(1, 256).default(4),
    timeoutMs: count(100, 3_600_000).optional(),
    contextTokens: count(2_048, 10_000_000).default(16_384),
    threads: count(1, 1_024).optional(),
    marksOnly: z.boolean().default(false),
  })
  .refine(({ model, url }) => url !== undefined || /\.gguf$/i.test(model), {
    path: ["model"],
    error: "must be a .gguf file, unless the judge has a URL",
  })
  .transform(({ concurrency, timeoutMs, ...rest }) => ({
    ...rest,
    // A file's model has one context, and on a CPU its first answer waits for the whole briefing.
    concurrency: rest.url === undefined ? 1 : concurrency,
    timeoutMs: timeoutMs ?? (rest.url === undefined ? 900_000 : 120_000),
  }));

export type CheckedSettings = z.output<typeof schema>;

/** `nameOf` gives a field's name as the caller knows it. No value is quoted, since one is a key. */
export function checkJudgeSettings(
  settings: JudgeSettings,
  nameOf = (field: keyof JudgeSettings) => `The judge's ${field}`,
): CheckedSettings {
  const result = schema.safeParse(settings);
  if (result.success) return result.data;
  const { path, message } = result.error.issues[0]!;
  throw new ModelError("INVALID_OPTION", `${nameOf(path[0] as keyof JudgeSettings)} ${message}.`);
}

/** What model files and readings know a judge by. It may move to another host or folder. */
export function judgeName({ model, url }: JudgeSettings): string {
  return url === undefined ? basename(model) : model;
}
