import { useDeferredValue, useState } from "react";
import { found } from "../api/api-error.js";
import { useChange, useData } from "../api/queries.js";
import { StaffCandidatesDocument, UpdateStaffMemberDocument } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { TextField } from "../ui/fields.js";
import { ErrorNotice } from "../ui/notice.js";
import { Popover } from "../ui/popover.js";
import { staffName } from "./staff-name.js";

function Candidates({ courseId, onDone }: { courseId: string; onDone: () => void }) {
  const { id } = useStaff().assignment;
  const [search, setSearch] = useState("");
  const data = useData(StaffCandidatesDocument, { id, search: useDeferredValue(search.trim()) });
  const people = found(data.assignment).students.nodes.map(({ student }) => student);
  const save = useChange(UpdateStaffMemberDocument, () => {
    announce("They are listed as an assistant.");
    onDone();
  });

  return (
    <>
      <p>
        Moodle lists a non-editing teacher among the students until they first open Comarker. Name
        them now, and they never have an instructor’s rights. A student gains nothing by it.
      </p>
      <TextField
        label="Their name"
        type="search"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <ul className="stack tight">
        {people.map((person) => (
          <li key={person.id}>
            <Button
              variant="quiet"
              disabled={save.isPending}
              onClick={() =>
                save.mutate({ input: { courseId, personId: person.id, assistant: true } })
              }
            >
              Name <bdi>{staffName(person)}</bdi>
            </Button>
          </li>
        ))}
      </ul>
      <p role="status" className="muted">
        {people.length === 0 && "Nobody matches."}
      </p>
      <ErrorNotice error={save.error} />
    </>
  );
}

export function NameAhead({ courseId }: { courseId: string }) {
  const title = "Name an assistant who is not listed";
  return (
    <div>
      <Popover title={title} trigger={<Button variant="quiet">{title}</Button>}>
        {(close) => <Candidates courseId={courseId} onDone={close} />}
      </Popover>
    </div>
  );
}
