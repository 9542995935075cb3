/** An instructor marks from the head of the queue, and the server's default policy releases what it may. */
import {
  agrees,
  type Example,
  MARKS_BEFORE_TRUST,
  type Model,
  type Prediction,
  type ScaledQuestion,
} from "../../models/index.js";
import type { Random } from "../../models/random.js";
import { groupAlike, orderForMarking } from "../../models/selection/index.js";
import { ONE_IN, RECENT_CHECKS } from "../../src/grading/blind-sample.js";
import { BLIND_EVERY } from "../../src/grading/marking-queue.js";
import { agreementFell, stateUnder } from "../../src/grading/release-policy.js";
import { worseThan } from "../../src/training/comparison.js";
import { textsOf } from "./setting.js";

export interface ClassSetting {
  question: ScaledQuestion;
  /** Each with the mark that the instructor would give. */
  answers: readonly Example[];
  threshold: number;
  /** How many marks are given before the first refit. */
  firstRound?: number;
  /** How many marks are given before the next refit, when there are so many. The server waits for one. */
  marksPerRefit: (marks: number) => number;
  refit: (examples: Example[]) => Promise<Model>;
  /** Draws the blind sample. */
  random: Random;
}

export interface ClassResult {
  /** With the blind checks. */
  marks: number;
  /** Grades that went out on the model's word, even if a blind mark replaced them later. */
  released: number;
  agreed: number;
  grades: number[];
}

interface Pupil {
  answer: Example;
  text: string;
  blind: boolean;
  prediction?: Prediction;
  released?: number;
  mark?: number;
}

const version = { contentNumber: 1 };

export async function simulateClass(setting: ClassSetting): Promise<ClassResult> {
  const { question, answers, threshold, random, firstRound = MARKS_BEFORE_TRUST } = setting;
  const policy = { releasePolicy: "WHEN_CONFIDENT", confidenceThreshold: threshold } as const;
  const standing = { current: version, releasePausedAt: null as Date | null };
  const pupils = answers.map((answer): Pupil => ({
    answer,
    text: answer.text,
    blind: random.integer(ONE_IN) === 0,
  }));
  const examples: Example[] = [];
  const checks: boolean[] = [];
  let marks = 0;
  let serving: Model | undefined;

  function mark(group: Pupil[]) {
    const { answer, blind, prediction } = group[0]!;
    marks++;
    for (const pupil of group) {
      pupil.mark = answer.score;
      examples.push({ ...pupil.answer, score: answer.score });
    }
    if (!blind || !prediction || prediction.needsReview) return;
    checks.push(agrees(question.scale, answer.score, prediction.score));
    const recent = checks.slice(-RECENT_CHECKS);
    if (agreementFell(policy, { count: recent.length, agreed: recent.filter(Boolean).length })) {
      standing.releasePausedAt = new Date(0);
    }
  }

  for (;;) {
    const queue = queueOf(pupils, examples, question);
    if (queue.length === 0) break;
    // Nothing can be released sooner, and the order does not yet depend on the model.
    const round = Math.max(firstRound - examples.length, setting.marksPerRefit(marks));
    queue.slice(0, round).forEach(mark);

    const waiting = pupils.filter(isWaiting);
    if (waiting.length === 0) continue;
    const refitted = await setting.refit([...examples]);
    if (!serving || !worseThan(serving.info.heldOut, refitted.info.heldOut)) serving = refitted;
    const predictions = await serving.predict(textsOf(waiting), { threshold });
    for (const [index, pupil] of waiting.entries()) {
      pupil.prediction = predictions[index]!;
      const prediction = { ...pupil.prediction, version, outdated: false };
      if (stateUnder(policy, standing, { markId: null, prediction }) === "ACCEPTED") {
        pupil.released = prediction.score;
      }
    }
  }

  const outcomes = pupils.flatMap(({ answer, released }) =>
    released === undefined ? [] : agrees(question.scale, answer.score, released),
  );
  return {
    marks,
    released: outcomes.length,
    agreed: outcomes.filter(Boolean).length,
    grades: pupils.map((pupil) => (pupil.mark ?? pupil.released)!),
  };
}

const isWaiting = ({ mark, released }: Pupil) => mark === undefined && released === undefined;

/** The order of `markingQueue`, with no appeals and one marker. */
function queueOf(pupils: Pupil[], examples: Example[], { kind }: ScaledQuestion): Pupil[][] {
  const waiting = pupils.filter((pupil) => isWaiting(pupil) && !pupil.blind);
  const groups = groupAlike(textsOf(waiting)).map((members) => members.map((at) => waiting[at]!));
  const queue = orderForMarking(
    groups.map(([first]) => first!),
    textsOf(examples).reverse(),
    kind,
  ).map((index) => groups[index]!);

  const sample = pupils.filter(({ blind, mark }) => blind && mark === undefined);
  const sure = sample.filter(({ prediction }) => prediction?.needsReview === false);
  for (const [turn, pupil] of sure.entries()) {
    queue.splice((turn + 1) * BLIND_EVERY - 1 - (examples.length % BLIND_EVERY), 0, [pupil]);
  }
  return [...queue, ...sample.filter((pupil) => !sure.includes(pupil)).map((pupil) => [pupil])];
}
