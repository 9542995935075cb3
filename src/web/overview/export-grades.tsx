import { download } from "../api/files.js";
import { useRequest } from "../api/queries.js";
import { ExportGradesDocument, type SpreadsheetFormat } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { TIME_ZONE } from "../text/local-time.js";
import { Button } from "../ui/button.js";
import { ErrorNotice } from "../ui/notice.js";
import { Popover } from "../ui/popover.js";

export function ExportGrades() {
  const { assignment, namesHidden: hideNames } = useStaff();
  const { mutate, error, isPending } = useRequest(ExportGradesDocument);

  function save(format: SpreadsheetFormat) {
    mutate(
      { assignmentId: assignment.id, format, hideNames, timeZone: TIME_ZONE },
      { onSuccess: ({ exportGrades }) => download(exportGrades) },
    );
  }

  return (
    <Popover title="Export" trigger={<Button>Export</Button>}>
      {() => (
        <>
          <p>
            Every submission’s answers, rubric items, marker and grade,{" "}
            {hideNames ? "with names hidden." : "with students’ names."} Times are in {TIME_ZONE}.
          </p>
          <ErrorNotice error={error} />
          <div className="row">
            <Button disabled={isPending} onClick={() => save("XLSX")}>
              Excel workbook
            </Button>
            <Button disabled={isPending} onClick={() => save("CSV")}>
              CSV
            </Button>
          </div>
        </>
      )}
    </Popover>
  );
}
