import type { Evaluation } from "../../models/evaluation/index.js";
import type { JudgeRecord } from "../../models/judge/record.js";
import { WITHOUT_ENCODER } from "../../models/meaning/source.js";
import type { ModelInfo } from "../../models/model.js";
import { agrees } from "../../models/scale.js";
import { scaleOf } from "../questions/scale.js";
import type { ModelVersion, QuestionVersion } from "../runtime/db/generated/client.js";

/** What is kept about a model after its file is gone. */
export interface ModelReport {
  members: ModelInfo["members"];
  warnings: string[];
  /** On marked answers that it had not trained on; null when there were too few. */
  evaluation: Evaluation | null;
  judge?: JudgeRecord;
}

export function reportOf(model: ModelVersion): ModelReport {
  return model.report as unknown as ModelReport;
}

/** Whether it was fitted while the sentence encoder was down or off. */
export function lacksEncoder({ warnings }: Pick<ModelReport, "warnings">): boolean {
  return warnings.some((warning) => warning.endsWith(WITHOUT_ENCODER));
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
