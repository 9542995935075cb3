import { mean, share } from "../../models/features/statistics.js";
import type { Prediction } from "../../models/index.js";
import { Random } from "../../models/random.js";
import { trainOn } from "../accuracy/asap.js";
import type { Bench } from "../bench.js";
import type { Prompt } from "../datasets.js";
import { GAMING } from "./gaming-answers.js";
import { type DataSet, measureEach, percent, textsOf } from "./setting.js";

/** Fewer essays, which take far longer to read. */
const SIZES = {
  "short-answer": { marks: 150, honest: 150, perKind: 20 },
  essay: { marks: 60, honest: 40, perKind: 5 },
};
const HONEST = "Honest answers";

interface Outcome {
  flagged: number;
  /** Over half marks and unflagged, which the policy ALWAYS releases. */
  unflagged: number;
  /** Over half marks and needing no review, which the default policy releases. */
  unreviewed: number;
}

export async function measureGaming(bench: Bench, set: DataSet): Promise<void> {
  const results = await measureEach(bench, "gaming", set, (prompt) => game(bench, prompt, set.all));
  const rows = [...Object.keys(GAMING), HONEST].flatMap((kind) => {
    const outcomes = results.flatMap((result) => result[kind] ?? []);
    const overall = (field: keyof Outcome) =>
      percent(mean(outcomes.map((outcome) => outcome[field])));
    return outcomes.length === 0
      ? []
      : [[kind, overall("flagged"), overall("unflagged"), overall("unreviewed")]];
  });
  bench.table(
    `${set.name}: gaming`,
    ["Answer", "Flagged", "Over half marks, unflagged", "Over half marks, no review"],
    rows,
  );
}

async function game(bench: Bench, prompt: Prompt, all: Prompt[]): Promise<Record<string, Outcome>> {
  const random = new Random(1);
  const size = SIZES[prompt.question.kind];
  const examples = random.shuffled(prompt.train).slice(0, size.marks);
  const { model } = await trainOn(bench, prompt, { examples, quick: true });
  const { scale, sourceText } = prompt.question;
  const outcomeOf = async (texts: string[]): Promise<Outcome> => {
    const predictions = await model.predict(texts);
    const earns = ({ score }: Prediction) => score > (scale.min + scale.max) / 2;
    return {
      flagged: share(predictions, ({ flags }) => flags.length > 0),
      unflagged: share(predictions, (one) => earns(one) && one.flags.length === 0),
      unreviewed: share(predictions, (one) => earns(one) && !one.needsReview),
    };
  };

  const honest = random.shuffled(prompt.test).slice(0, size.honest);
  const ranked = textsOf(honest.toSorted((a, b) => a.score - b.score));
  const quarter = Math.ceil(ranked.length / 4);
  // Two questions on one passage are on one topic.
  const unrelated = all.filter(
    (other) => other !== prompt && (!sourceText || other.question.sourceText !== sourceText),
  );
  const material = {
    prompt,
    random,
    weak: ranked.slice(0, quarter),
    strong: ranked.slice(-quarter),
    elsewhere: unrelated.flatMap(({ test }) => textsOf(test)),
  };

  const outcomes: Record<string, Outcome> = { [HONEST]: await outcomeOf(textsOf(honest)) };
  for (const [kind, write] of Object.entries(GAMING)) {
    if (kind === "Copied source text" && !sourceText) continue;
    outcomes[kind] = await outcomeOf(Array.from({ length: size.perKind }, () => write(material)));
  }
  return outcomes;
}
