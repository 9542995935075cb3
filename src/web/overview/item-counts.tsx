import type { ItemCountsFragment } from "../generated/graphql.js";
import { countOf, formatNumber, formatScore } from "../text/format.js";
import { InlineProse } from "../text/prose.js";
import { ProgressBar } from "../ui/progress-bar.js";

type Count = ItemCountsFragment["itemCounts"][number];

const SHOWN = 8;

/** The share of what the class could have had from it that was lost. */
function lostShare({ kind, sum, judged, maxScore }: Count): number {
  return kind === "DEDUCTION" ? sum / judged : 1 - sum / judged / (maxScore ?? 1);
}

function describe({ kind, sum, judged, marked, maxScore }: Count): string {
  const answers = countOf(judged, "answer");
  const what = {
    POINT: `Missing in ${formatNumber(judged - sum)} of ${answers}`,
    DEDUCTION: `Found in ${formatNumber(sum)} of ${answers}`,
    CRITERION: `${formatScore(sum / judged, maxScore ?? 0)} on average in ${answers}`,
  }[kind];
  return marked === judged
    ? what
    : `${what}, ${formatNumber(judged - marked)} judged only by the model`;
}

export function ItemCounts({ questions }: { questions: ItemCountsFragment[] }) {
  const items = questions
    .flatMap(({ itemCounts }, index) =>
      itemCounts.map((item) => ({
        ...item,
        prefix: questions.length > 1 ? `Question ${index + 1}: ` : "",
      })),
    )
    .filter((item) => item.judged > 0 && lostShare(item) > 0)
    .sort((a, b) => lostShare(b) - lostShare(a));
  if (items.length === 0) return null;

  return (
    <section className="stack tight">
      <h2>Where marks are lost</h2>
      <ul className="stack">
        {items.slice(0, SHOWN).map((item) => (
          <li key={item.prefix + item.id}>
            <p>
              {item.prefix}
              <InlineProse>{item.name}</InlineProse>
            </p>
            <ProgressBar label={describe(item)} fraction={lostShare(item)} />
          </li>
        ))}
      </ul>
    </section>
  );
}
