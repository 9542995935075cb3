import { found } from "../api/api-error.js";
import { useData } from "../api/queries.js";
import { SubmissionPageDocument } from "../generated/graphql.js";
import { SavedAnswer } from "../marking/saved-answer.js";
import { PostingButton } from "../posting/posting-form.js";
import { POLL_MS } from "../staff/polling.js";
import { useStaff, useStudentName } from "../staff/staff-context.js";
import { standingGrade, StandingNotice } from "../standing/standing.js";
import { formatTime } from "../text/format.js";
import { InlineProse } from "../text/prose.js";
import { Badge } from "../ui/badge.js";
import { takeFocus } from "../ui/focus.js";
import { AppealReply } from "./appeal-reply.js";
import { DeliveryActions } from "./delivery-actions.js";
import { DeliveryStatus } from "./delivery-status.js";
import { History } from "./history.js";
import { IdentifyWriter } from "./identify-writer.js";
import { describeState } from "./submission-state.js";
import { Withdrawal } from "./withdrawal.js";

export function SubmissionPage({ id }: { id: string }) {
  const { assignment, may } = useStaff();
  const nameOf = useStudentName();
  const submission = found(
    useData(SubmissionPageDocument, { id }, { refetchInterval: POLL_MS }).submission,
  );
  const { student, attempt, submittedAt, late, grade, answers, absence, draft } = submission;
  const atRisk = assignment.anonymousMarking && answers.find(({ concern }) => concern);
  const delivery = submission.deliveries.at(-1);

  return (
    <div className="stack roomy">
      <div className="stack tight">
        <StandingNotice of={submission} />
        <div className="row spread">
          <div>
            <h2 tabIndex={-1} ref={takeFocus} dir="auto">
              {nameOf(student)}
            </h2>
            <p className="small muted">
              {absence
                ? "Nothing handed in. To change this, show the students who have not submitted."
                : `Attempt ${attempt}, submitted ${formatTime(submittedAt)}`}{" "}
              {late && <Badge tone="caution">Late</Badge>}
            </p>
          </div>
          <section aria-label="Grade" aria-live="polite" className={grade ? "figure" : "muted"}>
            {standingGrade(submission) ?? describeState(submission)}
          </section>
        </div>
        {delivery && <DeliveryStatus delivery={delivery} />}
        {delivery && may("MANAGE") && <DeliveryActions delivery={delivery} />}
        {may("MANAGE") && (draft || grade) && (
          <div>
            <PostingButton label={draft ? "Post" : "Unpost"} posts={draft} submissionIds={[id]} />
          </div>
        )}
        {may("MANAGE") && atRisk && <IdentifyWriter answerId={atRisk.id} />}
      </div>
      {submission.appeals.map((appeal) => (
        <AppealReply key={appeal.id} appeal={appeal} />
      ))}
      {(absence ? [] : assignment.questions).map((question, index) => {
        const answer = answers.find(({ questionId }) => questionId === question.id);
        const title =
          assignment.questions.length > 1 ? `Answer to question ${index + 1}` : "Answer";
        return answer ? (
          <div key={answer.id} className="ruled">
            <SavedAnswer
              title={title}
              question={question}
              answer={answer}
              heading={
                <p className="eyebrow excerpt">
                  <InlineProse lang={question.language}>
                    {answer.replacedQuestion ?? question.text}
                  </InlineProse>
                </p>
              }
            />
          </div>
        ) : (
          <p key={question.id} className="muted">
            Question {index + 1} was added after this attempt. The student is{" "}
            {question.earlierWork === "INVITED"
              ? "invited to answer it, and earns nothing on it until then."
              : "excused from it."}
          </p>
        );
      })}
      <History submission={submission} />
      {may("MANAGE") && !absence && <Withdrawal submission={submission} />}
    </div>
  );
}
