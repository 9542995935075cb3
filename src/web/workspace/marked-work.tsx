import { startTransition, useDeferredValue, useState } from "react";
import { useData } from "../api/queries.js";
import { Flags } from "../explanation/flags.js";
import { MarkedWorkDocument } from "../generated/graphql.js";
import { valuesOf } from "../mark-editor/mark-values.js";
import { pointsOf } from "../mark-editor/rubric-parts.js";
import { readTyped } from "../mark-editor/typed-marks.js";
import type { QuestionProps } from "../staff/one-question.js";
import { useStudentName } from "../staff/staff-context.js";
import { InlineAnswer } from "../text/answer-text.js";
import { countOf, formatScore } from "../text/format.js";
import { Badge } from "../ui/badge.js";
import { Button } from "../ui/button.js";
import { Table } from "../ui/table.js";
import { filterOf, MarkedFilters, NO_CHOICES, sortOf } from "./marked-filters.js";
import { Stepper } from "./stepper.js";
import { VerdictChips } from "./verdict-chips.js";

interface Props extends QuestionProps {
  /** Starts with the answers that have no verdict on this item. */
  unjudged?: string;
  onPropose: (pointId: string) => void;
}

const PAGE = 25;
const EXCERPT = 300;

export function MarkedWork({ question, unjudged, onPropose }: Props) {
  const [choices, setChoices] = useState({ ...NO_CHOICES, item: unjudged ? `${unjudged} ` : "" });
  const asked = useDeferredValue(choices);
  const [page, setPage] = useState({ of: asked, skip: 0 });
  const skip = page.of === asked ? page.skip : 0;
  const [open, setOpen] = useState<number>();
  const nameOf = useStudentName();
  const filter = filterOf(asked);
  const { ids, nodes, markers } = useData(
    MarkedWorkDocument,
    { questionId: question.id, filter, sort: sortOf(asked), first: PAGE, skip },
    { gcTime: 0 },
  ).settledAnswers;
  const point = pointsOf(question).find(({ id }) => id === filter.itemId);
  const turnTo = (next: number) => startTransition(() => setPage({ of: asked, skip: next }));

  if (open !== undefined)
    return (
      <Stepper question={question} ids={ids} start={open} onClose={() => setOpen(undefined)} />
    );
  return (
    <div className="marked-work fills stack tight">
      <MarkedFilters {...{ question, markers, choices }} onChange={setChoices} />
      <div className="row small">
        <p role="status">{countOf(ids.length, "answer")}</p>
        {ids.length > 0 && (
          <Button variant="quiet" onClick={() => setOpen(0)}>
            Step through them
          </Button>
        )}
        {point && (
          <Button variant="quiet" onClick={() => onPropose(point.id)}>
            Ask the model who else has this item
          </Button>
        )}
      </div>
      {nodes.length > 0 && (
        <Table label="Marked answers" headings={["Student", "Score", "Items", "Marker", "Answer"]}>
          {nodes.map(({ id, text, mark, prediction, submission }) => (
            <tr key={id} className="small">
              <th scope="row">
                <Button variant="quiet" onClick={() => setOpen(ids.indexOf(id))}>
                  <bdi>{nameOf(submission.student)}</bdi>
                </Button>
              </th>
              <td className="nowrap">
                {formatScore((mark ?? prediction)?.score ?? 0, question.scale.max)}
              </td>
              <td>
                {mark && <VerdictChips question={question} values={valuesOf(question, mark)} />}
              </td>
              <td dir="auto">{mark ? (mark.markedBy?.name ?? "A marker") : "The model"}</td>
              <td>
                <span className="excerpt">
                  <InlineAnswer lang={question.language}>{text.slice(0, EXCERPT)}</InlineAnswer>
                </span>
                <Flags flags={prediction?.flags ?? []} />
                {readTyped(id, question) && (
                  <Badge tone="bad">Has changes that are not saved</Badge>
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
      {ids.length > PAGE && (
        <div className="row">
          <Button disabled={skip === 0} onClick={() => turnTo(skip - PAGE)}>
            Previous
          </Button>
          <Button disabled={skip + PAGE >= ids.length} onClick={() => turnTo(skip + PAGE)}>
            Next
          </Button>
        </div>
      )}
    </div>
  );
}
