import { found } from "../api/api-error.js";
import { useData } from "../api/queries.js";
import { OverviewDocument } from "../generated/graphql.js";
import { JudgeProgress } from "../judge/judge-progress.js";
import { useMarksWanted } from "../judge/marks-wanted.js";
import { PausedRelease } from "../marking/paused-release.js";
import { Stalled } from "../model/stalled.js";
import { DraftDistribution } from "../posting/draft-distribution.js";
import { PostingButton } from "../posting/posting-form.js";
import { ScheduledPostings } from "../posting/scheduled-postings.js";
import { POLL_MS } from "../staff/polling.js";
import { usePolicy } from "../staff/policy.js";
import { useStaff } from "../staff/staff-context.js";
import { DELIVERY_PROBLEMS } from "../submission/delivery-state.js";
import { countOf, formatNumber } from "../text/format.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { BulkRelease } from "./bulk-release.js";
import type { ShowView } from "./class-list.js";
import { Distribution } from "./distribution.js";
import { ExportGrades } from "./export-grades.js";
import { ItemCounts } from "./item-counts.js";
import { WaitingConcerns } from "./waiting-concerns.js";

function countIn<State>(
  counts: { state: State; count: number }[],
  states: readonly State[],
): number {
  return counts
    .filter(({ state }) => states.includes(state))
    .reduce((sum, { count }) => sum + count, 0);
}

interface Props {
  onStartMarking: () => void;
  onOpen: (submissionId: string) => void;
  onShow: ShowView;
}

export function ClassSummary({ onStartMarking, onOpen, onShow }: Props) {
  const { assignment, may } = useStaff();
  const { requiresPerson } = usePolicy();
  const data = useData(OverviewDocument, { id: assignment.id }, { refetchInterval: POLL_MS });
  const { overview, questions, waitingConcerns } = found(data.assignment);
  const { students, studentsSubmitted, submissions, deliveries, openAppeals, drafts } = overview;

  const waiting = countIn(submissions, ["WAITING"]);
  const undelivered = countIn(deliveries, DELIVERY_PROBLEMS);
  const checks = questions.reduce((sum, { progress }) => sum + progress.blindToMark, 0);
  const again = questions.reduce((sum, { progress }) => sum + progress.toMarkAgain, 0);
  const marksWanted = questions.reduce((sum, { progress }) => sum + progress.marksWanted, 0);
  const figures = {
    Submitted: `${formatNumber(studentsSubmitted)} of ${formatNumber(students)}`,
    "Waiting for you": formatNumber(waiting),
    Graded: formatNumber(countIn(submissions, ["GRADED", "HELD"])),
    Delivered: formatNumber(countIn(deliveries, ["DELIVERED"])),
  };
  const hasGrades = drafts + overview.distribution.length > 0;
  const wanted = useMarksWanted(marksWanted);
  const advice = [
    assignment.releasePolicy === "WHEN_CONFIDENT" &&
      !requiresPerson &&
      marksWanted > 0 &&
      `After ${wanted}, the model can start to release the grades that it is sure of.`,
    waiting === 0 && checks > 0 && `Mark ${countOf(checks, "random check")} to test the model.`,
    again > 0 && `Give a second mark to ${countOf(again, "answer")}.`,
  ].filter(Boolean);

  return (
    <div className="stack roomy">
      <WaitingConcerns answers={waitingConcerns} onOpen={onOpen} />
      <dl className="class-figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd className="figure">{value}</dd>
          </div>
        ))}
      </dl>
      {questions.map(
        ({ id, releasePausedAt }) => releasePausedAt && <PausedRelease key={id} questionId={id} />,
      )}
      {questions.map(({ id }, index) => (
        <JudgeProgress
          key={id}
          questionId={id}
          number={questions.length > 1 ? index + 1 : undefined}
        />
      ))}
      {questions.map(({ id, stalledBy }, index) => (
        <Stalled key={id} code={stalledBy} number={questions.length > 1 ? index + 1 : undefined} />
      ))}
      {undelivered > 0 && (
        <Notice tone="caution">
          <div className="row">
            {countOf(undelivered, "grade")} could not be put in the gradebook.
            <Button variant="quiet" onClick={() => onShow("Delivery problems")}>
              Show causes and remedies
            </Button>
          </div>
        </Notice>
      )}
      {openAppeals > 0 && (
        <Notice>
          <div className="row">
            {countOf(openAppeals, "student")} asked for a person to look again.
            <Button variant="quiet" onClick={() => onShow("Appeals")}>
              Show appeals
            </Button>
          </div>
        </Notice>
      )}
      {drafts > 0 && (
        <Notice>
          <div className="row">
            {countOf(drafts, "draft")} that students cannot see yet.
            <Button variant="quiet" onClick={() => onShow("Drafts")}>
              Show drafts
            </Button>
          </div>
        </Notice>
      )}
      {may("MANAGE") && <ScheduledPostings />}
      <div className="stack tight">
        <div className="row">
          {may("MARK") && waiting + checks + again + openAppeals > 0 && (
            <Button variant="primary" onClick={onStartMarking}>
              Start marking
            </Button>
          )}
          {may("MANAGE") && studentsSubmitted > 0 && <BulkRelease />}
          {may("MANAGE") && (assignment.postsManually || hasGrades) && (
            <>
              <PostingButton label="Post grades" posts />
              <PostingButton label="Unpost grades" posts={false} />
            </>
          )}
          {(studentsSubmitted > 0 || hasGrades) && <ExportGrades />}
        </div>
        {advice.length > 0 && <p className="muted">{advice.join(" ")}</p>}
      </div>
      <div className="columns">
        <Distribution
          of="student"
          grades={overview.distribution}
          maxPoints={assignment.maxPoints}
        />
        {drafts > 0 && <DraftDistribution />}
        <ItemCounts questions={questions} />
      </div>
    </div>
  );
}
