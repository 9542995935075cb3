import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { request } from "../api/request.js";
import { SuggestKeyPointsDocument } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { TextField } from "../ui/fields.js";
import { takeFocus } from "../ui/focus.js";
import { ErrorNotice } from "../ui/notice.js";
import { RowList } from "./row-list.js";

interface Props {
  reference: string;
  language: string;
  onConfirm: (points: string[]) => void;
}

const rowOf = (text: string, place: number) => ({
  id: `${String(performance.now())} ${place}`,
  text,
});

/** Key points from the reference answer. They are no part of the form until they are confirmed. */
export function SuggestedPoints({ reference, language, onConfirm }: Props) {
  const [rows, setRows] = useState<ReturnType<typeof rowOf>[]>();
  const { mutate, error, isPending } = useMutation({
    mutationFn: () => request(SuggestKeyPointsDocument, { reference, language }),
    onSuccess: ({ suggestKeyPoints }) => setRows(suggestKeyPoints.map(rowOf)),
  });
  if (!rows) {
    return (
      <div className="stack tight">
        <div>
          <Button disabled={isPending} onClick={() => mutate()}>
            Suggest key points from the reference answer
          </Button>
        </div>
        <ErrorNotice error={error} />
      </div>
    );
  }

  const points = rows.map(({ text }) => text).filter((text) => text.trim() !== "");
  return (
    <section
      className="panel stack"
      aria-label="Suggested key points"
      tabIndex={-1}
      ref={takeFocus}
    >
      <RowList
        title="Suggested key points"
        noun="suggestion"
        hint="Reword each so that it makes one claim and can be read alone. None is saved unless you choose to use them."
        rows={rows}
        onAdd={() => setRows([...rows, rowOf("", rows.length)])}
        onRemove={(index) => setRows(rows.toSpliced(index, 1))}
      >
        {(index) => (
          <TextField
            label={`Suggestion ${index + 1}`}
            labelHidden
            lang={language}
            value={rows[index]?.text}
            onChange={({ target }) =>
              setRows(
                rows.map((row, place) => (place === index ? { ...row, text: target.value } : row)),
              )
            }
          />
        )}
      </RowList>
      <div className="row">
        <Button variant="primary" disabled={points.length === 0} onClick={() => onConfirm(points)}>
          Use these key points
        </Button>
        <Button variant="quiet" onClick={() => setRows(undefined)}>
          Discard
        </Button>
      </div>
    </section>
  );
}
