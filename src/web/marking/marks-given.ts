import { useRef, useState } from "react";
import { hasCode } from "../api/api-error.js";
import { BRIEF_PATIENCE_MS, request } from "../api/request.js";
import {
  UndoMarksDocument,
  type SeenAnswerInput,
  type StaffQuestionFragment,
} from "../generated/graphql.js";
import { answerNow, useSaving, type GivenMark } from "./mark-saving.js";
import { scalesOf } from "../mark-editor/rubric-parts.js";
import { TOO_SOON, useDoubledKey } from "./doubled-key.js";
import type { Queue } from "./queue.js";
import { coveredBy, type MarkedTurn, type Turn } from "./turn.js";
import { keepTyped } from "../mark-editor/typed-marks.js";

export type MarksGiven = ReturnType<typeof useMarksGiven>;

/** The answers as an undo left them, if it did arrive and only its reply was lost. */
async function undoneAnyway({ turn }: GivenMark, answers: SeenAnswerInput[]) {
  const { id, mark } = turn.item.answer;
  const now = await answerNow(id).catch(() => undefined);
  const next = answers.map((answer) => ({ ...answer, revision: answer.revision + 1 }));
  const isUndone =
    now?.mark?.id === mark?.id &&
    next.some((each) => each.id === id && each.revision === now?.revision);
  return isUndone ? next : undefined;
}

/** The marker's steps on one question, which can be undone from the latest back. */
export function useMarksGiven(question: StaffQuestionFragment, queue: Queue) {
  const saving = useSaving();
  const [undoProblem, setUndoProblem] = useState<string>();
  const doubt = useRef<string>(undefined);
  const { noteMove, isTooSoon } = useDoubledKey();
  const latest = saving.steps.findLast((step) => step.question.id === question.id);

  /** It never fails: a mark that could not be undone is replaced by the next one instead. */
  async function takeBack(mark: GivenMark): Promise<SeenAnswerInput[]> {
    const answers = await mark.saved.catch(() => null);
    if (!answers) {
      saving.forgetFailure(mark);
      return (await mark.turn.undone) ?? coveredBy(mark.turn);
    }
    try {
      return (await request(UndoMarksDocument, { answers }, BRIEF_PATIENCE_MS)).undoMarks;
    } catch (error) {
      const undone = await undoneAnyway(mark, answers);
      if (undone) return undone;
      const outcome = hasCode(error, "UNREACHABLE") ? "may not have been" : "was not";
      setUndoProblem(`Your mark ${outcome} undone. ${(error as Error).message}`);
      return answers;
    } finally {
      queue.refresh();
    }
  }

  /** The keys that follow were meant for another answer than the one that stays on the page. */
  function refuseUndo(why: string) {
    setUndoProblem(why);
    doubt.current = "Nothing was undone, so this is not the answer that you marked before.";
  }

  return {
    latest,
    undoProblem,
    takeDoubt: (isUntouched: boolean) => {
      const taken = doubt.current;
      doubt.current = undefined;
      return (
        taken ??
        (isUntouched && !queue.turn?.item.answer.mark && isTooSoon() ? TOO_SOON : undefined)
      );
    },
    save: (turn: MarkedTurn) => {
      setUndoProblem(undefined);
      noteMove();
      queue.moveOn(turn, saving.save({ question, turn }));
    },
    passOn: (turn: Turn) => {
      noteMove();
      queue.moveOn(turn, Promise.resolve());
    },
    skip: () => {
      setUndoProblem(undefined);
      doubt.current = undefined;
      noteMove();
      if (queue.turn) saving.addStep({ question, turn: queue.turn });
      queue.skip();
    },
    /** The answer comes back at once, so that the keys that follow are for it however slow the network is. */
    undo: () => {
      if (!latest) {
        refuseUndo("There is nothing to undo here. To change a mark, open it under Marked.");
      } else if (scalesOf(latest.question) !== scalesOf(question)) {
        refuseUndo("The scale has changed since. To change that mark, open it under Marked.");
      } else if ("saved" in latest) {
        saving.dropStep(latest);
        const { values, ...turn } = latest.turn;
        // A copy, so that it outlasts the reply to the save that is being undone.
        keepTyped(turn.item.answer, latest.question, { ...values });
        queue.show({ ...turn, undone: takeBack(latest) });
      } else {
        saving.dropStep(latest);
        queue.show(latest.turn);
      }
    },
  };
}
