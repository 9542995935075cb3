import { Option } from "commander";
import type { Resources } from "../../models/model.js";
import { readResources } from "../runtime/resources.js";
import {
  type JudgeOptions,
  judgeOptions,
  readingsOption,
  withJudgeOptions,
} from "./judge-options.js";

export type ResourceOptions = Omit<Resources, "cacheDir" | "judge"> & JudgeOptions;

export function resourceOptions(): Option[] {
  return [
    new Option("--vectors <file>", "word2vec or GloVe vectors, for the built-in ones"),
    new Option("--liwc <file>", "a LIWC .dic file, for the built-in categories"),
    new Option(
      "--encoder <name>",
      "a sentence encoder: a folder, a name on huggingface.co or none",
    ),
    new Option("--reader <name>", "an inference model: a folder, a name on huggingface.co or none"),
    new Option(
      "--bert <name>",
      "what the scorer bert tunes: a folder, a name on huggingface.co or none",
    ),
    new Option("--backend <name>", "what runs the networks").choices(["wasm", "native"]),
    ...judgeOptions(),
    readingsOption(),
  ].map((option) => option.helpGroup("Resources (by default, from the environment):"));
}

export function resourcesFrom(options: ResourceOptions): Resources {
  const environment = readResources(withJudgeOptions(process.env, options));
  return {
    ...environment,
    vectors: options.vectors ?? environment.vectors,
    liwc: options.liwc ?? environment.liwc,
    encoder: options.encoder ?? environment.encoder,
    reader: options.reader ?? environment.reader,
    bert: options.bert ?? environment.bert,
    backend: options.backend ?? environment.backend,
  };
}
