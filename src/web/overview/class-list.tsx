import { useDeferredValue, useImperativeHandle, useRef, useState, type Ref } from "react";
import type { SubmissionFilter } from "../generated/graphql.js";
import { DELIVERY_PROBLEMS } from "../submission/delivery-state.js";
import { Boundary } from "../ui/boundary.js";
import { Select, TextField } from "../ui/fields.js";
import { StudentTable } from "./student-table.js";
import { SubmissionTable } from "./submission-table.js";

const SUBMISSION_VIEWS: Record<string, SubmissionFilter> = {
  "All submissions": {},
  Waiting: { states: ["RECEIVED", "WAITING"] },
  Graded: { states: ["GRADED", "HELD"] },
  Withdrawn: { states: ["WITHDRAWN"] },
  Appeals: { appealed: true },
  Flagged: { flagged: true },
  Late: { late: true },
  "Delivery problems": { deliveryStates: DELIVERY_PROBLEMS },
};
const NOT_SUBMITTED = "Students who have not submitted";
const STUDENT_VIEWS = ["Students and extensions", NOT_SUBMITTED];

/** Takes the reader to the list, with one of these chosen. */
export type ShowView = (view: "Appeals" | "Delivery problems") => void;

interface Props {
  onOpen: (submissionId: string) => void;
  ref: Ref<ShowView>;
}

export function ClassList({ onOpen, ref }: Props) {
  const [choice, setChoice] = useState({ view: "All submissions", search: "" });
  // The rows that are there stay until those of the new choice have come.
  const { view, search } = useDeferredValue(choice);
  const filter = SUBMISSION_VIEWS[view];
  const select = useRef<HTMLSelectElement>(null);
  useImperativeHandle(ref, () => (view) => {
    setChoice({ view, search: "" });
    select.current?.focus();
  });

  return (
    <section className="stack ruled">
      <h2>The class</h2>
      <div className="columns fields measure">
        <TextField
          label="Search"
          type="search"
          placeholder={filter ? "A name, or words in an answer" : "A name"}
          value={choice.search}
          onChange={({ target }) => setChoice({ ...choice, search: target.value })}
        />
        <Select
          ref={select}
          label="Show"
          value={choice.view}
          onChange={({ target }) => setChoice({ ...choice, view: target.value })}
        >
          {[...Object.keys(SUBMISSION_VIEWS), ...STUDENT_VIEWS].map((name) => (
            <option key={name}>{name}</option>
          ))}
        </Select>
      </div>
      <Boundary>
        {filter ? (
          <SubmissionTable
            filter={search.trim() ? { ...filter, search: search.trim() } : filter}
            onOpen={onOpen}
          />
        ) : (
          <StudentTable
            search={search.trim() || null}
            submitted={view === NOT_SUBMITTED ? false : null}
          />
        )}
      </Boundary>
    </section>
  );
}
