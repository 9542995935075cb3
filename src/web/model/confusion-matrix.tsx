import { formatNumber } from "../text/format.js";

/** The darkest cell stays light enough for its number to be read. */
const DEEPEST_SHADE_PERCENT = 45;

interface Props {
  scores: number[];
  counts: number[][];
  of?: "model" | "judge";
}

export function ConfusionMatrix({ scores, counts, of = "model" }: Props) {
  const isJudge = of === "judge";
  const largest = Math.max(1, ...counts.flat());
  const shade = (count: number) =>
    `color-mix(in srgb, var(--accent) ${(count / largest) * DEEPEST_SHADE_PERCENT}%, var(--wash))`;

  return (
    <section className="stack tight">
      <h2>{isJudge ? "Where the judge differs" : "Where it differs"}</h2>
      <div
        className="table-scroller"
        role="group"
        aria-label={isJudge ? "The judge’s scores against yours" : "Confusion matrix"}
        tabIndex={0}
      >
        <table className="confusion">
          <caption className="small muted">
            Your marks down the side, and the {of}’s scores along the top. Agreements are in bold.
          </caption>
          <thead>
            <tr>
              <td />
              {scores.map((score) => (
                <th key={score} scope="col">
                  <span className="visually-hidden">{isJudge ? "Judge" : "Model"}’s score </span>
                  {formatNumber(score)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {scores.map((score, row) => (
              <tr key={score}>
                <th scope="row">
                  <span className="visually-hidden">Your mark </span>
                  {formatNumber(score)}
                </th>
                {counts[row]?.map((count, column) => (
                  <td key={column} style={{ background: shade(count) }}>
                    {row === column ? <strong>{count}</strong> : count}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
