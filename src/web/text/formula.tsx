import { useQuery } from "@tanstack/react-query";
import { useCallback, useMemo } from "react";
import { focusableWhileScrolling } from "./scrolling.js";
import type { Author } from "./typeset.js";

/** In characters of LaTeX. Each formula also counts for a few, however short it is. */
const BUDGET = 15_000;
const OVERHEAD = 25;

/** Says of each formula of one text, in turn, whether it can be drawn without making the page slow. */
export function formulaBudget(): (tex: string) => boolean {
  let left = BUDGET;
  return (tex) => (left -= tex.length + OVERHEAD) >= 0;
}

interface Props {
  tex: string;
  /** With its delimiters. */
  typed: string;
  block: boolean;
  author: Author;
}

/** LaTeX. It is shown as it was typed until the typesetter has loaded, and wherever that refuses it. */
export function Formula({ tex, typed, block, author }: Props) {
  const { data: typesetter } = useQuery({
    queryKey: ["typesetter"],
    queryFn: () => import("./typesetter.js"),
    staleTime: "static",
    gcTime: Infinity,
    structuralSharing: false,
  });
  const mathMl = useMemo(
    () => typesetter?.typeset(tex, block, author),
    [typesetter, tex, block, author],
  );
  const draw = useCallback(
    (element: HTMLElement | null) => {
      if (element && mathMl) typesetter?.draw(element, mathMl);
      return focusableWhileScrolling(element);
    },
    [typesetter, mathMl],
  );
  return mathMl ? <span ref={draw} className={block ? "formula block" : "formula"} /> : typed;
}
