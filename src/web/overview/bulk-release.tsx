import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { queryOf, useChange } from "../api/queries.js";
import { ReleaseGradesDocument } from "../generated/graphql.js";
import { usePolicy } from "../staff/policy.js";
import { useStaff, useStudentName } from "../staff/staff-context.js";
import { countOf, formatPercent, formatScore } from "../text/format.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { Checkbox, Select } from "../ui/fields.js";
import { ErrorNotice } from "../ui/notice.js";
import { Popover } from "../ui/popover.js";

const CONFIDENCES = [0.9, 0.8, 0.7, 0.6, 0.5];

function ReleasePreview({ onDone }: { onDone: () => void }) {
  const { id: assignmentId, holdUntilDue, dueAt, postsManually } = useStaff().assignment;
  const [isHeld] = useState(
    () => holdUntilDue === "GRADES" && (!dueAt || new Date(dueAt) > new Date()),
  );
  const { requiresPerson, leastConfidence } = usePolicy();
  const nameOf = useStudentName();
  const [minConfidence, setMinConfidence] = useState(0);
  const [includeFlagged, setIncludeFlagged] = useState(false);
  const input = { assignmentId, minConfidence, includeFlagged };

  const { data, error, refetch, isFetching } = useQuery({
    ...queryOf(ReleaseGradesDocument, { input: { ...input, dryRun: true } }),
    // The list must not change between being read and being confirmed.
    staleTime: "static",
    gcTime: 0,
  });
  const preview = isFetching ? undefined : data?.releaseGrades;
  const release = useChange(ReleaseGradesDocument, ({ releaseGrades }) => {
    const grades = countOf(releaseGrades.releases.length, "grade");
    const held = postsManually ? "as drafts" : isHeld && "to go out after the due date";
    announce(held ? `Confirmed ${grades}, ${held}.` : `Released ${grades}.`);
    onDone();
  });

  return (
    <>
      <p>
        {requiresPerson
          ? "Your institution requires a person to mark every answer, so this only confirms assistants’ marks that wait for you."
          : "The model’s scores become the grades of work that is waiting, without your reading it. Assistants’ marks that wait for you are confirmed too. Random checks are left for a person. So is any answer whose writer may be at risk, or that speaks to the marker, denies the right answer, states a wrong idea or ends in a wrong value."}
        {postsManually
          ? " They are drafts until you post them."
          : isHeld && " Students see none until the due date."}
      </p>
      {!requiresPerson && (
        <>
          <Select
            label="Where its confidence is"
            value={minConfidence}
            onChange={({ target }) => setMinConfidence(Number(target.value))}
          >
            <option value={0}>
              {leastConfidence > 0
                ? `${formatPercent(leastConfidence)} or more, as your institution requires`
                : "Anything"}
            </option>
            {CONFIDENCES.filter((confidence) => confidence > leastConfidence).map((confidence) => (
              <option key={confidence} value={confidence}>
                {formatPercent(confidence)} or more
              </option>
            ))}
          </Select>
          <Checkbox
            label="Flagged answers too"
            checked={includeFlagged}
            onChange={({ target }) => setIncludeFlagged(target.checked)}
          />
        </>
      )}
      <ErrorNotice error={error ?? release.error} />
      <p role="status" className="muted">
        {preview
          ? `${countOf(preview.releases.length, "grade")} to release, leaving ${preview.leftWaiting} to mark.`
          : !error && "Bringing the suggestions up to date…"}
      </p>
      {preview && preview.releases.length > 0 && (
        <>
          <div className="release-preview" role="group" aria-label="Grades to release" tabIndex={0}>
            <dl className="pairs">
              {preview.releases.map(({ submission, points, maxPoints, confidence }) => (
                <div key={submission.id}>
                  <dt dir="auto">{nameOf(submission.student)}</dt>
                  <dd>
                    {formatScore(points, maxPoints)}{" "}
                    <span className="small muted">
                      {confidence === null
                        ? "by an assistant"
                        : `${formatPercent(confidence)} sure`}
                    </span>
                  </dd>
                </div>
              ))}
            </dl>
          </div>
          <Button
            variant="primary"
            disabled={release.isPending}
            onClick={() =>
              release.mutate(
                {
                  input: {
                    ...input,
                    allOrNone: true,
                    previewed: preview.releases.map(({ submission, points }) => ({
                      submissionId: submission.id,
                      points,
                    })),
                  },
                },
                { onError: () => void refetch() },
              )
            }
          >
            Release {countOf(preview.releases.length, "grade")}
          </Button>
        </>
      )}
    </>
  );
}

export function BulkRelease() {
  return (
    <Popover title="Release suggestions" trigger={<Button>Release suggestions</Button>}>
      {(close) => <ReleasePreview onDone={close} />}
    </Popover>
  );
}
