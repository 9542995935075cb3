import { mean, sum } from "../../models/features/statistics.js";
import {
  agrees,
  MARKS_BEFORE_TRUST,
  type Prediction,
  quadraticWeightedKappa,
} from "../../models/index.js";
import { Random } from "../../models/random.js";
import { groupAlike, orderForMarking } from "../../models/selection/index.js";
import type { Bench } from "../bench.js";
import type { Prompt, Row } from "../datasets.js";
import { type DataSet, measureEach, percent, refresh, textsOf } from "./setting.js";

const CLASS_SIZES = [30, 150, 600];
/** The server retrains after every mark. Waiting for this share of the class keeps the run short. */
const SHARE_PER_ROUND = 0.05;
const BLIND_ONE_IN = 10;

export async function measureMarksSaved(bench: Bench, set: DataSet): Promise<void> {
  const rows = [];
  for (const size of bench.setting("classes")?.split(",").map(Number) ?? CLASS_SIZES) {
    const classes = await measureEach(bench, `class-of-${size}`, set, (prompt) =>
      markClass(bench, prompt, size),
    );
    const total = (field: "marks" | "released" | "agreed") => sum(classes.map((one) => one[field]));
    const students = size * classes.length;
    rows.push([
      size,
      percent(1 - total("marks") / students),
      percent(1 - (total("marks") + total("released") / BLIND_ONE_IN) / students),
      total("released") === 0 ? "none released" : percent(total("agreed") / total("released")),
      mean(classes.map(({ kappa }) => kappa)),
    ]);
  }
  bench.table(
    `${set.name}: a simulated class`,
    [
      "Students",
      "Marks saved",
      "After blind checks",
      "Released grades that agree",
      "QWK of all grades",
    ],
    rows,
  );
}

/** The instructor marks from the head of the queue, and the default policy releases what it may. */
async function markClass(bench: Bench, prompt: Prompt, size: number) {
  const random = new Random(size);
  const pupils = [...random.shuffled(prompt.test), ...random.shuffled(prompt.train)].slice(0, size);
  const grades = new Map<Row, number>();
  const marked: Row[] = [];
  const released: Row[] = [];

  let waiting: { row: Row; text: string; prediction?: Prediction }[] = pupils.map((row) => ({
    row,
    text: row.text,
  }));
  while (waiting.length > 0) {
    const groups = groupAlike(textsOf(waiting)).map((members) =>
      members.map((index) => waiting[index]!),
    );
    const order = orderForMarking(
      groups.map(([first]) => first!),
      textsOf(marked),
      prompt.question.kind,
    );
    const round = marked.length === 0 ? MARKS_BEFORE_TRUST : Math.ceil(SHARE_PER_ROUND * size);
    for (const index of order.slice(0, round)) {
      const { row } = groups[index]![0]!;
      marked.unshift(row);
      for (const member of groups[index]!) grades.set(member.row, row.score);
    }

    const unmarked = pupils.filter((row) => !grades.has(row));
    if (unmarked.length === 0) break;
    const predictions = await (await refresh(bench, prompt, marked)).predict(textsOf(unmarked));
    const scored = unmarked.map((row, index) => ({
      row,
      text: row.text,
      prediction: predictions[index]!,
    }));
    for (const { row, prediction } of scored.filter((answer) => !answer.prediction.needsReview)) {
      grades.set(row, prediction.score);
      released.push(row);
    }
    waiting = scored.filter(({ prediction }) => prediction.needsReview);
  }

  const finalGrades = pupils.map((row) => grades.get(row)!);
  return {
    marks: marked.length,
    released: released.length,
    agreed: released.filter((row) => agrees(prompt.question.scale, row.score, grades.get(row)!))
      .length,
    kappa:
      quadraticWeightedKappa(
        pupils.map(({ score }) => score),
        finalGrades,
      ).value ?? 1,
  };
}
