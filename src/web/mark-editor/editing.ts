import type { AnswerToMarkFragment, StaffQuestionFragment } from "../generated/graphql.js";
import type { Annotation, MarkValues } from "./mark-values.js";

/** One answer's mark, as the parts of the editor share it. */
export interface Editing {
  question: StaffQuestionFragment;
  answer: AnswerToMarkFragment;
  /** Whether the model's view is kept from the marker. */
  blind: boolean;
  values: MarkValues;
  change: (values: MarkValues) => void;
  /** Adds a box for a comment on an item or a passage, and goes to it. */
  remark: (about: Pick<Annotation, "itemId" | "passage">, text?: string) => void;
}

/** The server hands an answer out for a second mark under a negative revision, with its first mark hidden. */
export const isSecondMark = ({ revision }: { revision: number }) => revision < 0;
