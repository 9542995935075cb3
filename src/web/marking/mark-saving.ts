import { useMutation } from "@tanstack/react-query";
import { createContext, use, useEffect, useEffectEvent, useState } from "react";
import { found, hasCode } from "../api/api-error.js";
import { reloadQueries, retryBriefly } from "../api/queries.js";
import { BRIEF_PATIENCE_MS, request } from "../api/request.js";
import { useLeaveWarning } from "../frame/leave-warning.js";
import { onSessionRestored } from "../frame/session.js";
import {
  AnswerNowDocument,
  MarkAnswersDocument,
  type AnswerNowQuery,
  type SeenAnswerInput,
  type StaffQuestionFragment,
} from "../generated/graphql.js";
import { markInput } from "../mark-editor/mark-values.js";
import { coveredBy, withRevisions, type MarkedTurn, type Turn } from "./turn.js";
import { forgetTyped, keepTyped } from "../mark-editor/typed-marks.js";

interface Mark {
  question: StaffQuestionFragment;
  turn: MarkedTurn;
}

export interface GivenMark extends Mark {
  /** The answers as the mark left them, which is what an undo must name. */
  saved: Promise<SeenAnswerInput[]>;
}

/** A mark, whether or not it could be saved, or an answer that was skipped. */
export type Step = GivenMark | { question: StaffQuestionFragment; turn: Turn };

export type AnswerNow = NonNullable<AnswerNowQuery["answer"]>;

export interface FailedMark extends Mark {
  error: Error;
  /** After a clash: the answer as it is now. */
  now?: AnswerNow;
}

export type MarkSaving = ReturnType<typeof useMarkSaving>;

export const MarkSavingContext = createContext<MarkSaving | null>(null);

export function useSaving(): MarkSaving {
  const saving = use(MarkSavingContext);
  if (!saving) throw new Error("This component belongs inside the instructor's page.");
  return saving;
}

export async function answerNow(id: string): Promise<AnswerNow> {
  return found((await request(AnswerNowDocument, { id })).answer);
}

const idOf = ({ turn }: Mark) => turn.item.answer.id;

/**
 * Saves marks while the marker moves on, and keeps any that fail until they have dealt with it.
 * It lives above the tabs, so that leaving the queue loses neither a failure nor the way to undo.
 */
export function useMarkSaving() {
  const [failed, setFailed] = useState<FailedMark[]>([]);
  const [steps, setSteps] = useState<Step[]>([]);
  const dismiss = (mark: Mark) =>
    setFailed((marks) => marks.filter((other) => idOf(other) !== idOf(mark)));

  const { mutateAsync, isPending } = useMutation({
    // In order, so that when the latest has settled, all have.
    scope: { id: "marks" },
    // The server knows a mark that it already has, so one whose reply was lost is sent again.
    retry: retryBriefly,
    mutationFn: async ({ question, turn }: Mark) => {
      const answers = coveredBy(withRevisions(turn, (await turn.undone) ?? []));
      const answersAppeal = turn.item.reason === "APPEAL";
      const input = {
        ...markInput(question, turn.values, turn.item.answer.mark),
        answers,
        answersAppeal,
      };
      return (await request(MarkAnswersDocument, { input }, BRIEF_PATIENCE_MS)).markAnswers;
    },
    onMutate: ({ question, turn }) => keepTyped(turn.item.answer, question, turn.values),
    onSuccess(_answers, mark) {
      for (const { id } of coveredBy(mark.turn)) forgetTyped(id, mark.turn.values);
      dismiss(mark);
    },
    async onError(error, mark) {
      for (const answer of coveredBy(mark.turn)) keepTyped(answer, mark.question, mark.turn.values);
      const isClash = hasCode(error, "CONFLICT");
      const now = isClash ? await answerNow(idOf(mark)).catch(() => undefined) : undefined;
      dismiss(mark);
      setFailed((marks) => [...marks, { ...mark, error, now }]);
      if (isClash) void reloadQueries();
    },
  });
  useLeaveWarning(isPending || failed.length > 0);

  /** A mark that is sent again becomes the latest step. */
  function save(mark: Mark): Promise<SeenAnswerInput[]> {
    const saved = mutateAsync(mark);
    saved.catch(() => undefined);
    const isOther = ({ turn }: Step) => turn.item.answer.id !== idOf(mark);
    setSteps((all) => [
      ...all.filter(isOther),
      { question: mark.question, turn: mark.turn, saved },
    ]);
    return saved;
  }

  const resume = useEffectEvent(() => {
    for (const mark of failed) if (hasCode(mark.error, "UNAUTHENTICATED")) void save(mark);
  });
  useEffect(() => onSessionRestored(() => resume()), []);

  return {
    failed,
    isPending,
    steps,
    addStep: (step: Step) => setSteps((all) => [...all, step]),
    dropStep: (step: Step) => setSteps((all) => all.filter((other) => other !== step)),
    save,
    forgetFailure: dismiss,
    /** Giving way to another's mark gives up what was typed for that answer. */
    dismiss: (mark: FailedMark) => {
      if (mark.now?.mark) forgetTyped(idOf(mark), mark.turn.values);
      dismiss(mark);
    },
    /** After a clash this replaces the mark that was shown, on that one answer, and no later mark. */
    retry: ({ question, turn, now }: FailedMark) => {
      const alone = { item: { ...turn.item, alike: [] }, values: turn.values };
      void save({ question, turn: now ? withRevisions(alone, [now]) : turn });
    },
  };
}
