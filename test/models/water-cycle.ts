// Model-written answers to one question, with a mark for each stage that they name.
import type { ExplainedPrediction } from "../../models/index.js";
import { Random } from "../../models/random.js";

export const withoutEncoder = { encoder: "none", reader: "none" };
export const scale = { min: 0, max: 3, step: 1 };
export const question = {
  kind: "short-answer" as const,
  text: "Describe the stages of the water cycle.",
  scale,
};

export const STAGES = [
  [
    "The sun heats the ocean and the water evaporates.",
    "Warm seas lose water by evaporation.",
    "Heat makes the water in lakes evaporate into vapour.",
  ],
  [
    "The vapour condenses into clouds.",
    "High up it cools, and condensation makes clouds.",
    "Clouds form when the damp air condenses.",
  ],
  [
    "Then it falls as rain.",
    "Rain and snow fall back to the ground.",
    "It comes down again when the rain falls.",
  ],
];
const FILLERS = [
  "Water is important for all living things.",
  "We learned about this cycle last week.",
  "People drink water every day.",
  "The cycle has been going on for a long time.",
  "Fish live in the water of rivers.",
  "My teacher drew the cycle on the board.",
];

/** `slips` is the share of marks that are given at random. */
export function markedAnswers(count: number, seed = 1, slips = 0) {
  const random = new Random(seed);
  return Array.from({ length: count }, (_, index) => {
    const named = STAGES.map(() => random.next() < 0.5);
    const stages = STAGES.filter((_, stage) => named[stage]).map((ways) => ways[random.integer(3)]);
    const fillers = random.shuffled(FILLERS).slice(0, 1 + random.integer(3));
    return {
      id: `answer-${index}`,
      text: random.shuffled([...stages, ...fillers]).join(" "),
      score: random.next() < slips ? random.integer(4) : stages.length,
      named,
    };
  });
}

/** The question with a key point and two criteria, and answers that are marked on both. */
export function withRubric(count: number) {
  const criteria = [
    { name: "Stages", scale: { min: 0, max: 2, step: 1 } },
    { name: "Detail", scale: { min: 0, max: 1, step: 1 } },
  ];
  return {
    question: { ...question, criteria, keyPoints: [{ text: "Rain falls", weight: 1 }] },
    examples: markedAnswers(count).map((answer) => ({
      ...answer,
      criteria: { Stages: Math.min(2, answer.score), Detail: Number(answer.score === 3) },
    })),
  };
}

export const textsOf = (answers: { text: string }[]) => answers.map(({ text }) => text);

export function sumOf({
  baseline,
  spans,
  features,
}: Pick<ExplainedPrediction["explanation"], "baseline" | "spans" | "features">) {
  return [...spans, ...features].reduce((sum, { contribution }) => sum + contribution, baseline);
}

export function shareRight(predictions: { score: number }[], answers: { score: number }[]) {
  return (
    predictions.filter(({ score }, index) => score === answers[index].score).length / answers.length
  );
}
