const decimal = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const signedDecimal = new Intl.NumberFormat("en", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  signDisplay: "exceptZero",
});
const percentage = new Intl.NumberFormat("en", { style: "percent" });
const dateAndTime = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const formatNumber = (value: number) => decimal.format(value);
export const formatSigned = (value: number) => signedDecimal.format(value).replace("-", "−");
export const formatPercent = (share: number) => percentage.format(share);
export const formatTime = (iso: string) => dateAndTime.format(new Date(iso));

export function formatScore(score: number, top: number): string {
  return `${formatNumber(score)} / ${formatNumber(top)}`;
}

/** "1 answer", "2 answers". */
export function countOf(count: number, noun: string): string {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** "+1", "−0.5", and nothing for an item that is worth nothing. */
export function formatWorth(worth: number): string {
  return worth === 0 ? "" : `${worth < 0 ? "−" : "+"}${formatNumber(Math.abs(worth))}`;
}
