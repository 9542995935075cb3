import { mean, share } from "../../models/features/statistics.js";
import { copyFingerprint, isNearCopy } from "../../models/flags/near-copy.js";
import { Random } from "../../models/random.js";
import type { Bench } from "../bench.js";
import type { Prompt } from "../datasets.js";
import { type DataSet, measureEach, percent, textsOf } from "./setting.js";

const CLASS_SIZE = 150;
const CHANGED_SHARES = [0, 0.1, 0.2];

export async function measureNearCopies(bench: Bench, sets: DataSet[]): Promise<void> {
  const rows = [];
  for (const set of sets) {
    const results = await measureEach(bench, "near-copies", set, findCopies);
    rows.push([
      set.name,
      ...results[0]!.map((_, column) => percent(mean(results.map((row) => row[column]!)))),
    ]);
  }
  const copies = CHANGED_SHARES.map(
    (changed) => `Copies found, ${changed * 100}% of words changed`,
  );
  bench.table(
    "Near copies",
    ["Set", "Long enough to compare", ...copies, "Real answers flagged"],
    rows,
  );
}

function findCopies({ question, test }: Prompt): number[] {
  const random = new Random(1);
  const fingerprinted = (text: string) => ({
    text,
    keys: new Set(copyFingerprint(text, question)),
  });
  const answers = textsOf(random.shuffled(test).slice(0, CLASS_SIZE)).map(fingerprinted);
  type Answer = (typeof answers)[number];
  const isFound = (copy: Answer, original: Answer) =>
    [...copy.keys].some((key) => original.keys.has(key)) &&
    isNearCopy(copy.text, original.text, question);

  const long = answers.filter(({ keys }) => keys.size > 0);
  const disguise = (text: string, changed: number) =>
    text.replace(/\S+/g, (word) => (random.next() < changed ? "something" : word));
  return [
    long.length / answers.length,
    ...CHANGED_SHARES.map((changed) =>
      share(long, (original) => isFound(fingerprinted(disguise(original.text, changed)), original)),
    ),
    share(answers, (answer) => long.some((other) => other !== answer && isFound(answer, other))),
  ];
}
