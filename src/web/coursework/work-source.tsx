import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { queryOf, reloadQueries, useChange } from "../api/queries.js";
import {
  CheckActivityDocument,
  TakeActivityChangesDocument,
  WorkSourceDocument,
  type WorkSourceQuery,
} from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { countOf, formatNumber, formatTime } from "../text/format.js";
import { Button } from "../ui/button.js";
import { Disclosure } from "../ui/disclosure.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { ProgressBar } from "../ui/progress-bar.js";
import { useIsCoursework, useOpening } from "./opening.js";
import { SheetActions } from "./sheet-actions.js";

type Activity = NonNullable<NonNullable<WorkSourceQuery["assignment"]>["activity"]>;

const BUSY_POLL_MS = 1000;
const IDLE_POLL_MS = 15_000;

const isBusy = ({ isChecking, remaining, problem }: Activity) =>
  isChecking || (remaining > 0 && !problem);

function ActivityStatus({ activity }: { activity: Activity }) {
  const { assignment, may } = useStaff();
  const { found, remaining, checkedAt, problem, notes, isOutdated } = activity;
  const check = useChange(CheckActivityDocument);
  const update = useChange(TakeActivityChangesDocument);
  const which = { assignmentId: assignment.id };
  const busy = isBusy(activity);
  const wasBusy = useRef(busy);
  useEffect(() => {
    if (wasBusy.current && !busy) void reloadQueries();
    wasBusy.current = busy;
  }, [busy]);

  return (
    <>
      <div className="row">
        <p className="small muted" role="status">
          {busy
            ? "Looking for new work in the LMS…"
            : checkedAt && !problem && "New work comes in from the LMS by itself."}
        </p>
        {!busy && checkedAt && <p className="small muted">Last checked {formatTime(checkedAt)}.</p>}
        {may("MANAGE") && (
          <Button variant="quiet" disabled={check.isPending} onClick={() => check.mutate(which)}>
            Check now
          </Button>
        )}
      </div>
      {remaining > 0 && (
        <ProgressBar
          label={`${formatNumber(found - remaining)} of ${countOf(found, "submission")} brought in`}
          fraction={1 - remaining / found}
        />
      )}
      {problem && (
        <Notice tone="bad">
          <strong>{problem.message}</strong>
          <p>{problem.remedy} What has come in stays, and the rest follows.</p>
        </Notice>
      )}
      {isOutdated && (
        <Notice tone="caution">
          <p>
            A question, its points or its rubric has changed in the LMS. Taking that version keeps
            your marks and answer key, and regrades the class wherever the numbers differ.
          </p>
          {may("MANAGE") && (
            <div>
              <Button disabled={update.isPending} onClick={() => update.mutate(which)}>
                Take the LMS’s version
              </Button>
            </div>
          )}
        </Notice>
      )}
      <ErrorNotice error={check.error ?? update.error} />
      {notes.length > 0 && (
        <Disclosure summary="What its settings in the LMS mean for your marks">
          <ul className="bullets measure">
            {notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Disclosure>
      )}
    </>
  );
}

function OpenedWork({ isAside }: { isAside: boolean }) {
  const { assignment } = useStaff();
  const opening = useOpening();
  const source = useQuery({
    ...queryOf(WorkSourceDocument, { id: assignment.id }),
    refetchInterval: ({ state: { data } }) =>
      (data?.assignment?.activity &&
        (isBusy(data.assignment.activity) ? BUSY_POLL_MS : IDLE_POLL_MS)) ||
      false,
  }).data?.assignment;
  if (isAside && !source?.activity?.problem) return null;

  return (
    <section className="stack tight" aria-label="Where the work comes from">
      <div>
        <Button variant="quiet" disabled={opening.isPending} onClick={() => opening.mutate(null)}>
          <span aria-hidden>← </span>Work in this course
        </Button>
      </div>
      <ErrorNotice error={opening.error} />
      {source?.activity && <ActivityStatus activity={source.activity} />}
      {source?.sheetFormat && <SheetActions format={source.sheetFormat} />}
    </section>
  );
}

/** `isAside` gives its room to the answer that is being marked, unless something is wrong. */
export function WorkSource({ isAside }: { isAside: boolean }) {
  return useIsCoursework() && <OpenedWork isAside={isAside} />;
}
