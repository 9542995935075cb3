/** The simulated classes of bench/classroom, drawn from the answers that have estimates. */
import { sum } from "../../models/features/statistics.js";
import { type JudgeSettings, MARKS_BESIDE_A_PROVEN_JUDGE } from "../../models/index.js";
import { Random } from "../../models/random.js";
import type { Bench } from "../bench.js";
import { agreementInterval } from "../classroom/agreement-interval.js";
import { percent } from "../classroom/setting.js";
import { type ClassResult, simulateClass } from "../classroom/simulated-class.js";
import type { JudgedPrompt } from "./judged.js";
import { judgesOf, refit, withJudge } from "./replay.js";

const GROWTH_PER_REFIT = 0.05;

export async function measureClasses(bench: Bench, prompts: JudgedPrompt[]): Promise<void> {
  const rows = [];
  for (const size of (bench.setting("classes") ?? "30,150").split(",").map(Number)) {
    for (const kind of judgesOf(bench)) {
      const classes: ClassResult[] = [];
      for (const prompt of prompts) {
        const order = new Random(size).shuffled(prompt.judged);
        for (let start = 0; start + size <= order.length; start += size) {
          const simulate = (judge?: JudgeSettings) =>
            simulateClass({
              question: prompt.question,
              answers: order.slice(start, start + size),
              threshold: 0.8,
              firstRound: judge && MARKS_BESIDE_A_PROVEN_JUDGE,
              marksPerRefit: (marks) => Math.max(1, Math.floor(GROWTH_PER_REFIT * marks)),
              refit: (examples) => refit(bench, prompt, examples, judge),
              random: new Random(start + prompt.train.length),
            });
          const key = `class ${kind} ${prompt.id} ${size} ${start}`;
          classes.push(await bench.measure(key, () => withJudge(kind, prompt, 1, simulate)));
        }
      }
      const total = (field: "marks" | "released" | "agreed") =>
        sum(classes.map((one) => one[field]));
      const { low, high } = agreementInterval(classes);
      rows.push([
        ...[size, classes.length, kind, percent(1 - total("marks") / (size * classes.length))],
        ...[total("released"), percent(total("agreed") / total("released"))],
        `${percent(low)} to ${percent(high)}`,
      ]);
    }
  }
  bench.table(
    "Simulated classes, at a threshold of 0.8",
    ["Students", "Classes", "Judge", "Marks saved", "Released", "Agree", "95% interval"],
    rows,
  );
}
