import "./markings.css";
import type { StaffQuestionFragment } from "../generated/graphql.js";
import type { Marking } from "../text/answer-text.js";
import type { Annotation } from "./mark-values.js";
import { pointsOf } from "./rubric-parts.js";

const endsInPair = (text: string, end: number) => (text.codePointAt(end - 2) ?? 0) > 0xffff;

/** Where a mark's evidence and remarks are in its answer. Evidence ends with its item's number. */
export function markingsOf(
  question: StaffQuestionFragment,
  text: string,
  annotations: Annotation[],
): Marking[] {
  const points = pointsOf(question);
  return annotations.flatMap(({ kind, itemId, passage }): Marking[] => {
    if (!passage) return [];
    const place = points.findIndex(({ id }) => id === itemId);
    const criterion = question.criteria.find(({ id }) => id === itemId);
    const [className, meaning] = {
      EVIDENCE: [
        (points[place]?.worth ?? 0) < 0 ? "highlight against" : "highlight for",
        `Evidence for ${criterion?.name ?? `item ${place + 1}`}`,
      ],
      COMMENT: ["highlight remarked", "Has a comment"],
      WRITING_NOTE: ["highlight slip", "Has a note on spelling or grammar"],
    }[kind];
    const wrap: Marking["wrap"] = (piece) => (
      <mark className={className} data-meaning={meaning}>
        {piece}
      </mark>
    );
    const numbered: Marking = {
      start: passage.end - 1 - Number(endsInPair(text, passage.end)),
      end: passage.end,
      wrap: (piece) => (
        <span className="numbered" data-number={place + 1}>
          {piece}
        </span>
      ),
    };
    return [{ ...passage, wrap }, ...(kind === "EVIDENCE" && place >= 0 ? [numbered] : [])];
  });
}
