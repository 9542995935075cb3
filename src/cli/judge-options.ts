import { type Command, Option } from "commander";
import type { ReadingStore } from "../../models/model.js";
import { folderStore } from "../../models/readings/folder-store.js";

export interface JudgeOptions {
  judgeUrl?: string;
  judgeModel?: string;
  readings?: string;
}

export function judgeOptions(): Option[] {
  return [
    new Option("--judge-url <url>", "an OpenAI-compatible endpoint whose model reads each answer"),
    new Option("--judge-model <name>", "that model's name or, with no URL, a .gguf file to run"),
  ];
}

export const readingsOption = () =>
  new Option("--readings <folder>", "keep what slow members read here, for the next run");

/** For a command that takes its settings from the environment, which these options then override. */
export function takingJudgeOptions(command: Command): Command {
  for (const option of judgeOptions()) command.addOption(option);
  return command.hook("preAction", () => {
    const { COMARKER_JUDGE_URL = "", COMARKER_JUDGE_MODEL = "" } = withJudgeOptions(
      process.env,
      command.opts(),
    );
    Object.assign(process.env, { COMARKER_JUDGE_URL, COMARKER_JUDGE_MODEL });
  });
}

/** A file that is named here runs here, whatever endpoint the environment names. */
export function withJudgeOptions(
  env: NodeJS.ProcessEnv,
  { judgeUrl, judgeModel }: JudgeOptions,
): NodeJS.ProcessEnv {
  const isFile = judgeModel !== undefined && /\.gguf$/i.test(judgeModel);
  return {
    ...env,
    COMARKER_JUDGE_URL: judgeUrl ?? (isFile ? undefined : env.COMARKER_JUDGE_URL),
    COMARKER_JUDGE_MODEL: judgeModel ?? env.COMARKER_JUDGE_MODEL,
  };
}

export async function readingsFrom({ readings }: JudgeOptions): Promise<ReadingStore | undefined> {
  return readings === undefined ? undefined : folderStore(readings);
}
