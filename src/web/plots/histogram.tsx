import { Bar, BarChart, LabelList, XAxis } from "recharts";
import { AXIS, PLOT_HEIGHT } from "./plot-style.js";

export default function Histogram({ bars }: { bars: { label: string; count: number }[] }) {
  return (
    <BarChart
      responsive
      height={PLOT_HEIGHT}
      width="100%"
      data={bars}
      margin={{ top: 20 }}
      accessibilityLayer={false}
    >
      <XAxis dataKey="label" {...AXIS} />
      <Bar
        dataKey="count"
        fill="var(--accent)"
        radius={[3, 3, 0, 0]}
        maxBarSize={56}
        isAnimationActive={false}
      >
        <LabelList position="top" {...AXIS.tick} />
      </Bar>
    </BarChart>
  );
}
