import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { SheetFormat } from "../../sheets/archive-names.js";
import { download } from "../api/files.js";
import { reloadQueries, useRequest } from "../api/queries.js";
import { ReturnFileDocument } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { countOf } from "../text/format.js";
import { Button } from "../ui/button.js";
import { Disclosure } from "../ui/disclosure.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { PickedFiles } from "./picked-files.js";
import { ColumnChoice, columnsToChoose } from "./sheet-columns.js";
import { type Inspected, uploadAll } from "./upload-files.js";
import { UploadProgress } from "./upload-progress.js";

const WAYS_BACK: Record<SheetFormat, [label: string, steps: string]> = {
  MOODLE_WORKSHEET: [
    "Download the grading worksheet",
    "In Moodle, open the assignment’s submissions and choose “Upload grading worksheet”. Moodle lists the changes first, and leaves out a grade that has changed there since you downloaded its worksheet.",
  ],
  CANVAS_GRADEBOOK: [
    "Download the gradebook CSV",
    "In Canvas, open Grades and choose Import. Read its list of changes: it replaces any grade that was entered since your export. The file cannot carry comments.",
  ],
  TABLE: ["Download the grades", "Each row has the columns that named its student in your upload."],
};

function MoreWork({ upload }: { upload: Inspected }) {
  const { id: assignmentId, questions } = useStaff().assignment;
  const columns = columnsToChoose(upload);
  const likely = columns?.filter(({ isLikely }) => isLikely) ?? [];
  const [chosen, setChosen] = useState(questions.map((_, place) => likely[place]?.column));
  const [fraction, setFraction] = useState(0);
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: () =>
      uploadAll(
        upload,
        { assignmentId, columns: chosen.flatMap((one) => one ?? []), takesMarks: false },
        setFraction,
      ),
    onSettled: reloadQueries,
  });
  return (
    <form
      className="stack measure"
      onSubmit={(event) => {
        event.preventDefault();
        if (!isPending) mutate();
      }}
    >
      {columns &&
        questions.map(({ id }, place) => (
          <ColumnChoice
            key={id}
            label={
              upload.preview?.needsArchive
                ? "Its column in the gradebook"
                : `Column for question ${place + 1}`
            }
            {...{ columns, value: chosen[place] }}
            onChange={(column) => setChosen(chosen.with(place, column))}
          />
        ))}
      <UploadProgress {...{ isPending, fraction, error, totals: data }} />
      <div>
        <Button type="submit" disabled={isPending}>
          Upload the work
        </Button>
      </div>
    </form>
  );
}

export function SheetActions({ format }: { format: SheetFormat }) {
  const { assignment, may } = useStaff();
  const { mutate, data, error, isPending } = useRequest(ReturnFileDocument);
  if (!may("MANAGE")) return null;
  const [label, steps] = WAYS_BACK[format];
  const { graded = 0, waiting = 0 } = data?.returnFile ?? {};
  const save = () =>
    mutate(
      { assignmentId: assignment.id },
      { onSuccess: ({ returnFile }) => returnFile.graded > 0 && download(returnFile.file) },
    );

  return (
    <>
      <div>
        <Button disabled={isPending} onClick={save}>
          {label}
        </Button>
      </div>
      <ErrorNotice error={error} />
      <div role="status">
        {data && (
          <Notice tone={waiting > 0 || graded === 0 ? "caution" : "good"}>
            {graded === 0
              ? "No grade has been released here yet, so there is nothing to import."
              : `The file has ${countOf(graded, "grade")}${waiting > 0 ? `, and lacks ${waiting} not yet released` : ""}. ${steps}`}
          </Notice>
        )}
      </div>
      <Disclosure summary="Upload late or changed work">
        <PickedFiles known={format}>{(upload) => <MoreWork upload={upload} />}</PickedFiles>
      </Disclosure>
    </>
  );
}
