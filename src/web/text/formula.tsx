import { useQuery } from "@tanstack/react-query";
import { useCallback, useMemo } from "react";
import { focusableWhileScrolling } from "./scrolling.js";
import type { Author } from "./typeset.js";

/** Any more in one text are shown as they were typed, so that no text makes a page slow. */
export const MAX_FORMULAS = 300;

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
