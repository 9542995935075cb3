import type { Evaluation } from "../../models/evaluation/index.js";
import type { JudgeRecord } from "../../models/judge/record.js";
import { type Role, WITHOUT } from "../../models/meaning/networks.js";
import type { ModelInfo } from "../../models/model.js";
import { agrees } from "../../models/scale.js";
import { scaleOf } from "../questions/scale.js";
import type { ModelVersion, QuestionVersion } from "../runtime/db/generated/client.js";

/** What is kept about a model after its file is gone. */
export interface ModelReport {
  members: ModelInfo["members"];
  warnings: string[];
  /** Absent from the report of a release that had no reader. */
  networks?: string[];
  /** On marked answers that it had not trained on; null when there were too few. */
  evaluation: Evaluation | null;
  judge?: JudgeRecord;
}

export function reportOf(model: ModelVersion): ModelReport {
  return model.report as unknown as ModelReport;
}

/** The networks that were down or off when it was fitted. */
export function lackedNetworks({
  warnings,
  networks,
}: Pick<ModelReport, "warnings" | "networks">): Role[] {
  return (["encoder", "reader"] as const).filter(
    (role) =>
      (role === "reader" && !networks) || warnings.some((each) => each.endsWith(WITHOUT[role])),
  );
}

export function warningsOf(model: ModelVersion): string[] {
  const { warnings, networks } = reportOf(model);
  const isOld = `This version is from before Comarker had a reader. ${WITHOUT.reader} Where the reader is on, it is refitted before it scores again.`;
  return networks ? warnings : [...warnings, isOld];
}

/** The interval is part of the sentence, because a few dozen answers leave it very wide. */
export function describeAgreement(model: ModelVersion, version: QuestionVersion): string {
  const { evaluation } = reportOf(model);
  if (evaluation?.agreement.value == null) {
    return "This model is unvalidated: there are too few marks to say how often it agrees with you.";
  }
  const { agreement, agreementInterval, count } = evaluation;
  const percent = (share: number) => `${Math.round(share * 100)}%`;
  const scale = scaleOf(version);
  const orNear = agrees(scale, scale.min, scale.min + scale.step)
    ? ", or one within a tenth of the scale,"
    : "";
  return (
    `On ${count} marked answers that it had not trained on, this model gave your score${orNear} ` +
    `${percent(agreement.value)} of the time. The true rate is ` +
    `probably between ${percent(agreementInterval.low)} and ${percent(agreementInterval.high)}.`
  );
}
