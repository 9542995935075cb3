export const PLOT_HEIGHT = 190;

export const AXIS = {
  tick: { fill: "var(--muted)", fontSize: 13 },
  tickLine: false,
  stroke: "var(--rule)",
};
