import { useState } from "react";
import { reloadQueries } from "../api/queries.js";
import { Button } from "../ui/button.js";
import { SavingFailure } from "./answer-editor.js";
import { AnswerForm } from "./answer-form.js";
import { Attempt } from "./attempt.js";
import { differFrom, useDrafts } from "./drafts.js";
import { EarlierAttempts } from "./earlier-attempts.js";
import { OtherTexts } from "./other-texts.js";
import type { WorkProps } from "./terms.js";
import { WorkNotices } from "./work-notices.js";

/** The editor, or the latest attempt; and below either, the attempts before it. */
export function OwnWork({ assignment, work }: WorkProps) {
  const { submissions, closed, attemptsLeft } = work;
  const latest = submissions.at(-1);
  const maySubmit = !closed && attemptsLeft !== 0;
  const drafts = useDrafts({ assignment, work });
  // A draft for a question that an attempt is invited to answer belongs to it, and begins no other.
  const own = drafts.filter(
    ({ questionId }, index) =>
      assignment.questions[index]?.earlierWork !== "INVITED" ||
      latest?.answers.some((answer) => answer.questionId === questionId),
  );
  const hasDraft = differFrom(latest, own);
  // Only the student closes the editor: an attempt that arrives from another tab must not.
  const [editing, setEditing] = useState(!latest || (maySubmit && hasDraft));
  const [cameFromEditor, setCameFromEditor] = useState(false);
  const failing = own.find(({ state }) => state.unsaved && state.error);

  function closeEditor() {
    setEditing(false);
    setCameFromEditor(true);
  }

  function openEditor() {
    setEditing(true);
    void reloadQueries();
  }

  return (
    <>
      <WorkNotices work={work} />
      {editing || !latest ? (
        <AnswerForm assignment={assignment} work={work} drafts={drafts} onClose={closeEditor} />
      ) : (
        <>
          {failing && <SavingFailure state={failing.state} />}
          <Attempt assignment={assignment} attempt={latest} focused={cameFromEditor}>
            {(maySubmit || hasDraft) && (
              <Button onClick={openEditor}>
                {hasDraft ? "Open your unsubmitted draft" : "Try again"}
              </Button>
            )}
          </Attempt>
        </>
      )}
      <OtherTexts assignment={assignment} work={work} editing={editing} />
      <EarlierAttempts
        assignment={assignment}
        attempts={editing ? submissions : submissions.slice(0, -1)}
      />
    </>
  );
}
