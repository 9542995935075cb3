import { lazy } from "react";
import { Figure } from "../plots/figure.js";
import { countOf } from "../text/format.js";
import { histogramBars, type PointsCount } from "./histogram-bars.js";

const Histogram = lazy(() => import("../plots/histogram.js"));

const TITLES = { student: "Students at each grade", draft: "Drafts at each grade" };

interface Props {
  of: keyof typeof TITLES;
  grades: PointsCount[];
  maxPoints: number;
}

export function Distribution({ of, grades, maxPoints }: Props) {
  if (grades.length === 0) return null;
  const bars = histogramBars(grades, maxPoints);
  const description = bars
    .map(({ label, count }) => `Grade ${label}: ${countOf(count, of)}.`)
    .join(" ");
  return (
    <Figure title={TITLES[of]} description={description}>
      <div className="measure">
        <Histogram bars={bars} />
      </div>
    </Figure>
  );
}
