import "../student/student.css";
import { useDeferredValue, useState } from "react";
import { found } from "../api/api-error.js";
import { useData } from "../api/queries.js";
import { useIsCoursework } from "../coursework/opening.js";
import { StudentPreviewDocument } from "../generated/graphql.js";
import { useStaff, useStudentName } from "../staff/staff-context.js";
import { Attempt } from "../student/attempt.js";
import { EarlierAttempts } from "../student/earlier-attempts.js";
import { IsPreview } from "../student/is-preview.js";
import { QuestionText } from "../student/question-text.js";
import { Terms } from "../student/terms.js";
import { WorkNotices } from "../student/work-notices.js";
import { Button } from "../ui/button.js";
import { Choices } from "../ui/choices.js";
import { takeFocus } from "../ui/focus.js";
import { Notice } from "../ui/notice.js";

export type WhosePage = { studentId: string } | { submissionId: string };

const MOMENTS = [
  { value: true, label: "Once nothing is held back" },
  { value: false, label: "As it is now" },
];

/** The student's own components, fed by the student's own query. Nothing in it can be sent. */
export function StudentPreview({ whose }: { whose: WhosePage }) {
  const assignmentId = useStaff().assignment.id;
  const isCoursework = useIsCoursework();
  const nameOf = useStudentName();
  const [posted, setPosted] = useState(true);
  const { previewAsStudent: assignment } = useData(
    StudentPreviewDocument,
    { assignmentId, ...whose, posted: useDeferredValue(posted) },
    { gcTime: 0 },
  );
  const work = found(assignment.myWork);
  const { questions } = assignment;
  const latest = work.submissions.at(-1);

  return (
    <div className="stack roomy">
      <div className="row spread bottom">
        <h2 tabIndex={-1} ref={takeFocus}>
          The page of <bdi>{nameOf(work.student)}</bdi>
        </h2>
        <Choices legend="Show the page" options={MOMENTS} value={posted} onChange={setPosted} />
      </div>
      {isCoursework && (
        <Notice>
          This student has no page in Comarker. They read the grade and its feedback in the LMS’s
          own layout.
        </Notice>
      )}
      <IsPreview value>
        <section className="ruled" aria-label="The student’s page">
          <div className="stack roomy narrow">
            <Terms assignment={assignment} work={work} />
            <WorkNotices work={work} />
            {latest ? (
              <Attempt assignment={assignment} attempt={latest} focused={false}>
                {!work.closed && work.attemptsLeft !== 0 && <Button disabled>Try again</Button>}
              </Attempt>
            ) : (
              questions.map((question) => (
                <QuestionText key={question.id} question={question} among={questions} />
              ))
            )}
            <EarlierAttempts assignment={assignment} attempts={work.submissions.slice(0, -1)} />
          </div>
        </section>
      </IsPreview>
    </div>
  );
}
