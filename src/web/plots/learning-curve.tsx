import { Area, CartesianGrid, ComposedChart, Line, XAxis, YAxis } from "recharts";
import { formatPercent } from "../text/format.js";
import { AXIS, PLOT_HEIGHT } from "./plot-style.js";

interface Point {
  marks: number;
  agreement: number;
  interval: readonly [low: number, high: number];
}

const MOST_DOTS = 20;

export default function LearningCurve({ points }: { points: Point[] }) {
  return (
    <ComposedChart
      responsive
      height={PLOT_HEIGHT + 30}
      width="100%"
      data={points}
      margin={{ top: 10, right: 12, bottom: 14 }}
      accessibilityLayer={false}
    >
      <CartesianGrid vertical={false} stroke={AXIS.stroke} />
      <XAxis
        dataKey="marks"
        type="number"
        allowDecimals={false}
        label={{ value: "Marks learnt from", position: "insideBottom", offset: -10, ...AXIS.tick }}
        {...AXIS}
      />
      <YAxis domain={[0, 1]} tickFormatter={formatPercent} width={44} axisLine={false} {...AXIS} />
      <Area
        dataKey="interval"
        stroke="none"
        fill="var(--accent)"
        fillOpacity={0.12}
        isAnimationActive={false}
      />
      <Line
        dataKey="agreement"
        stroke="var(--accent)"
        strokeWidth={2}
        dot={points.length <= MOST_DOTS && { r: 2 }}
        isAnimationActive={false}
      />
    </ComposedChart>
  );
}
