import { useChange } from "../api/queries.js";
import {
  ChooseMarkDocument,
  type DifferenceFragment,
  type MarkChoice,
} from "../generated/graphql.js";
import { useStaff, useStudentName } from "../staff/staff-context.js";
import { AnswerText } from "../text/answer-text.js";
import { formatNumber, formatScore } from "../text/format.js";
import { InlineProse, Prose } from "../text/prose.js";
import { announce } from "../ui/announcer.js";
import { Badge } from "../ui/badge.js";
import { Button } from "../ui/button.js";
import { Disclosure } from "../ui/disclosure.js";
import { ErrorNotice } from "../ui/notice.js";
import { Table } from "../ui/table.js";

/** An answer whose two marks differ, and the choice between them. */
export function Difference({ difference }: { difference: DifferenceFragment }) {
  const { answer, first, second, items, maxScore, state } = difference;
  const { questions } = useStaff().assignment;
  const name = useStudentName()(answer.submission.student);
  const place = questions.findIndex(({ id }) => id === answer.questionId);
  const choose = useChange(ChooseMarkDocument, () => announce("It is settled."));
  const isSettled = state === "SETTLED";
  const title = questions.length > 1 ? `${name}, question ${place + 1}` : name;
  const sides = [first, second];
  const button = (keep: MarkChoice, label: string) => (
    <Button
      disabled={isSettled || choose.isPending}
      onClick={() => choose.mutate({ answer: { id: answer.id, revision: answer.revision }, keep })}
    >
      {label}
    </Button>
  );

  return (
    <Disclosure
      summary={
        <span>
          <bdi>{title}</bdi>: {formatNumber(first.score)} and {formatScore(second.score, maxScore)}{" "}
          {isSettled ? <Badge tone="good">Settled</Badge> : <Badge tone="caution">Differs</Badge>}
        </span>
      }
    >
      <div className="measure">
        <AnswerText lang={questions[place]?.language}>{answer.text}</AnswerText>
      </div>
      <Table
        label={`The two marks for ${title}`}
        headings={[
          "Item",
          `First: ${first.markedBy?.name ?? "a marker"}`,
          `Second: ${second.markedBy?.name ?? "a marker"}`,
        ]}
      >
        {items.map((item) => (
          <tr key={item.id}>
            <th scope="row">
              <InlineProse>{item.name}</InlineProse>
            </th>
            {[item.first, item.second].map((verdict, side) => (
              <td key={side}>{item.isPoint ? (verdict ? "Yes" : "No") : formatNumber(verdict)}</td>
            ))}
          </tr>
        ))}
        <tr>
          <th scope="row">Score</th>
          {sides.map(({ score }, side) => (
            <td key={side}>
              <strong>{formatScore(score, maxScore)}</strong>
            </td>
          ))}
        </tr>
        {sides.some(({ comment }) => comment) && (
          <tr>
            <th scope="row">Comment</th>
            {sides.map(({ comment }, side) => (
              <td key={side}>{comment && <Prose>{comment}</Prose>}</td>
            ))}
          </tr>
        )}
      </Table>
      <div className="row">
        {button("FIRST", "Keep the first")}
        {button("SECOND", "Take the second")}
        <p className="small muted">
          {answer.mark && `${formatScore(answer.mark.score, maxScore)} stands now. `}
          {isSettled
            ? "To change it, open the submission under Overview."
            : "Taking the second makes it your mark, with its comments. For another, open the submission under Overview."}
        </p>
      </div>
      <ErrorNotice error={choose.error} />
    </Disclosure>
  );
}
