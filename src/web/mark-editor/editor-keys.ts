import { type Ref, type RefObject, useImperativeHandle, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { announce } from "../ui/announcer.js";
import { withToggled } from "./annotating.js";
import type { Editing } from "./editing.js";
import { type Passage, scoresOf, suggestedValues } from "./mark-values.js";
import type { KeyActions } from "./marking-keys.js";
import { usePointKeys } from "./point-keys.js";
import { hasItems, partsOf, pointsOf } from "./rubric-parts.js";
import { useScoreKeys } from "./score-keys.js";

interface Page {
  form: RefObject<HTMLFormElement | null>;
  /** Goes to the end of the box with this name. */
  write: (name: string) => void;
  takePassage: () => Passage | null;
}

/** What the keys do to a mark. The editor's buttons do the same things, so both keep one place. */
export function useEditorKeys(
  keys: Ref<KeyActions> | undefined,
  editing: Editing,
  { form, write, takePassage }: Page,
  isUntouched: boolean,
) {
  const { question, answer, blind, values, change } = editing;
  const parts = partsOf(question, values.isTotal);
  const points = values.isTotal ? [] : pointsOf(question);
  const [part, reach] = useState(0);
  const [wantsPoints, setWantsPoints] = useState(false);
  const ticksPoints = points.length > 0 && (wantsPoints || parts.length === 0);
  const doubt = useRef<string>(undefined);

  function toggle(id: string): boolean {
    const next = withToggled(values, id, takePassage());
    change(next);
    return next.met.includes(id);
  }
  const digits = useScoreKeys(
    form,
    parts,
    values.scores,
    isUntouched && !answer.mark,
    (scores, at) => {
      change({ ...values, scores });
      reach(scores[at] ? at + 1 : at);
    },
  );
  const ticks = usePointKeys(points, values, {
    toggle,
    restore: change,
    doubt: (why) => (doubt.current = why),
  });

  function agree() {
    if (blind || !answer.prediction) return;
    const suggested = suggestedValues(question, answer.prediction, values.isTotal);
    const remarks = values.annotations.filter(({ kind }) => kind !== "EVIDENCE");
    change({
      ...suggested,
      comment: values.comment,
      annotations: [...remarks, ...suggested.annotations],
    });
    digits.restart();
    digits.leaveField();
    reach(0);
    announce("The suggestion is filled in.");
  }

  /** A total starts empty. The criteria come back as the mark or the suggestion has them. */
  function switchTotal() {
    if (!hasItems(question)) return;
    const isTotal = !values.isTotal;
    const from = isTotal ? null : (answer.mark ?? (blind ? null : answer.prediction));
    change({ ...values, isTotal, scores: scoresOf(question, isTotal, from) });
    digits.restart();
    announce(isTotal ? "Give only a total." : "Mark by item.");
  }

  function comment(words: string) {
    const passage = takePassage();
    if (passage) {
      editing.remark({ itemId: null, passage }, words);
      return;
    }
    const box = document.activeElement;
    // The letters that were held back belong in the box that C has just opened.
    const place =
      box instanceof HTMLTextAreaElement ? Number(box.name.replace("remark ", "")) : NaN;
    const remark = values.annotations[place];
    flushSync(() =>
      change(
        remark
          ? {
              ...values,
              annotations: values.annotations.with(place, {
                ...remark,
                text: (remark.text ?? "") + words,
              }),
            }
          : { ...values, comment: values.comment + words },
      ),
    );
    write(remark ? `remark ${place}` : "comment");
  }

  function switchDigits() {
    if (parts.length === 0 || points.length === 0) return;
    setWantsPoints(!wantsPoints);
    announce(wantsPoints ? "Numbers score the criteria." : "Numbers tick the points.");
  }

  useImperativeHandle(keys, () => ({
    ...(ticksPoints ? ticks : { score: digits.score, retract: digits.retract }),
    save: () => form.current?.requestSubmit(),
    comment,
    letters: { a: agree, t: switchTotal, p: switchDigits },
  }));

  return {
    ...{ part, reach, ticksPoints, toggle, agree, switchTotal },
    choose: (scores: string[], at: number) => {
      digits.restart(parts.length === 1 ? 0 : at + 1);
      change({ ...values, scores });
    },
    takeDoubt: () => {
      const taken = doubt.current;
      doubt.current = undefined;
      return taken;
    },
  };
}
