// Apart from the other settings, so that the commands that work on files need load none of them.
import type { Resources } from "../../models/model.js";
import { AppError } from "./errors.js";
import { readJudgeSettings } from "./judge-settings.js";

/** A variable that is set to nothing counts as unset, as compose files and `.env` files expect. */
export function setVariables(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([, value]) => value?.trim()));
}

export function readResources(env: NodeJS.ProcessEnv): Resources {
  const variables = setVariables(env);
  const backend = variables.COMARKER_BACKEND;
  if (backend !== undefined && backend !== "wasm" && backend !== "native") {
    throw new AppError("INVALID_SETTING", "COMARKER_BACKEND must be wasm or native.");
  }
  return {
    vectors: variables.COMARKER_VECTORS,
    liwc: variables.COMARKER_LIWC,
    encoder: variables.COMARKER_ENCODER,
    reader: variables.COMARKER_READER,
    bert: variables.COMARKER_BERT,
    cacheDir: variables.COMARKER_CACHE_DIR,
    backend,
    judge: readJudgeSettings(variables),
  };
}
