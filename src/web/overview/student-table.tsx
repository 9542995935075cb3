import { found } from "../api/api-error.js";
import { useData } from "../api/queries.js";
import { StudentsDocument, type StudentRowFragment } from "../generated/graphql.js";
import { AbsenceForm } from "../posting/absence-form.js";
import { useRosterName, useStaff } from "../staff/staff-context.js";
import { countOf, formatTime } from "../text/format.js";
import { Badge } from "../ui/badge.js";
import { Button } from "../ui/button.js";
import { Checkbox } from "../ui/fields.js";
import { Pager, usePaging } from "../ui/pager.js";
import { Popover } from "../ui/popover.js";
import { useSelection } from "../ui/selection.js";
import { Table } from "../ui/table.js";
import { ExtensionForm } from "./extension-form.js";
import { RefreshRoster } from "./refresh-roster.js";

interface Props {
  filter: { search: string | null; submitted: boolean | null; groupId: string | null };
  onPreview: (studentId: string) => void;
}

function Actions({ row, onPreview }: { row: StudentRowFragment } & Pick<Props, "onPreview">) {
  const { student, attemptsUsed, extension, absence, dueAt } = row;
  const { assignment, may } = useStaff();
  const name = useRosterName()(student);
  const isExtended = extension?.dueAt ?? extension?.extraAttempts;
  return (
    <div className="row">
      {may("MANAGE") && (
        <Popover
          title={`Extension for ${name}`}
          trigger={<Button variant="quiet">{isExtended ? "Change" : "Grant"} extension</Button>}
        >
          {(close) => <ExtensionForm studentId={student.id} granted={extension} onDone={close} />}
        </Popover>
      )}
      {may("MANAGE") && attemptsUsed === 0 && (
        <Popover
          title={`Zero or excusal for ${name}`}
          trigger={<Button variant="quiet">Zero or excusal</Button>}
        >
          {(close) => (
            <AbsenceForm
              students={[{ id: student.id, dueAt }]}
              given={absence?.absence}
              onDone={close}
            />
          )}
        </Popover>
      )}
      {(attemptsUsed === 0 || !assignment.anonymousMarking) && (
        <Button variant="quiet" id={`preview-${student.id}`} onClick={() => onPreview(student.id)}>
          Preview
        </Button>
      )}
    </div>
  );
}

export function StudentTable({ filter, onPreview }: Props) {
  const { assignment, may } = useStaff();
  const nameOf = useRosterName();
  const paging = usePaging(JSON.stringify(filter));
  // What is ticked is always in view, so that nobody is given a zero unseen.
  const selection = useSelection(JSON.stringify([filter, paging.page]));
  const { students } = found(
    useData(StudentsDocument, { id: assignment.id, ...filter, ...paging.page }).assignment,
  );
  const absent = students.nodes
    .filter(({ attemptsUsed }) => attemptsUsed === 0 && filter.submitted === false && may("MANAGE"))
    .map(({ student: { id }, dueAt, absence }) => ({ id, dueAt, isDecided: absence !== null }));
  const undecided = absent.flatMap(({ id, isDecided }) => (isDecided ? [] : id));
  const chosen = absent.filter(({ id }) => selection.ids.includes(id));

  return (
    <div className="stack class-table">
      {absent.length > 0 && (
        <div className="row">
          <Checkbox label="Select those with no zero or excusal" {...selection.boxFor(undecided)} />
          <Popover
            title={`Zero or excusal for ${countOf(chosen.length, "student")}`}
            trigger={
              <Button disabled={chosen.length === 0}>
                Zero or excusal for {chosen.length} selected
              </Button>
            }
          >
            {(close) => (
              <AbsenceForm
                students={chosen}
                onDone={() => {
                  close();
                  selection.clear();
                }}
              />
            )}
          </Popover>
        </div>
      )}
      {students.totalCount === 0 ? (
        <p role="status" className="muted">
          No student matches.
        </p>
      ) : (
        <Table label="Students" headings={["Student", "Attempts", "Due", "Actions"]}>
          {students.nodes.map((row) => {
            const { student, attemptsUsed, attemptsLeft, dueAt, extension, absence } = row;
            return (
              <tr key={student.id}>
                <th scope="row">
                  {absent.some(({ id }) => id === student.id) && (
                    <input
                      type="checkbox"
                      className="row-box"
                      aria-label={`Select ${nameOf(student)}`}
                      {...selection.boxFor([student.id])}
                    />
                  )}
                  <bdi>{nameOf(student)}</bdi>
                </th>
                <td>
                  {attemptsUsed} used{attemptsLeft !== null && `, ${attemptsLeft} left`}{" "}
                  {absence && (
                    <Badge tone={absence.absence === "ZERO" ? "caution" : "neutral"}>
                      {absence.absence === "ZERO" ? "Zero" : "Excused"}
                      {absence.draft && ", as a draft"}
                    </Badge>
                  )}
                </td>
                <td className="small muted">
                  {dueAt ? formatTime(dueAt) : "No due date"}{" "}
                  {extension?.dueAt && <Badge>Extended</Badge>}
                </td>
                <td>
                  <Actions row={row} onPreview={onPreview} />
                </td>
              </tr>
            );
          })}
        </Table>
      )}
      <Pager paging={paging} of={students} />
      {may("MANAGE") && <RefreshRoster />}
    </div>
  );
}
