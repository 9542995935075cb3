import { useMutation } from "@tanstack/react-query";
import { use } from "react";
import { reloadQueries } from "../api/queries.js";
import { BRIEF_PATIENCE_MS, request } from "../api/request.js";
import {
  AnswerAddedQuestionDocument,
  type AskedQuestionFragment,
  type AttemptFragment,
} from "../generated/graphql.js";
import { formatScore } from "../text/format.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { AnswerEditor } from "./answer-editor.js";
import { useIsUploading } from "./document-upload.js";
import type { Draft } from "./draft.js";
import { draftOf, handIn } from "./drafts.js";
import { IsPreview } from "./is-preview.js";

interface Props {
  question: AskedQuestionFragment;
  attempt: AttemptFragment;
}

function InvitationNotice({ attempt }: Pick<Props, "attempt">) {
  return (
    <Notice tone="caution">
      This question was added after attempt {attempt.attempt}, and your instructor invites you to
      answer it. That uses no attempt. Until you do, it earns no points.
    </Notice>
  );
}

function Invitation({ question, attempt, draft }: Props & { draft: Draft }) {
  const isUploading = useIsUploading();
  const answer = useMutation({
    mutationFn() {
      const answer = { ...draft.input, questionVersion: question.version };
      const input = { submissionId: attempt.id, answer };
      return handIn([draft], () => request(AnswerAddedQuestionDocument, input, BRIEF_PATIENCE_MS));
    },
    onSettled: reloadQueries,
  });

  return (
    <>
      <InvitationNotice attempt={attempt} />
      <AnswerEditor
        label={`Your answer to the added question, for attempt ${attempt.attempt}`}
        question={question}
        draft={draft}
        submitting={answer.isPending}
        autoFocus={false}
      />
      <ErrorNotice error={answer.error} />
      <div>
        <Button
          variant="primary"
          disabled={answer.isPending || isUploading || draft.state.rival !== null}
          onClick={() => answer.mutate()}
        >
          Submit this answer
        </Button>
      </div>
    </>
  );
}

/** A question that an attempt has no answer to, because it was added later. */
export function AddedQuestion(props: Props) {
  const { question, attempt } = props;
  const isPreview = use(IsPreview);
  if (isPreview && question.earlierWork === "INVITED")
    return <InvitationNotice attempt={attempt} />;
  const draft = draftOf(question.id);
  if (draft && question.earlierWork === "INVITED") return <Invitation {...props} draft={draft} />;
  const part = attempt.grade?.unanswered.find(({ questionId }) => questionId === question.id);
  return (
    <Notice>
      This question was added after you submitted, so you are excused from it.
      {part &&
        ` It counts as ${formatScore(part.points, part.maxPoints)}, the share that you earned on the rest.`}
    </Notice>
  );
}
