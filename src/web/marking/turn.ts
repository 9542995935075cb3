import type { QueuedAnswerFragment, SeenAnswerInput } from "../generated/graphql.js";
import type { MarkValues } from "../mark-editor/mark-values.js";

/** One answer in front of the marker. */
export interface Turn {
  item: QueuedAnswerFragment;
  /** Wordings among the alike answers that the mark does not cover. */
  leftOut?: string[];
  /** The answers as an undo that is still on its way will leave them. */
  undone?: Promise<SeenAnswerInput[]>;
}

export interface MarkedTurn extends Turn {
  values: MarkValues;
}

/** The answers that the turn's mark covers, as the marker saw them. */
export function coveredBy({ item, leftOut = [] }: Turn): { id: string; revision: number }[] {
  const alike = item.alike.filter(({ text }) => !leftOut.includes(text));
  return [item.answer, ...alike].map(({ id, revision }) => ({ id, revision }));
}

/** The same turn, once its answers' revisions have moved on. */
export function withRevisions<T extends Turn>(turn: T, answers: readonly SeenAnswerInput[]): T {
  const renew = <Answer extends SeenAnswerInput>(answer: Answer) => ({
    ...answer,
    revision: answers.find(({ id }) => id === answer.id)?.revision ?? answer.revision,
  });
  const { answer, alike } = turn.item;
  return { ...turn, item: { ...turn.item, answer: renew(answer), alike: alike.map(renew) } };
}
