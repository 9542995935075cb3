import { useState } from "react";
import { useChange } from "../api/queries.js";
import { DeleteTextSetAsideDocument } from "../generated/graphql.js";
import { AnswerText } from "../text/answer-text.js";
import { formatTime } from "../text/format.js";
import { Button } from "../ui/button.js";
import { Disclosure } from "../ui/disclosure.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { draftOf } from "./drafts.js";
import type { WorkProps } from "./terms.js";

/** What lost a clash, what a file replaced, and what was written for a question that has gone. */
export function OtherTexts({ assignment, work, editing }: WorkProps & { editing: boolean }) {
  const remove = useChange(DeleteTextSetAsideDocument);
  const [doomed, setDoomed] = useState<string>();
  const { questions } = assignment;
  const texts = work.textsSetAside
    .map((each) => ({ ...each, place: questions.findIndex(({ id }) => id === each.questionId) }))
    .filter(({ place, questionId, text }) => place < 0 || text !== draftOf(questionId)?.state.text);
  if (texts.length === 0) return null;

  const describe = (place: number) =>
    place < 0 ? "For a removed question" : questions.length > 1 && `For question ${place + 1}`;
  return (
    <section className="stack ruled" aria-label="Other texts that you wrote">
      <h2>Other texts that you wrote</h2>
      {texts.some(({ place }) => place < 0) && (
        <Notice tone="caution">
          Your instructor removed a question that you had begun to answer. What you wrote is here.
        </Notice>
      )}
      <ErrorNotice error={remove.error} />
      {texts.map(({ id, questionId, place, text, savedAt }) => (
        <Disclosure
          key={id}
          summary={[describe(place), `Set aside ${formatTime(savedAt)}`]
            .filter(Boolean)
            .join(" · ")}
        >
          <AnswerText>{text}</AnswerText>
          <div className="row">
            {editing && place >= 0 && (
              <Button onClick={() => draftOf(questionId)?.replace({ text, upload: null })}>
                Put it in the box
              </Button>
            )}
            <Button
              variant="quiet"
              onClick={() => (doomed === id ? remove.mutate({ id }) : setDoomed(id))}
            >
              {doomed === id ? "Yes, delete it for good" : "Delete"}
            </Button>
          </div>
        </Disclosure>
      ))}
    </section>
  );
}
