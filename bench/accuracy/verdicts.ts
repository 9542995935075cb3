/** How often a verdict is right, when SciEntsBank's reference answer is the one key point. */
import { share } from "../../models/features/statistics.js";
import { trainModel } from "../../models/index.js";
import type { Bench } from "../bench.js";
import { sciEntsBank } from "../datasets.js";
import { storedReadings } from "./stored-readings.js";

async function measure(bench: Bench) {
  const readings = await storedReadings();
  const rows = [];
  for (const { question, test } of await sciEntsBank(bench.dataDir)) {
    const { references = [], ...rest } = question;
    const keyPoints = references.map((text) => ({ text, weight: 1 }));
    const model = await trainModel({ question: { ...rest, keyPoints }, readings });
    const explained = await model.explain(
      test.map(({ text }) => text),
      { readings },
    );
    for (const [at, { explanation }] of explained.entries()) {
      const { met, isSure } = explanation.keyPoints[0]!;
      rows.push({ met, isSure, isRight: met === (test[at]!.score === 1) });
    }
  }
  return rows;
}

export async function verdicts(bench: Bench): Promise<void> {
  const rows = await bench.measure("verdicts", () => measure(bench));
  const cells = (some: typeof rows) => [some.length, share(some, ({ isRight }) => isRight)];
  bench.table(
    `SciEntsBank, ${rows.length} test answers: verdicts`,
    ["Verdict", "Given", "Right", "Sure", "Right"],
    [true, false].map((met) => {
      const given = rows.filter((row) => row.met === met);
      return [
        met ? "Met" : "Missed",
        ...cells(given),
        ...cells(given.filter(({ isSure }) => isSure)),
      ];
    }),
  );
}
