import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { inferScale } from "../../../models/scale.js";
import { request } from "../api/request.js";
import { CreateAssignmentDocument, UpdateAssignmentDocument } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { NumberField, TextArea, TextField } from "../ui/fields.js";
import { ErrorNotice } from "../ui/notice.js";
import { useOpening } from "./opening.js";
import { PickedFiles } from "./picked-files.js";
import { ColumnChoice, columnsToChoose } from "./sheet-columns.js";
import { StartingChoices, USUAL_CHOICES } from "./starting-choices.js";
import { type Inspected, uploadAll } from "./upload-files.js";
import { UploadProgress } from "./upload-progress.js";

interface Asked {
  column?: number;
  text: string;
  maximum: string;
}

const BLANK: Asked = { text: "", maximum: "" };

function firstGuess(upload: Inspected): Asked[] {
  const likely = upload.preview?.columns.filter(({ isLikely }) => isLikely) ?? [];
  const asked = likely.map(({ column, maximum }) => ({
    ...BLANK,
    column,
    maximum: String(maximum ?? ""),
  }));
  return asked.length > 0 ? asked : [BLANK];
}

function UploadForm({ upload, fileName }: { upload: Inspected; fileName: string }) {
  const [title, setTitle] = useState(fileName.replace(/\.\w+$/, ""));
  const [questions, setQuestions] = useState(() => firstGuess(upload));
  const [{ takesMarks, releasePolicy }, setChoices] = useState(USUAL_CHOICES);
  const [fraction, setFraction] = useState(0);
  // Kept so that trying again makes no second assignment.
  const [madeId, setMadeId] = useState<string>();
  const opening = useOpening();
  const columns = columnsToChoose(upload);
  const isGradebook = upload.preview?.needsArchive === true;
  const change = (place: number, changes: Partial<Asked>) =>
    setQuestions(questions.map((asked, at) => (at === place ? { ...asked, ...changes } : asked)));

  const { mutate, data, error, isPending } = useMutation({
    async mutationFn() {
      const kind = upload.zip ? ("ESSAY" as const) : ("SHORT_ANSWER" as const);
      const scaleUpTo = (max: number) =>
        inferScale(max <= 10 && max > 0.5 ? [0.5, max] : [max], { min: 0, max });
      const input = {
        ...{ title, releasePolicy, maxAttempts: null },
        questions: questions.map(({ text, maximum }) => ({
          kind,
          text,
          scale: scaleUpTo(Number(maximum)),
        })),
      };
      const assignmentId =
        madeId ?? (await request(CreateAssignmentDocument, { input })).createAssignment.id;
      if (madeId && fraction === 0) await request(UpdateAssignmentDocument, { id: madeId, input });
      setMadeId(assignmentId);
      const chosen = questions.flatMap(({ column }) => column ?? []);
      return uploadAll(upload, { assignmentId, columns: chosen, takesMarks }, setFraction);
    },
  });

  return (
    <form
      className="stack measure"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending && !data) mutate();
      }}
    >
      <fieldset className="stack" disabled={isPending || fraction > 0}>
        <TextField
          required
          label="Title"
          hint={
            upload.format === "CANVAS_GRADEBOOK" &&
            !isGradebook &&
            "Canvas finds the column by this, so give its exact name there."
          }
          value={title}
          onChange={({ target }) => setTitle(target.value)}
        />
        {questions.map(({ column, text, maximum }, place) => {
          const which = questions.length > 1 ? ` ${place + 1}` : "";
          return (
            <div key={place} className="panel stack">
              {columns && (
                <ColumnChoice
                  label={isGradebook ? "Its column in the gradebook" : `Column of answers${which}`}
                  {...{ columns, value: column }}
                  onChange={(chosen) => {
                    const { heading = "", maximum: top } =
                      columns.find((one) => one.column === chosen) ?? {};
                    const asked = /^\d+: ([^]+)/.exec(heading)?.[1] ?? text;
                    change(place, { column: chosen, text: asked, maximum: String(top ?? maximum) });
                  }}
                />
              )}
              <TextArea
                required
                label={`Question${which}`}
                value={text}
                onChange={({ target }) => change(place, { text: target.value })}
              />
              <div className="row bottom">
                <NumberField
                  required
                  min={0.01}
                  label={`Marked out of${which && ` (question${which})`}`}
                  value={maximum}
                  onChange={({ target }) => change(place, { maximum: target.value })}
                />
                {questions.length > 1 && (
                  <Button
                    variant="quiet"
                    onClick={() => setQuestions(questions.toSpliced(place, 1))}
                  >
                    Remove question{which}
                  </Button>
                )}
              </div>
            </div>
          );
        })}
        {columns && !isGradebook && (
          <div>
            <Button variant="quiet" onClick={() => setQuestions([...questions, BLANK])}>
              Add a question
            </Button>
          </div>
        )}
        <StartingChoices value={{ takesMarks, releasePolicy }} onChange={setChoices} />
      </fieldset>
      <UploadProgress {...{ isPending, fraction, error, totals: data }} />
      <ErrorNotice error={opening.error} />
      <div>
        {data && madeId ? (
          <Button
            variant="primary"
            disabled={opening.isPending}
            onClick={() => opening.mutate(madeId)}
          >
            Open it
          </Button>
        ) : (
          <Button type="submit" variant="primary" disabled={isPending}>
            Upload the work
          </Button>
        )}
      </div>
    </form>
  );
}

export function NewUpload() {
  return (
    <>
      <p className="muted measure">
        Upload a sheet of answers or a zip of submissions, as any system exports them. When you have
        marked it, download a file that the same system imports.
      </p>
      <PickedFiles>
        {(upload, { sheet, archive }) => (
          <UploadForm upload={upload} fileName={(archive ?? sheet)?.name ?? ""} />
        )}
      </PickedFiles>
    </>
  );
}
