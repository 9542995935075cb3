// How the class did on each item. A person's verdicts count where there are any, and else the model's.
import type { Principal } from "../access/principal.js";
import { submissionsInReach } from "../access/reach.js";
import { answersInSight } from "../access/sight.js";
import { convert } from "../questions/conversion.js";
import type { ItemScores } from "../questions/item-total.js";
import type { Question } from "../questions/lookup.js";
import { type Item, itemsOf } from "../questions/rubric.js";
import { readsAlike } from "../questions/versions.js";
import type { Needs } from "../runtime/runtime.js";
import { foundPoints, suggestedVerdicts } from "./suggestions.js";

export interface ItemCount {
  item: Item;
  /** The answers with a verdict on it, and those among them where that is a person's. */
  judged: number;
  marked: number;
  /** A criterion's scores, or the answers that have a point, summed. */
  sum: number;
  /** Marks by item that lack it, because they came before it. */
  unjudged: number;
}

export async function itemCounts(
  app: Needs<"db">,
  principal: Principal,
  { id: questionId, current }: Question,
): Promise<ItemCount[]> {
  const items = itemsOf(current);
  if (items.length === 0) return [];
  const [versions, answers] = await Promise.all([
    app.db.questionVersion.findMany({ where: { questionId, askedNumber: current.askedNumber } }),
    app.db.answer.findMany({
      where: {
        questionId,
        version: { askedNumber: current.askedNumber },
        submission: submissionsInReach(principal),
        ...answersInSight(principal),
      },
      select: {
        mark: { select: { score: true, itemScores: true, versionId: true } },
        prediction: { select: { score: true, criteria: true, points: true, versionId: true } },
      },
    }),
  ]);
  const versionOf = ({ versionId }: { versionId: string }) =>
    versions.find(({ id }) => id === versionId) ?? current;

  function verdictsOf({ mark, prediction }: (typeof answers)[number]): ItemScores | null {
    if (mark) return convert({ ...mark, version: versionOf(mark) }, current).itemScores;
    if (!prediction || !readsAlike(versionOf(prediction), current)) return null;
    const all = convert(suggestedVerdicts({ ...prediction, version: current }), current).itemScores;
    const found = foundPoints(prediction);
    const judged = items.filter(({ id, kind }) => kind === "criterion" || id in found);
    return Object.fromEntries(judged.map(({ id }) => [id, all?.[id] ?? 0]));
  }

  // A large class has few distinct verdicts.
  const known = new Map<string, { scores: ItemScores | null; isMark: boolean; count: number }>();
  for (const answer of answers) {
    const key = JSON.stringify(answer.mark ?? [answer.prediction]);
    const pattern = known.get(key) ?? {
      scores: verdictsOf(answer),
      isMark: !!answer.mark,
      count: 0,
    };
    known.set(key, { ...pattern, count: pattern.count + 1 });
  }
  const patterns = [...known.values()].flatMap(({ scores, ...rest }) =>
    scores ? { scores, ...rest } : [],
  );
  const total = (read: (pattern: (typeof patterns)[number]) => number | boolean) =>
    patterns.reduce((sum, pattern) => sum + pattern.count * Number(read(pattern)), 0);
  return items.map((item) => ({
    item,
    judged: total(({ scores }) => item.id in scores),
    marked: total(({ scores, isMark }) => isMark && item.id in scores),
    sum: total(({ scores }) => scores[item.id] ?? 0),
    unjudged: total(({ scores, isMark }) => isMark && !(item.id in scores)),
  }));
}
