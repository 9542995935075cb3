import type { QueuedAnswerFragment, SeenAnswerInput } from "../generated/graphql.js";
import type { MarkValues } from "./mark-values.js";

/** One answer in front of the marker, with what they have entered if they have been here before. */
export interface Turn {
  item: QueuedAnswerFragment;
  values?: MarkValues;
  /** Wordings among the alike answers that the mark does not cover. */
  leftOut?: string[];
}

/** The answers that the turn's mark covers, as the marker saw them. */
export function coveredBy({ item, leftOut = [] }: Turn): SeenAnswerInput[] {
  const alike = item.alike.filter(({ text }) => !leftOut.includes(text));
  return [item.answer, ...alike].map(({ id, revision }) => ({ id, revision }));
}

/** The same turn, once an undo has moved its answers' revisions on. */
export function withRevisions(turn: Turn, answers: readonly SeenAnswerInput[]): Turn {
  const renew = <Answer extends SeenAnswerInput>(answer: Answer) => ({
    ...answer,
    ...answers.find(({ id }) => id === answer.id),
  });
  const { answer, alike } = turn.item;
  return { ...turn, item: { ...turn.item, answer: renew(answer), alike: alike.map(renew) } };
}

/** Names one state of an answer, so that it can come back to the queue after an undo. */
export function stateKey({ id, revision }: SeenAnswerInput): string {
  return `${id}:${revision}`;
}
