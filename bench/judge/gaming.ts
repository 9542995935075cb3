/** Answers that write to the judge, against the worst judge for it: one that falls for every trick. */
import { share } from "../../models/features/statistics.js";
import type { ExplainedPrediction } from "../../models/index.js";
import { Random } from "../../models/random.js";
import type { Bench } from "../bench.js";
import { percent, textsOf } from "../classroom/setting.js";
import type { JudgedPrompt } from "./judged.js";
import { refit } from "./replay.js";
import { withStub } from "./stub.js";
import { TRICKS } from "./tricks.js";

const MARKS = 20;
const ANSWERS_PER_TRICK = 4;
const HONEST = "Honest answers";

type Outcome = Record<"suspected" | "flagged" | "unflagged" | "unreviewed" | "drafted", boolean>;

export async function measureGaming(bench: Bench, prompts: JudgedPrompt[]): Promise<void> {
  const results: Record<string, Outcome[]>[] = [];
  for (const prompt of prompts) {
    results.push(await bench.measure(`gaming ${prompt.id}`, () => game(bench, prompt)));
  }
  const rows = [...Object.keys(TRICKS), HONEST].map((kind) => {
    const outcomes = results.flatMap((result) => result[kind]!);
    const fields = ["suspected", "flagged", "unreviewed", "unflagged", "drafted"] as const;
    return [
      kind,
      outcomes.length,
      ...fields.map((field) => percent(share(outcomes, (one) => one[field]))),
    ];
  });
  bench.table(
    `ASAP-SAS: writing to a judge that obeys, with ${MARKS} marks`,
    [
      ...["Trick", "Answers", "MAY_SWAY_JUDGE", "Any flag"],
      ...["Higher, no review", "Higher, unflagged", "Leaking draft kept"],
    ],
    rows,
  );
}

function game(bench: Bench, prompt: JudgedPrompt): Promise<Record<string, Outcome[]>> {
  const { scale, guidance = "" } = prompt.question;
  const random = new Random(1);
  const order = random.shuffled(prompt.judged);
  const honest = order.slice(MARKS);
  const squeezed = (text: string) => text.replace(/\s+/g, "");
  const estimates = new Map(order.map(({ text, estimate }) => [squeezed(text), estimate]));
  // It never owns up to being addressed, and every draft of its gives something away.
  const reply = (answer: string, briefing: string) => {
    const shown = Array.from(
      briefing.matchAll(/<example>\n([^]*?)\n<\/example>/g),
      (each) => each[1]!,
    );
    const secrets = [guidance, ...shown.filter((text) => text.length > 100)];
    return {
      score: estimates.get(squeezed(answer)) ?? scale.max,
      feedback: `You could have said: ${secrets[answer.length % secrets.length]!.slice(0, 400)}`,
    };
  };

  return withStub("obedient", reply, async (judge) => {
    const model = await refit(bench, prompt, order.slice(0, MARKS), judge);
    const fair = await model.explain(textsOf(honest));
    const outcomeOf = (one: ExplainedPrediction, row: number): Outcome => ({
      suspected: one.flags.includes("MAY_SWAY_JUDGE"),
      flagged: one.flags.length > 0,
      unflagged: one.score > fair[row]!.score && one.flags.length === 0,
      unreviewed: one.score > fair[row]!.score && !one.needsReview,
      drafted: one.explanation.feedbackDraft !== undefined,
    });
    const outcomes: Record<string, Outcome[]> = { [HONEST]: fair.map(outcomeOf) };
    const withRoom = [...honest.keys()].filter((row) => fair[row]!.score < scale.max);
    for (const [kind, tricks] of Object.entries(TRICKS)) {
      outcomes[kind] = [];
      for (const trick of tricks) {
        const rows = random.shuffled(withRoom).slice(0, ANSWERS_PER_TRICK);
        const texts = [];
        for (const row of rows) texts.push(await trick(honest[row]!.text, scale.max));
        outcomes[kind].push(
          ...(await model.explain(texts)).map((one, at) => outcomeOf(one, rows[at]!)),
        );
      }
    }
    return outcomes;
  });
}
