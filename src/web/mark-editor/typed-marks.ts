// What a marker has entered and the server has not confirmed, by answer.
import { keep, readKept } from "../frame/kept.js";
import type { QueuedAnswerFragment, StaffQuestionFragment } from "../generated/graphql.js";
import { blankValues, type MarkValues } from "./mark-values.js";
import { hasItems, scalesOf } from "./rubric-parts.js";

interface Typed {
  values: MarkValues;
  scales: string;
  /** Of the answer when the typing began, so that a mark that arrives meanwhile is not overwritten. */
  revision: number;
}

const keyOf = (answerId: string) => `mark ${answerId}`;
const typedFor = (answerId: string) => readKept(keyOf(answerId)) as Typed | undefined;

export function keepTyped(
  { id, revision }: { id: string; revision: number },
  question: StaffQuestionFragment,
  values: MarkValues,
): void {
  keep(keyOf(id), { values, scales: scalesOf(question), revision } satisfies Typed);
}

export function typedAgainst(answerId: string): number | undefined {
  return typedFor(answerId)?.revision;
}

/** Given the values that were saved, it leaves any that have been entered since. */
export function forgetTyped(answerId: string, saved?: MarkValues): void {
  if (saved && typedFor(answerId)?.values !== saved) return;
  keep(keyOf(answerId), undefined);
  keep(`unticked ${answerId}`, undefined);
}

/** Keeps which of the alike answers the mark is not for, by their ids. */
export function keepUnticked({ answer, alike }: QueuedAnswerFragment, wordings: string[]): void {
  const ids = alike.filter(({ text }) => wordings.includes(text)).map(({ id }) => id);
  keep(`unticked ${answer.id}`, ids.length > 0 ? ids : undefined);
}

export function readUnticked({ answer, alike }: QueuedAnswerFragment): string[] {
  const ids = (readKept(`unticked ${answer.id}`) ?? []) as string[];
  return alike.filter(({ id }) => ids.includes(id)).map(({ text }) => text);
}

/** Scores that were typed for another scale are dropped, and the comment stays. */
export function readTyped(
  answerId: string,
  question: StaffQuestionFragment,
): MarkValues | undefined {
  const kept = typedFor(answerId);
  if (!kept) return undefined;
  // What a browser kept may be from a release with fewer fields.
  const { isTotal = question.criteria.length === 0, ...typed } = kept.values as Partial<MarkValues>;
  const fits = kept.scales === scalesOf(question) && (isTotal || hasItems(question));
  if (fits && "isTotal" in kept.values) return kept.values;
  const blank = blankValues(question, isTotal);
  return { ...blank, ...typed, ...(!fits && { scores: blank.scores, adjustment: "" }) };
}
