import { useQuery } from "@tanstack/react-query";
import { oneLine } from "../../markup/plain-text.js";
import { queryOf, useChange } from "../api/queries.js";
import {
  DeleteSavedCommentDocument,
  SaveCommentDocument,
  SavedCommentsDocument,
} from "../generated/graphql.js";
import { InlineProse } from "../text/prose.js";
import { RichField } from "../text/rich-field.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { ErrorNotice } from "../ui/notice.js";
import { focusSave } from "./focus-save.js";

interface Props {
  questionId: string;
  label: string;
  name: string;
  value: string;
  /** Whether the bank is offered here. It follows the box that had the focus last. */
  hasBank: boolean;
  onFocus: () => void;
  /** What markers said about the answers most like this one. */
  suggested: readonly string[];
  onChange: (comment: string) => void;
}

const FRESH_MS = 30_000;

export function CommentField(props: Props) {
  const { questionId, label, name, value, hasBank, suggested, onFocus, onChange } = props;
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
      <RichField
        compact
        label={label}
        name={name}
        onFocus={onFocus}
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      {hasBank && text !== "" && !saved.has(text) && (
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
      {hasBank && offered.length > 0 && (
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
                  <span className="excerpt">
                    <InlineProse>{comment}</InlineProse>
                  </span>
                </Button>
                {id && (
                  <Button
                    variant="quiet"
                    aria-label={`Forget “${oneLine(comment)}”`}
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
