import { countOf } from "../text/format.js";
import { InlineProse } from "../text/prose.js";
import { ProgressBar } from "../ui/progress-bar.js";

interface Props {
  questions: { missedKeyPoints: { text: string; missed: number; scored: number }[] }[];
}

const SHOWN = 5;

export function MissedKeyPoints({ questions }: Props) {
  const points = questions
    .flatMap(({ missedKeyPoints }, index) =>
      missedKeyPoints.map((point) => ({
        ...point,
        prefix: questions.length > 1 ? `Question ${index + 1}: ` : "",
      })),
    )
    .filter(({ missed }) => missed > 0)
    .sort((a, b) => b.missed / b.scored - a.missed / a.scored);
  if (points.length === 0) return null;

  return (
    <section className="stack tight">
      <h2>Key points most often missed</h2>
      <ul className="stack">
        {points.slice(0, SHOWN).map(({ prefix, text, missed, scored }, index) => (
          <li key={index}>
            <p dir="auto">
              {prefix}
              <InlineProse>{text}</InlineProse>
            </p>
            <ProgressBar
              label={`Not found in ${missed} of ${countOf(scored, "answer")}`}
              fraction={missed / scored}
            />
          </li>
        ))}
      </ul>
    </section>
  );
}
