// What a marker says about a passage or an item, beside the comment on the whole answer.
import { z } from "zod";
import type { Item } from "../questions/rubric.js";
import { AppError } from "../runtime/errors.js";
import { parseInput } from "../runtime/input.js";
import { checkLimit } from "../runtime/limits.js";

export const ANNOTATION_KINDS = ["EVIDENCE", "COMMENT", "WRITING_NOTE"] as const;

const orNull = <Value extends z.ZodType>(value: Value) =>
  value.nullish().transform((given) => given ?? null);

const annotation = z.object({
  kind: z.enum(ANNOTATION_KINDS),
  itemId: orNull(z.string()),
  passage: orNull(z.object({ start: z.int().min(0), end: z.int().min(1) })),
  text: orNull(z.string().trim()),
});

export type Annotation = z.output<typeof annotation>;
export type GivenAnnotation = z.input<typeof annotation>;

const IS_COMPLETE: Record<Annotation["kind"], (each: Annotation) => unknown> = {
  EVIDENCE: ({ itemId, passage }) => itemId && passage,
  COMMENT: ({ text }) => text,
  WRITING_NOTE: ({ passage, text }) => text && passage,
};

export function checkedAnnotations(
  given: GivenAnnotation[],
  answer: { text: string },
  items: Item[],
): Annotation[] {
  checkLimit("annotations", given.length, "annotations");
  const annotations = parseInput(z.array(annotation), given);
  const length = annotations.reduce((sum, { text }) => sum + (text?.length ?? 0), 0);
  checkLimit("annotationLength", length, "characters in the annotations");
  for (const [index, each] of annotations.entries()) {
    const { kind, itemId, passage } = each;
    const problem = [
      !IS_COMPLETE[kind](each) && "lacks the item, passage or text that its kind needs",
      itemId && !items.some(({ id }) => id === itemId) && "names no item of the rubric",
      passage &&
        (passage.start >= passage.end || passage.end > answer.text.length) &&
        "is not about a passage of the answer",
    ].find(Boolean);
    if (problem) throw new AppError("INVALID_INPUT", `Annotation ${index + 1} ${problem}.`);
  }
  return annotations;
}

/** The same annotations on a like answer. One whose words are not there loses its passage, or goes. */
export function movedTo(text: string, from: string, annotations: Annotation[]): Annotation[] {
  if (text === from) return annotations;
  return annotations.flatMap((each) => {
    if (!each.passage) return each;
    const words = from.slice(each.passage.start, each.passage.end);
    const start = text.indexOf(words);
    if (start >= 0) return { ...each, passage: { start, end: start + words.length } };
    return each.kind === "COMMENT" ? { ...each, passage: null } : [];
  });
}

/** As they stand under a later rubric. A comment outlasts its item, and evidence does not. */
export function annotationsOf(mark: { annotations: unknown }, items: Item[]): Annotation[] {
  return z
    .array(annotation)
    .parse(mark.annotations)
    .flatMap((each) => {
      const { itemId, kind } = each;
      if (itemId === null) return each;
      const item = items.find(({ id, merged }) => id === itemId || merged?.includes(itemId));
      return item || kind !== "EVIDENCE" ? { ...each, itemId: item?.id ?? null } : [];
    });
}
