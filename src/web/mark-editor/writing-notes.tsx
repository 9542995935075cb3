import { countOf } from "../text/format.js";
import { Button } from "../ui/button.js";
import { without } from "./annotating.js";
import type { Editing } from "./editing.js";
import { focusSave } from "./focus-save.js";

/** The notes on spelling and grammar that go to the student with this mark. */
export function WritingNotes({
  editing: { question, answer, values, change },
}: {
  editing: Editing;
}) {
  const notes = values.annotations.filter(({ kind }) => kind === "WRITING_NOTE");
  if (notes.length === 0) return null;
  return (
    <div className="writing-notes small">
      <div className="row spread">
        <p className="eyebrow">
          The student gets {countOf(notes.length, "note")} on spelling and grammar
        </p>
        <Button
          variant="quiet"
          onClick={(event) => {
            focusSave(event);
            change(without(values, ({ kind }) => kind === "WRITING_NOTE"));
          }}
        >
          Dismiss all
        </Button>
      </div>
      <ul>
        {notes.map((note) => {
          const words = answer.text.slice(note.passage?.start, note.passage?.end);
          return (
            <li key={note.passage?.start}>
              <span>
                <q lang={question.language}>{words}</q> <span className="muted">{note.text}</span>
              </span>
              <Button
                variant="quiet"
                aria-label={`Dismiss the note on “${words}”`}
                onClick={(event) => {
                  focusSave(event);
                  change(without(values, (each) => each === note));
                }}
              >
                Dismiss
              </Button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
