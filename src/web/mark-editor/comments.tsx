import { useState } from "react";
import { oneLine } from "../../markup/plain-text.js";
import { Button } from "../ui/button.js";
import { without } from "./annotating.js";
import { CommentField } from "./comment-field.js";
import type { Editing } from "./editing.js";
import { FeedbackDraft } from "./feedback-draft.js";
import { focusSave } from "./focus-save.js";
import type { Annotation } from "./mark-values.js";
import { pointsOf } from "./rubric-parts.js";

const LONGEST_SUBJECT = 60;

function subjectOf({ question, answer }: Editing, { itemId, passage }: Annotation): string {
  const item =
    question.criteria.find(({ id }) => id === itemId)?.name ??
    pointsOf(question).find(({ id }) => id === itemId)?.text;
  const words = passage ? answer.text.slice(passage.start, passage.end) : item && oneLine(item);
  if (!words) return "the answer";
  const letters = Array.from(words);
  return `“${letters.slice(0, LONGEST_SUBJECT).join("")}${letters.length > LONGEST_SUBJECT ? "…" : ""}”`;
}

/** The comments on items and passages, and the one on the whole answer. */
export function Comments({ editing }: { editing: Editing }) {
  const { question, answer, blind, values, change } = editing;
  const { annotations, comment } = values;
  const [focused, setFocused] = useState<number>();
  const active = annotations[focused ?? -1]?.kind === "COMMENT" ? focused : undefined;
  const bank = { questionId: question.id, suggested: answer.suggestedComments };
  const setComment = (next: string) => change({ ...values, comment: next });

  return (
    <>
      {annotations.map(
        (each, place) =>
          each.kind === "COMMENT" && (
            <div key={place} className="remark">
              <CommentField
                {...bank}
                label={`On ${subjectOf(editing, each)}`}
                name={`remark ${place}`}
                value={each.text ?? ""}
                hasBank={active === place}
                onFocus={() => setFocused(place)}
                onChange={(text) =>
                  change({ ...values, annotations: annotations.with(place, { ...each, text }) })
                }
              />
              <Button
                variant="quiet"
                aria-label={`Remove the comment on ${subjectOf(editing, each)}`}
                onClick={(event) => {
                  focusSave(event);
                  change(without(values, (other) => other === each));
                }}
              >
                Remove
              </Button>
            </div>
          ),
      )}
      <CommentField
        {...bank}
        label="Comment"
        name="comment"
        value={comment}
        hasBank={active === undefined}
        onFocus={() => setFocused(undefined)}
        onChange={setComment}
      />
      {!blind && (
        <FeedbackDraft
          draft={answer.prediction?.feedbackDraft}
          comment={comment}
          onChange={setComment}
        />
      )}
    </>
  );
}
