import { ModelError } from "../errors.js";
import type { Model, TrainOptions } from "../model.js";
import { nearestStep } from "../scale.js";
import { Confidence } from "./calibration/confidence.js";
import { fitKernelRidge } from "./kernel/kernel-ridge.js";
import { withoutRepeats } from "./repeats.js";
import { checkOptions } from "./train-options.js";
import { TrainedModel } from "./trained-model.js";

export function train(options: TrainOptions): Model {
  const { question, examples, scorer } = checkOptions(options);
  const { scale } = question;
  const references = (question.references ?? []).map((text) => ({ text, score: scale.max }));
  if (examples.length + references.length === 0) {
    throw new ModelError("NOTHING_TO_SCORE_FROM", "Give a reference answer or some marks.");
  }
  const anchors = references.length > 0 ? [...references, { text: "", score: scale.min }] : [];
  const rows = [...examples, ...anchors];
  const { sum, heldOut } = fitKernelRidge(
    rows.map(({ text }) => withoutRepeats(text)),
    rows.map(({ score }) => score),
  );
  const trials = examples.map(({ score }, row) => ({ rawScore: heldOut[row]!, human: score }));
  const confidence = new Confidence(scale, trials);
  const info = {
    scorer,
    question,
    markCount: examples.length,
    members: [{ name: "kernel-ridge", weight: 1 }],
    heldOut: trials.map((trial, row) => {
      const score = nearestStep(scale, trial.rawScore);
      const sureness = confidence.of(trial.rawScore, score, trial);
      return { id: examples[row]!.id, human: trial.human, score, confidence: sureness };
    }),
    warnings: [],
  };
  return new TrainedModel(info, sum, confidence);
}
