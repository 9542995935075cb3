import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { hasCode } from "../api/api-error.js";
import { request } from "../api/request.js";
import { useLeaveWarning } from "../frame/leave-warning.js";
import {
  MarkAnswersDocument,
  UndoMarksDocument,
  type SeenAnswerInput,
  type StaffQuestionFragment,
} from "../generated/graphql.js";
import { closeAppealIfAnswered } from "./close-appeal.js";
import { markInput } from "./mark-values.js";
import type { useQueue } from "./queue.js";
import { coveredBy, withRevisions, type Turn } from "./turn.js";

export interface GivenMark {
  turn: Required<Turn>;
  /** The answers as the mark left them, which is what an undo must name. */
  saved: Promise<SeenAnswerInput[]>;
}

export interface FailedMark {
  turn: Required<Turn>;
  error: Error;
}

/** Saves marks behind the marker's back, and keeps any that fail until they have dealt with it. */
export function useMarksGiven(question: StaffQuestionFragment, queue: ReturnType<typeof useQueue>) {
  const [given, setGiven] = useState<GivenMark[]>([]);
  const [failed, setFailed] = useState<FailedMark[]>([]);

  const saving = useMutation({
    // In order, so that when the latest has settled, all have.
    scope: { id: "marks" },
    mutationFn: async (turn: Required<Turn>) => {
      const input = { ...markInput(question, turn.values), answers: coveredBy(turn) };
      const { markAnswers } = await request(MarkAnswersDocument, { input });
      if (turn.item.reason === "APPEAL") await closeAppealIfAnswered(turn.item.answer.id);
      return markAnswers;
    },
    onError: (error, turn) => {
      setGiven((marks) => marks.filter((mark) => mark.turn !== turn));
      setFailed((marks) => [...marks, { turn, error }]);
      if (hasCode(error, "CONFLICT")) queue.makeWay();
    },
    onSettled: queue.refresh,
  });

  const undoing = useMutation({
    mutationFn: async ({ saved }: GivenMark) =>
      request(UndoMarksDocument, { answers: await saved }),
    onSuccess: ({ undoMarks }, mark) => {
      setGiven((marks) => marks.filter((other) => other !== mark));
      queue.show(withRevisions(mark.turn, undoMarks));
      queue.refresh();
    },
  });

  useLeaveWarning(saving.isPending || failed.length > 0);
  const latest = given.at(-1);

  return {
    latest,
    failed,
    isSaving: saving.isPending,
    undoError: undoing.error,
    save(turn: Required<Turn>) {
      const saved = saving.mutateAsync(turn);
      // `onError` reports the failure.
      saved.catch(() => undefined);
      setGiven([...given, { turn, saved }]);
      undoing.reset();
    },
    undo() {
      if (latest && !undoing.isPending) undoing.mutate(latest);
    },
    dismiss: (mark: FailedMark) => setFailed((marks) => marks.filter((other) => other !== mark)),
  };
}
