// Changes to a mark's evidence and remarks.
import type { Annotation, MarkValues, Passage } from "./mark-values.js";
import type { Point } from "./rubric-parts.js";

const isEvidenceFor = (id: string) => (each: Annotation) =>
  each.kind === "EVIDENCE" && each.itemId === id;

export function evidenceFor({ annotations }: MarkValues, id: string): Passage | null {
  return annotations.find(isEvidenceFor(id))?.passage ?? null;
}

export function withEvidence(
  values: MarkValues,
  itemId: string,
  passage: Passage | null,
): MarkValues {
  const others = values.annotations.filter((each) => !isEvidenceFor(itemId)(each));
  const own = passage ? [{ kind: "EVIDENCE" as const, itemId, passage, text: null }] : [];
  return { ...values, annotations: [...others, ...own] };
}

/** With a passage the point is ticked, whatever it was, and that is its evidence. */
export function withToggled(values: MarkValues, id: string, passage: Passage | null): MarkValues {
  const others = values.met.filter((each) => each !== id);
  if (passage) return withEvidence({ ...values, met: [...others, id] }, id, passage);
  return { ...values, met: values.met.includes(id) ? others : [...others, id] };
}

export function withRemark(
  values: MarkValues,
  about: Pick<Annotation, "itemId" | "passage">,
  text = "",
): MarkValues {
  return { ...values, annotations: [...values.annotations, { kind: "COMMENT", ...about, text }] };
}

export function without(values: MarkValues, isGone: (each: Annotation) => boolean): MarkValues {
  return { ...values, annotations: values.annotations.filter((each) => !isGone(each)) };
}

/** A tick, a quotation or a remark follows its point into the one that it was merged with. */
export function afterMerges(values: MarkValues, points: Point[]): MarkValues {
  const heirOf = (id: string | null) => points.find(({ merged }) => id && merged?.includes(id))?.id;
  if (![...values.met, ...values.annotations.map(({ itemId }) => itemId)].some(heirOf))
    return values;
  return {
    ...values,
    met: [...new Set(values.met.map((id) => heirOf(id) ?? id))],
    annotations: values.annotations.map((each) => ({
      ...each,
      itemId: heirOf(each.itemId) ?? each.itemId,
    })),
  };
}
