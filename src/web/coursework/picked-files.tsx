import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { SheetFormat } from "../../sheets/archive-names.js";
import { hasCode } from "../api/api-error.js";
import { countOf } from "../text/format.js";
import { Button } from "../ui/button.js";
import { EncodingChoice } from "../ui/encoding-choice.js";
import { FilePicker } from "../ui/file-picker.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { inspect, type Inspected, type Picked } from "./upload-files.js";

function adviceOn({ format, preview, zip }: Inspected): string | undefined {
  if (preview?.needsArchive && !zip)
    return "This sheet holds no answers. Add the zip of submissions.";
  if (format === "MOODLE_WORKSHEET" && !zip)
    return "A worksheet has only online text. If students also handed in files, add the zip.";
  if (format === "MOODLE_WORKSHEET" && !preview) {
    return "Add the grading worksheet too. The zip alone does not say whether a folder is a student’s or a group’s.";
  }
  if (format === "CANVAS_GRADEBOOK" && !preview) {
    return "Add the gradebook’s export too. Without it Comarker cannot see who is excused or already graded, and importing its file would replace those.";
  }
  return undefined;
}

interface Props {
  /** The format of the assignment's earlier uploads. */
  known?: SheetFormat;
  children: (upload: Inspected, picked: Picked) => ReactNode;
}

/** Takes a sheet, a zip or both, and shows its children once there is work to upload. */
export function PickedFiles({ known, children }: Props) {
  const {
    mutate,
    reset,
    data,
    error,
    isPending,
    submittedAt,
    variables: picked = {},
  } = useMutation({
    mutationFn: (files: Picked) => inspect(files, known),
  });
  const advice = data && adviceOn(data);
  const lacksWorksheet = data?.format === "MOODLE_WORKSHEET" && !data.preview;
  const found = [
    picked.sheet && [picked.sheet.name, data?.preview && countOf(data.preview.rowCount, "row")],
    picked.archive && [
      picked.archive.name,
      data?.zip && `work from ${countOf(data.zip.owners.length, "student")}`,
    ],
  ].flatMap((parts) => parts?.filter(Boolean).join(": ") ?? []);

  return (
    <div className="stack">
      <div className="row">
        <FilePicker
          label="Choose a sheet"
          accept=".csv,.tsv,.txt,.xlsx"
          onPick={(sheet) => mutate({ archive: picked.archive, sheet })}
        />
        <FilePicker
          label="Choose a zip"
          accept=".zip"
          onPick={(archive) => mutate({ ...picked, archive, isOneStudent: false })}
        />
        {found.length > 0 && (
          <Button variant="quiet" onClick={reset}>
            Clear
          </Button>
        )}
      </div>
      <p role="status" className="muted">
        {isPending ? "Reading…" : found.join("; ")}
      </p>
      <ErrorNotice error={error} />
      {(hasCode(error, "FILE_ENCODING") || picked.encoding) && (
        <EncodingChoice
          value={picked.encoding}
          onChange={(encoding) => mutate({ ...picked, encoding })}
        />
      )}
      {advice && <Notice tone="caution">{advice}</Notice>}
      {data?.zip?.folder && (
        <Notice tone="caution">
          <p>
            Each file or folder in “<bdi>{data.zip.folder}</bdi>” is read as a different student’s
            work.
          </p>
          <Button onClick={() => mutate({ ...picked, isOneStudent: true })}>
            It is all one student’s
          </Button>
        </Notice>
      )}
      {data && !lacksWorksheet && (data.zip ?? !data.preview?.needsArchive) && (
        <div key={submittedAt}>{children(data, picked)}</div>
      )}
    </div>
  );
}
