import { useState, type SubmitEvent } from "react";
import { found } from "../api/api-error.js";
import { useChange, useData } from "../api/queries.js";
import {
  NameGroupDocument,
  TeamGroupsDocument,
  type GroupRowFragment,
} from "../generated/graphql.js";
import { RefreshRoster } from "../overview/refresh-roster.js";
import { useStaff, useRosterName } from "../staff/staff-context.js";
import { countOf } from "../text/format.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { TextField } from "../ui/fields.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { Popover } from "../ui/popover.js";
import { Table } from "../ui/table.js";

function NameForm({ group, onDone }: { group: GroupRowFragment; onDone: () => void }) {
  const [name, setName] = useState(group.name ?? "");
  const save = useChange(NameGroupDocument, () => {
    announce("The name is saved.");
    onDone();
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    save.mutate({ id: group.id, name });
  }

  return (
    <form className="stack" onSubmit={submit}>
      <TextField
        label="Name"
        hint="The LMS gives only its id. Students never see the name."
        maxLength={255}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <ErrorNotice error={save.error} />
      <Button type="submit" variant="primary" disabled={save.isPending}>
        Save name
      </Button>
    </form>
  );
}

export function GroupList() {
  const { assignment, groupsProblem, lms } = useStaff();
  const nameOf = useRosterName();
  const { course } = found(useData(TeamGroupsDocument, { id: assignment.id }).assignment);
  if (!course) return null;
  const { groups, studentsInNoGroup } = course;

  return (
    <section className="stack ruled">
      <h2>Sections and groups</h2>
      {groupsProblem && (
        <Notice tone="caution">
          <strong>{groupsProblem.message}</strong>
          <p className="remedy">{groupsProblem.remedy}</p>
        </Notice>
      )}
      {groups.length > 0 && (
        <Table label="Sections and groups" headings={["Name", "Students"]}>
          {groups.map((group) => {
            const { totalCount, nodes } = group.students;
            return (
              <tr key={group.id}>
                <th scope="row">
                  <bdi>{group.label}</bdi>{" "}
                  {!group.namedByLms && (
                    <Popover
                      title={`Name for ${group.label}`}
                      trigger={<Button variant="quiet">Rename</Button>}
                    >
                      {(close) => <NameForm group={group} onDone={close} />}
                    </Popover>
                  )}
                </th>
                <td>
                  {totalCount}{" "}
                  <span className="small muted">
                    {nodes.map(nameOf).join(", ")}
                    {totalCount > nodes.length && ", …"}
                  </span>
                </td>
              </tr>
            );
          })}
        </Table>
      )}
      <p className="muted measure">
        {groups.length === 0
          ? "The LMS has told of none."
          : studentsInNoGroup > 0 &&
            `That leaves out ${countOf(studentsInNoGroup, "student")}, whom no assistant with a limit sees.`}{" "}
        Sections and groups are changed in the LMS.
        {lms === "moodle" &&
          " Moodle tells of a student’s groups only when that student opens Comarker."}
      </p>
      <RefreshRoster />
    </section>
  );
}
