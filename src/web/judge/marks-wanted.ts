import { countOf } from "../text/format.js";
import { useHasJudge } from "./has-judge.js";

/** Fewer will do if they bear a judge out. */
export function useMarksWanted(count: number): string {
  return `${useHasJudge() && count > 1 ? "up to " : ""}${countOf(count, "more mark")}`;
}
