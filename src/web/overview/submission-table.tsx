import { found } from "../api/api-error.js";
import { useData } from "../api/queries.js";
import {
  SubmissionsDocument,
  type SubmissionFilter,
  type SubmissionRowFragment,
} from "../generated/graphql.js";
import { PostingButton } from "../posting/posting-form.js";
import { POLL_MS } from "../staff/polling.js";
import { useStaff, useStudentName } from "../staff/staff-context.js";
import { standingGrade } from "../standing/standing.js";
import { DeliveryStatus } from "../submission/delivery-status.js";
import { describeState } from "../submission/submission-state.js";
import { formatTime } from "../text/format.js";
import { Badge } from "../ui/badge.js";
import { Button } from "../ui/button.js";
import { Checkbox } from "../ui/fields.js";
import { Pager, usePaging } from "../ui/pager.js";
import { useSelection } from "../ui/selection.js";
import { Table } from "../ui/table.js";

interface Props {
  filter: SubmissionFilter;
  onOpen: (submissionId: string) => void;
}

function GradeCell({ submission }: { submission: SubmissionRowFragment }) {
  const { grade, absence, appeals, otherGrade } = submission;
  const standing = standingGrade(submission);
  if (!standing) return <span className="muted">{describeState(submission)}</span>;
  const givers = new Set(grade?.parts.map(({ givenBy }) => givenBy.toLowerCase()));
  return (
    <>
      <strong className="nowrap">{standing}</strong>{" "}
      <span className="small muted">
        {otherGrade?.kept
          ? "set in the gradebook"
          : absence
            ? "for no work"
            : `by ${[...givers].join(" and ")}`}
      </span>{" "}
      {appeals.some(({ resolvedAt }) => resolvedAt === null) && (
        <Badge tone="caution">Appealed</Badge>
      )}
    </>
  );
}

export function SubmissionTable({ filter, onOpen }: Props) {
  const { assignment, may, limited } = useStaff();
  const nameOf = useStudentName();
  const paging = usePaging(JSON.stringify(filter));
  const selection = useSelection(JSON.stringify(filter));
  const data = useData(
    SubmissionsDocument,
    { id: assignment.id, filter: { ...filter, includeAbsences: true }, ...paging.page },
    { refetchInterval: POLL_MS },
  );
  const { submissions } = found(data.assignment);
  const count = selection.ids.length;
  const selected = { submissionIds: selection.ids, onDone: selection.clear };

  if (submissions.totalCount === 0) {
    return (
      <p role="status" className="muted">
        {Object.keys(filter).length === 0
          ? `Nobody${limited ? " in your sections" : ""} has submitted yet. Students answer by opening this activity in your course.`
          : "No submission matches."}
      </p>
    );
  }
  return (
    <div className="stack class-table">
      {may("MANAGE") && (
        <div className="row">
          <Checkbox
            label="Select this page"
            {...selection.boxFor(submissions.nodes.map(({ id }) => id))}
          />
          <PostingButton label={`Post ${count} selected`} posts {...selected} />
          <PostingButton label={`Unpost ${count} selected`} posts={false} {...selected} />
        </div>
      )}
      <Table label="Submissions" headings={["Student", "Grade", "Gradebook", "Submitted"]}>
        {submissions.nodes.map((submission) => {
          const delivery = submission.deliveries.at(-1);
          return (
            <tr key={submission.id}>
              <th scope="row">
                {may("MANAGE") && (
                  <input
                    type="checkbox"
                    className="row-box"
                    aria-label={`Select ${nameOf(submission.student)}`}
                    {...selection.boxFor([submission.id])}
                  />
                )}
                <Button
                  variant="quiet"
                  id={`open-${submission.id}`}
                  dir="auto"
                  onClick={() => onOpen(submission.id)}
                >
                  {nameOf(submission.student)}
                </Button>{" "}
                {submission.attempt > 1 && (
                  <span className="small muted nowrap">attempt {submission.attempt}</span>
                )}
              </th>
              <td>
                <GradeCell submission={submission} />
              </td>
              <td>
                {submission.grade && !submission.counts ? (
                  <span className="small muted">Another attempt counts</span>
                ) : (
                  delivery && <DeliveryStatus delivery={delivery} />
                )}
              </td>
              <td className="small muted">
                {submission.absence ? "Nothing handed in" : formatTime(submission.submittedAt)}{" "}
                {submission.late && <Badge tone="caution">Late</Badge>}
              </td>
            </tr>
          );
        })}
      </Table>
      <Pager paging={paging} of={submissions} />
    </div>
  );
}
