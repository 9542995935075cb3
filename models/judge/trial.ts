/** Tries a judge on a question of its own. */
import type { JudgeSettings } from "../model.js";
import type { Briefing } from "./briefing.js";
import { judgeDown } from "./connection.js";
import { Judge } from "./judge.js";

const BRIEFING: Briefing = {
  question: {
    kind: "short-answer",
    text: "Why does a puddle dry up on a warm day?",
    references: ["The water evaporates into the air."],
    scale: { min: 0, max: 2, step: 1 },
  },
  examples: [],
};
const RIGHT = "The heat turns the water into vapour, which drifts away.";
const WRONG = "The water freezes, and the wind buries it.";

/** It times the second of two answers, since the first also waits for the model and the briefing. */
export async function tryJudge(
  settings: JudgeSettings,
): Promise<{ seconds: number; problem?: string }> {
  const judge = new Judge(settings);
  try {
    const right = await judge.ask(BRIEFING, RIGHT);
    const started = performance.now();
    const wrong = await judge.ask(BRIEFING, WRONG);
    const seconds = (performance.now() - started) / 1000;
    if (!("share" in right && "share" in wrong)) {
      throw judgeDown("The judge replies, but with no JSON object that has a score on the scale.");
    }
    if (right.share > wrong.share) return { seconds };
    return { seconds, problem: "It did not mark a right answer above a wrong one." };
  } finally {
    judge.close();
  }
}
