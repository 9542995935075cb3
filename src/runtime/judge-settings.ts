import { ModelError } from "../../models/errors.js";
import { checkJudgeSettings } from "../../models/judge/settings.js";
import type { JudgeSettings } from "../../models/model.js";
import { AppError } from "./errors.js";

const NAMES: Partial<Record<keyof JudgeSettings, string>> = {
  model: "COMARKER_JUDGE_MODEL (--judge-model)",
  url: "COMARKER_JUDGE_URL (--judge-url)",
  key: "COMARKER_JUDGE_KEY",
  concurrency: "COMARKER_JUDGE_CONCURRENCY",
  timeoutMs: "COMARKER_JUDGE_TIMEOUT_MS",
  contextTokens: "COMARKER_JUDGE_CONTEXT_TOKENS",
  threads: "COMARKER_THREADS",
};
const REPLIES = ["full", "mark"];

/** From the variables that are set. The judge is off unless one of them names it. */
export function readJudgeSettings(variables: NodeJS.ProcessEnv): JudgeSettings | undefined {
  const { COMARKER_JUDGE_URL: url, COMARKER_JUDGE_MODEL: model } = variables;
  if (url === undefined && model === undefined) return undefined;
  const { COMARKER_JUDGE_REPLY: reply = "full" } = variables;
  if (!REPLIES.includes(reply)) {
    throw new AppError("INVALID_SETTING", "COMARKER_JUDGE_REPLY must be full or mark.");
  }
  const number = (text?: string) => (text === undefined ? undefined : Number(text));
  const settings: JudgeSettings = {
    model: model?.trim() ?? "",
    url: url?.trim(),
    key: variables.COMARKER_JUDGE_KEY?.trim(),
    concurrency: number(variables.COMARKER_JUDGE_CONCURRENCY),
    timeoutMs: number(variables.COMARKER_JUDGE_TIMEOUT_MS),
    contextTokens: number(variables.COMARKER_JUDGE_CONTEXT_TOKENS),
    threads: number(variables.COMARKER_THREADS),
    marksOnly: reply === "mark",
  };
  try {
    checkJudgeSettings(settings, (field) => NAMES[field] ?? field);
    return settings;
  } catch (error) {
    throw error instanceof ModelError ? new AppError("INVALID_SETTING", error.message) : error;
  }
}
