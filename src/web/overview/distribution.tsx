import { lazy } from "react";
import { Figure } from "../plots/figure.js";
import { countOf } from "../text/format.js";
import { histogramBars, type PointsCount } from "./histogram-bars.js";

const Histogram = lazy(() => import("../plots/histogram.js"));

export function Distribution({ grades, maxPoints }: { grades: PointsCount[]; maxPoints: number }) {
  if (grades.length === 0) return null;
  const bars = histogramBars(grades, maxPoints);
  const description = bars
    .map(({ label, count }) => `Grade ${label}: ${countOf(count, "student")}.`)
    .join(" ");
  return (
    <Figure title="Students at each grade" description={description}>
      <div className="measure">
        <Histogram bars={bars} />
      </div>
    </Figure>
  );
}
