import { useDeferredValue, useImperativeHandle, useRef, useState, type Ref } from "react";
import type { SubmissionFilter } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { DELIVERY_PROBLEMS } from "../submission/delivery-state.js";
import { Boundary } from "../ui/boundary.js";
import { Select, TextField } from "../ui/fields.js";
import { StudentTable } from "./student-table.js";
import { SubmissionTable } from "./submission-table.js";

const SUBMISSION_VIEWS: Record<string, SubmissionFilter> = {
  "All submissions": {},
  Waiting: { states: ["RECEIVED", "WAITING"] },
  Graded: { states: ["GRADED", "HELD"] },
  Drafts: { draft: true },
  Withdrawn: { states: ["WITHDRAWN"] },
  Appeals: { appealed: true },
  Flagged: { flagged: true },
  Late: { late: true },
  "Delivery problems": { deliveryStates: DELIVERY_PROBLEMS },
};
const NOT_SUBMITTED = "Students who have not submitted";
const STUDENT_VIEWS = ["Students and extensions", NOT_SUBMITTED];

/** Takes the reader to the list, with one of these chosen. */
export type ShowView = (view: "Appeals" | "Drafts" | "Delivery problems") => void;

interface Props {
  onOpen: (submissionId: string) => void;
  onPreview: (studentId: string) => void;
  ref: Ref<ShowView>;
}

export function ClassList({ onOpen, onPreview, ref }: Props) {
  const { assignment, groups, may } = useStaff();
  const { anonymousMarking } = assignment;
  const [choice, setChoice] = useState({ view: "All submissions", search: "", groupId: "" });
  // The rows that are there stay until those of the new choice have come.
  const shown = useDeferredValue(choice);
  const studentViews = anonymousMarking && !may("MANAGE") ? [] : STUDENT_VIEWS;
  const filter = studentViews.includes(shown.view) ? null : (SUBMISSION_VIEWS[shown.view] ?? {});
  const search = shown.search.trim() || null;
  const groupId = groups.find(({ id }) => id === shown.groupId)?.id ?? null;
  const select = useRef<HTMLSelectElement>(null);
  useImperativeHandle(ref, () => (view) => {
    setChoice({ view, search: "", groupId: "" });
    select.current?.focus();
  });

  return (
    <section className="stack ruled">
      <h2>The class</h2>
      <div className="columns fields measure">
        <TextField
          label="Search"
          type="search"
          placeholder={
            filter ? `A ${anonymousMarking ? "code" : "name"}, or words in an answer` : "A name"
          }
          value={choice.search}
          onChange={({ target }) => setChoice({ ...choice, search: target.value })}
        />
        <Select
          ref={select}
          label="Show"
          value={choice.view}
          onChange={({ target }) => setChoice({ ...choice, view: target.value })}
        >
          {[...Object.keys(SUBMISSION_VIEWS), ...studentViews].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
        {groups.length > 1 && (
          <Select
            label="Section or group"
            value={choice.groupId}
            onChange={({ target }) => setChoice({ ...choice, groupId: target.value })}
          >
            <option value="">All</option>
            {groups.map(({ id, label }) => (
              <option key={id} value={id}>
                {label}
              </option>
            ))}
          </Select>
        )}
      </div>
      <Boundary>
        {filter ? (
          <SubmissionTable
            filter={{ ...filter, ...(search && { search }), ...(groupId && { groupId }) }}
            onOpen={onOpen}
          />
        ) : (
          <StudentTable
            filter={{ search, groupId, submitted: shown.view === NOT_SUBMITTED ? false : null }}
            onPreview={onPreview}
          />
        )}
      </Boundary>
    </section>
  );
}
