/** A real language model, which `--set model=` and `--set url=` name. Its readings are kept. */
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { type JudgeSettings, nearestStep, type ReadingStore } from "../../models/index.js";
import { type Briefing, unitOf } from "../../models/judge/briefing.js";
import { sharedJudge } from "../../models/judge/judge.js";
import { JudgeReadings } from "../../models/judge/readings.js";
import { judgeName } from "../../models/judge/settings.js";
import { examplesToShow } from "../../models/members/judge/examples.js";
import { packagePath } from "../../models/package-root.js";
import { Random } from "../../models/random.js";
import { trainOn } from "../accuracy/asap.js";
import { kappa, scoreTestRows, trustCells } from "../accuracy/scored.js";
import { storedReadings } from "../accuracy/stored-readings.js";
import type { Bench } from "../bench.js";
import { textsOf } from "../classroom/setting.js";
import { guidedPrompts } from "./judged.js";

const MARKS = 20;
const hardAnswers = z.array(
  z.object({
    question: z.string(),
    reference: z.string(),
    answers: z.array(z.object({ text: z.string(), right: z.boolean() })),
  }),
);

export function realJudge(bench: Bench): JudgeSettings | undefined {
  const [model, url, threads] = ["model", "url", "threads"].map((name) => bench.setting(name));
  if (model === undefined) return undefined;
  const limits = { concurrency: 1, contextTokens: 4_096, timeoutMs: 3_600_000 };
  return { model, url, threads: threads ? Number(threads) : undefined, marksOnly: true, ...limits };
}

/** The judge's own marks, with the median seconds for an answer that was not yet stored. */
async function readAlone(
  judge: JudgeSettings,
  store: ReadingStore,
  briefing: Briefing,
  texts: string[],
) {
  const times: number[] = [];
  const readings = await new JudgeReadings(judgeName(judge), briefing, store).read(
    sharedJudge(judge),
    texts,
    { onRead: () => times.push(performance.now() / 1000) },
  );
  const { scale } = briefing.question;
  const gaps = times.slice(1).map((time, at) => time - times[at]!);
  return {
    scores: texts.map((text) => {
      const reading = readings.get(text);
      const estimate = reading && "share" in reading ? reading.share * unitOf(scale) : scale.min;
      return nearestStep(scale, estimate);
    }),
    seconds: gaps.sort((a, b) => a - b)[Math.floor(gaps.length / 2)] ?? null,
  };
}

/** Model-written answers whose wording misleads, with a reference and no marks. */
export async function measureHardAnswers(bench: Bench, judge: JudgeSettings): Promise<void> {
  const file = await readFile(packagePath("test/fixtures/science.json"), "utf8");
  const most = Number(bench.setting("questions") ?? Infinity);
  const rows = [];
  for (const asked of hardAnswers.parse(JSON.parse(file)).slice(0, most)) {
    const scale = { min: 0, max: 1, step: 1 };
    const references = [asked.reference];
    const question = { kind: "short-answer" as const, text: asked.question, references, scale };
    const texts = textsOf(asked.answers);
    const rightAmong = (scores: number[]) =>
      scores.filter((score, at) => asked.answers[at]!.right === score > 0).length;
    const alone = await readAlone(judge, await storedReadings(), { question, examples: [] }, texts);
    const prompt = { id: "", question, train: [], dev: [], test: [] };
    const { model } = await trainOn(bench, prompt, {
      resources: { judge, reader: bench.setting("reader") },
    });
    const blended = (await model.predict(texts)).map(({ score }) => score);
    rows.push([
      asked.question,
      texts.length,
      rightAmong(alone.scores),
      rightAmong(blended),
      alone.seconds,
    ]);
  }
  bench.table(
    `${judgeName(judge)}: hard answers, with no marks`,
    ["Question", "Answers", "Right, alone", "Right, in the blend", "Seconds"],
    rows,
  );
}

/** Random training rows give the marks, and random test rows are scored. */
export async function measureMarkedAnswers(bench: Bench, judge: JudgeSettings): Promise<void> {
  const wanted = (bench.setting("prompts") ?? "01,05").split(",");
  const rows = [];
  for (const prompt of (await guidedPrompts(bench)).filter(({ id }) => wanted.includes(id))) {
    const { question } = prompt;
    const examples = new Random(1).shuffled(prompt.train).slice(0, MARKS);
    const test = new Random(1).shuffled(prompt.test).slice(0, Number(bench.setting("rows") ?? 80));
    const briefing = { question, examples: examplesToShow(question, examples) };
    const { scores, seconds } = await readAlone(
      judge,
      await storedReadings(),
      briefing,
      textsOf(test),
    );
    const train = async (resources = {}) =>
      (
        await trainOn(bench, prompt, {
          examples,
          resources: { ...resources, reader: bench.setting("reader") },
        })
      ).model;
    const model = await train({ judge });
    const [without, blended] = [
      await scoreTestRows(await train(), test),
      await scoreTestRows(model, test),
    ];
    const alone = kappa(
      test.map(({ score }) => score),
      scores,
    );
    const weight = model.info.members.find(({ name }) => name === "judge")!.weight;
    const [, , released, exact] = trustCells([blended]);
    rows.push([
      prompt.id,
      test.length,
      without.qwk,
      alone,
      blended.qwk,
      weight,
      released!,
      exact!,
      seconds,
    ]);
  }
  bench.table(
    `${judgeName(judge)}: ASAP-SAS with ${MARKS} marks, QWK`,
    [
      ...["Prompt", "Answers", "No judge", "Alone", "In the blend", "Its weight"],
      ...["Need no review", "Of those, exactly right", "Seconds"],
    ],
    rows,
  );
}
