import "./mark-editor.css";
import { type ReactNode, type Ref, type SubmitEvent, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { oneLine } from "../../markup/plain-text.js";
import { formatScore } from "../text/format.js";
import { Checkbox, TextField } from "../ui/fields.js";
import { takeFocus } from "../ui/focus.js";
import { focusableWhileScrolling } from "../text/scrolling.js";
import { withEvidence, withRemark } from "./annotating.js";
import { AnswerKey } from "./answer-key.js";
import { AnswerReading, AnswerWarnings } from "./answer-reading.js";
import { Comments } from "./comments.js";
import { type Editing, isSecondMark } from "./editing.js";
import { useEditorKeys } from "./editor-keys.js";
import { newlyMissing, obstacleTo, totalOf } from "./mark-values.js";
import type { KeyActions } from "./marking-keys.js";
import { PointList } from "./point-list.js";
import { NoteButton, NoteList, useNotes } from "./private-notes.js";
import { hasItems, pointsOf } from "./rubric-parts.js";
import { ScoreFields } from "./score-fields.js";
import { SelectionBar } from "./selection-bar.js";
import { useSelectedPassage } from "./selection.js";
import { Suggestion } from "./suggestion.js";

interface Props extends Omit<Editing, "remark"> {
  label: string;
  /** Whose answer it is, and what else the marker should know first. */
  heading: ReactNode;
  /** What follows the answer. */
  below?: ReactNode;
  /** The submit button, and whatever belongs beside it. */
  children: ReactNode;
  /** What must be read before saving. It is shown with the button. */
  warnings?: ReactNode;
  /** Whether the values are still as the form began. */
  isUntouched: boolean;
  /** Gives a reason to ask first, in place of saving. It is not asked twice. */
  takeDoubt?: () => string | undefined;
  onSave: () => void;
  onReferred?: () => void;
  /** Given in the workspace, where the editor takes the focus and the keys. */
  keys?: Ref<KeyActions>;
}

/** One answer beside its mark. */
export function MarkEditor(props: Props) {
  const { question, answer, blind, values, change, keys } = props;
  const form = useRef<HTMLFormElement>(null);
  const text = useRef<HTMLDivElement>(null);
  const selection = useSelectedPassage(text);
  const notes = useNotes(answer);
  const isSecond = isSecondMark(answer);
  const [triedToSave, setTriedToSave] = useState(false);
  const [asked, setAsked] = useState<{ doubt: string | undefined; about: string }>();
  const cautioned = useRef<string>(undefined);

  function write(name: string) {
    const box = form.current?.querySelector<HTMLTextAreaElement>(`textarea[name="${name}"]`);
    box?.focus();
    box?.setSelectionRange(box.value.length, box.value.length);
  }
  const editing: Editing = {
    ...{ question, answer, blind, values, change },
    remark(about, words) {
      flushSync(() => change(withRemark(values, about, words)));
      write(`remark ${values.annotations.length}`);
    },
  };
  const actions = useEditorKeys(
    keys,
    editing,
    { form, write, takePassage: selection.take },
    props.isUntouched,
  );
  const obstacle = obstacleTo(question, answer, values);
  const total = totalOf(question, values, answer.mark);

  function takeCaution() {
    const [missing] = newlyMissing(question, values, answer.mark);
    const caution = [
      missing && `“${oneLine(missing)}” was not judged, and will count as missing.`,
      notes.draft.trim() && "Your private note has not been kept.",
    ]
      .filter(Boolean)
      .join(" ");
    const isNew = caution !== "" && caution !== cautioned.current;
    cautioned.current = caution;
    return isNew ? caution : undefined;
  }

  function submit(event: SubmitEvent) {
    event.preventDefault();
    setTriedToSave(true);
    if (obstacle) return;
    const doubt = [props.takeDoubt?.(), actions.takeDoubt()].find(Boolean) ?? takeCaution();
    setAsked({ doubt, about: JSON.stringify(values) });
    if (!doubt) props.onSave();
  }

  function quote(id: string) {
    if (pointsOf(question).some((point) => point.id === id)) actions.toggle(id);
    else change(withEvidence(values, id, selection.take()));
    form.current?.focus();
  }

  return (
    <form ref={form} tabIndex={-1} className="mark-editor fills" onSubmit={submit}>
      <section
        aria-label={props.label}
        className="answer-pane"
        tabIndex={-1}
        ref={keys && takeFocus}
      >
        <div className="answer-head stack tight" ref={focusableWhileScrolling}>
          {props.heading}
          {isSecond ? (
            <p className="small muted">
              This is a second mark. It is compared with the first, and reaches the student only if
              an instructor takes it.
            </p>
          ) : (
            <NoteList of={notes} />
          )}
          <AnswerWarnings editing={editing} />
        </div>
        <div className="answer-body stack tight" role="group" aria-label="Text" tabIndex={0}>
          <AnswerReading editing={editing} ref={text} />
          {props.below}
          {keys && <AnswerKey question={question} />}
        </div>
        {selection.passage && (
          <SelectionBar
            editing={editing}
            onComment={() => editing.remark({ itemId: null, passage: selection.take() })}
            onQuote={quote}
          />
        )}
      </section>
      <div className="mark-pane stack tight">
        <Suggestion editing={editing} onAgree={actions.agree} />
        <ScoreFields
          editing={editing}
          current={actions.part}
          onReach={actions.reach}
          onChoose={actions.choose}
        />
        {!values.isTotal && (
          <PointList
            editing={editing}
            hasKeys={keys !== undefined && actions.ticksPoints}
            onToggle={actions.toggle}
          />
        )}
        <Comments editing={editing} />
        {hasItems(question) && (
          <div className="row spread small">
            <Checkbox
              label="Give only a total"
              checked={values.isTotal}
              onChange={actions.switchTotal}
            />
            {!values.isTotal && (
              <div className="adjustment beside-label">
                <TextField
                  label="Adjust by"
                  value={values.adjustment}
                  placeholder="0"
                  onChange={({ target }) =>
                    change({
                      ...values,
                      adjustment: target.value.trim().replace(",", ".").replace("−", "-"),
                    })
                  }
                />
              </div>
            )}
          </div>
        )}
      </div>
      <div className="mark-actions stack tight">
        {props.warnings}
        {triedToSave && obstacle && (
          <p role="alert" className="field-error small">
            {obstacle}
          </p>
        )}
        {asked?.doubt && asked.about === JSON.stringify(values) && (
          <p role="alert" className="field-error small">
            {asked.doubt} Save again if you mean it.
          </p>
        )}
        <div className="row">
          <p className="total">
            {!obstacle && (
              <>
                Total: <strong>{formatScore(total, question.scale.max)}</strong>
              </>
            )}
            {!obstacle &&
              values.isTotal &&
              !isSecond &&
              total < question.scale.max &&
              values.comment === "" && (
                <span className="small muted">
                  {" "}
                  · With no comment, the student is told no reason.
                </span>
              )}
          </p>
          {!isSecond && <NoteButton of={notes} onReferred={props.onReferred} />}
          {props.children}
        </div>
      </div>
    </form>
  );
}
