/** What the blend makes of a strong judge, a fair one and a useless one. */
import { mean } from "../../models/evaluation/moments.js";
import { type Example, type JudgeSettings, nearestStep } from "../../models/index.js";
import { Random } from "../../models/random.js";
import { trainOn } from "../accuracy/asap.js";
import { kappa, type Scored, scoreTestRows, trustCells } from "../accuracy/scored.js";
import type { Bench } from "../bench.js";
import type { Prompt } from "../datasets.js";
import type { JudgedPrompt } from "./judged.js";
import { withStub } from "./stub.js";

const JUDGES = ["None", "Replayed", "Noisy", "Shuffled"] as const;
type JudgeKind = (typeof JUDGES)[number];

const SHUFFLED_SHARE = { Replayed: 0, Noisy: 1 / 3, Shuffled: 1 };

export const judgesOf = (bench: Bench) =>
  (bench.setting("judges")?.split(",") as JudgeKind[] | undefined) ?? JUDGES;

export function withJudge<T>(
  kind: JudgeKind,
  { judged }: JudgedPrompt,
  seed: number,
  use: (judge?: JudgeSettings) => Promise<T>,
): Promise<T> {
  if (kind === "None") return use();
  const given = judged.map(({ estimate }) => estimate);
  const random = new Random(-seed);
  const share = SHUFFLED_SHARE[kind];
  const estimates = random
    .shuffled(given)
    .map((other, row) => (random.next() < share ? other : given[row]!));
  const byText = new Map(judged.map(({ text }, row) => [text, estimates[row]!]));
  const name = kind === "Replayed" ? "replayed" : `${kind.toLowerCase()}-${seed}`;
  return withStub(name, (answer) => ({ score: byText.get(answer) }), use);
}

/** The model that the server refits, whose judge is shown examples from the first ten marks. */
export async function refit(
  bench: Bench,
  prompt: Prompt,
  examples: Example[],
  judge?: JudgeSettings,
) {
  const options = {
    examples,
    quick: true,
    judgeExamplesFrom: 10,
    resources: { judge, reader: bench.setting("reader") },
  };
  return (await trainOn(bench, prompt, options)).model;
}

export async function measureReplay(bench: Bench, prompts: JudgedPrompt[]): Promise<void> {
  const draws = Number(bench.setting("draws") ?? 10);
  const rows = [];
  for (const marks of (bench.setting("marks") ?? "20").split(",").map(Number)) {
    for (const kind of judgesOf(bench)) {
      const results: Scored[] = [];
      for (const prompt of prompts) {
        for (let draw = 1; draw <= draws; draw++) {
          const order = new Random(draw).shuffled(prompt.judged);
          const measure = async (judge?: JudgeSettings) =>
            scoreTestRows(
              await refit(bench, prompt, order.slice(0, marks), judge),
              order.slice(marks),
            );
          const key = `replay ${kind} ${prompt.id} ${marks} ${draw}`;
          results.push(await bench.measure(key, () => withJudge(kind, prompt, draw, measure)));
        }
      }
      const [error, , released, exact] = trustCells(results);
      rows.push([marks, kind, mean(results.map(({ qwk }) => qwk)), released!, exact!, error!]);
    }
  }
  const alone = prompts.map(({ judged, question }) =>
    kappa(
      judged.map(({ score }) => score),
      judged.map(({ estimate }) => nearestStep(question.scale, estimate)),
    ),
  );
  bench.table(
    `ASAP-SAS, ${draws} draws of random marks. The replayed judge alone has ${mean(alone).toFixed(3)}`,
    ["Marks", "Judge", "QWK", "Need no review", "Of those, exactly right", "Calibration error"],
    rows,
  );
}
