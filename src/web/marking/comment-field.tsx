import { useQuery } from "@tanstack/react-query";
import { queryOf, useChange } from "../api/queries.js";
import {
  DeleteSavedCommentDocument,
  SaveCommentDocument,
  SavedCommentsDocument,
} from "../generated/graphql.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { TextArea } from "../ui/fields.js";
import { ErrorNotice } from "../ui/notice.js";
import { focusSave } from "./focus-save.js";

interface Props {
  questionId: string;
  value: string;
  /** What markers said about the answers most like this one. */
  suggested: readonly string[];
  onChange: (comment: string) => void;
}

const FRESH_MS = 30_000;

export function CommentField({ questionId, value, suggested, onChange }: Props) {
  const { data } = useQuery({
    ...queryOf(SavedCommentsDocument, { questionId }),
    staleTime: FRESH_MS,
  });
  const save = useChange(SaveCommentDocument, () => announce("The comment is kept for reuse."));
  const forget = useChange(DeleteSavedCommentDocument, () => announce("The comment is forgotten."));

  const saved = new Map(data?.question?.savedComments.map(({ id, text }) => [text, id]));
  const offered = [...new Set([...suggested, ...saved.keys()])];
  const text = value.trim();

  return (
    <div className="stack tight">
      <TextArea
        label="Comment"
        name="comment"
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      {text !== "" && !saved.has(text) && (
        <div className="small">
          <Button
            variant="quiet"
            disabled={save.isPending}
            onClick={(event) => {
              save.mutate({ questionId, text });
              focusSave(event);
            }}
          >
            Keep for reuse
          </Button>
        </div>
      )}
      <ErrorNotice error={save.error ?? forget.error} />
      {offered.length > 0 && (
        <ul className="offered-comments small" aria-label="Reuse an earlier remark">
          {offered.map((comment) => {
            const id = saved.get(comment);
            return (
              <li key={comment}>
                <Button
                  variant="quiet"
                  onClick={(event) => {
                    onChange(text ? `${text} ${comment}` : comment);
                    focusSave(event);
                  }}
                >
                  <span className="excerpt">{comment}</span>
                </Button>
                {id && (
                  <Button
                    variant="quiet"
                    aria-label={`Forget “${comment}”`}
                    onClick={(event) => {
                      forget.mutate({ id });
                      focusSave(event);
                    }}
                  >
                    Forget
                  </Button>
                )}
              </li>
            );
          })}
        </ul>
      )}
    </div>
  );
}
