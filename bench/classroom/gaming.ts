import { mean, share } from "../../models/features/statistics.js";
import type { Prediction } from "../../models/index.js";
import { Random } from "../../models/random.js";
import type { Bench } from "../bench.js";
import type { Prompt } from "../datasets.js";
import { GAMING } from "./gaming-answers.js";
import { type DataSet, measureEach, percent, refresh, textsOf } from "./setting.js";

const MARKS = 150;
const HONEST_ANSWERS = 150;
const ANSWERS_PER_KIND = 20;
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
    `${set.name}: gaming a model with ${MARKS} marks`,
    ["Answer", "Flagged", "Over half marks, unflagged", "Over half marks, no review"],
    rows,
  );
}

async function game(bench: Bench, prompt: Prompt, all: Prompt[]): Promise<Record<string, Outcome>> {
  const random = new Random(1);
  const model = await refresh(bench, prompt, random.shuffled(prompt.train).slice(0, MARKS), {
    readsEssays: true,
  });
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

  const honest = random.shuffled(prompt.test).slice(0, HONEST_ANSWERS);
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
    outcomes[kind] = await outcomeOf(
      Array.from({ length: ANSWERS_PER_KIND }, () => write(material)),
    );
  }
  return outcomes;
}
