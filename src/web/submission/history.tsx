import type { SubmissionDetailFragment as Submission } from "../generated/graphql.js";
import { formatNumber, formatScore, formatTime } from "../text/format.js";
import { Table } from "../ui/table.js";
import { describeDelivery } from "./delivery-state.js";

/** When, unless it has not happened; and what. */
type Happening = [at: string | null, what: string];

const ABSENCES = { ZERO: "Given a zero for no work", EXCUSED: "Excused" };

const quoting = (text: string | null) => (text ? `: “${text}”` : "");

function markHistory({ answers }: Submission): Happening[] {
  return answers.flatMap(({ marks }, index) =>
    marks.flatMap(
      ({ score, comment, markedBy, createdAt, undoneAt, amendedAt, amendedBy }): Happening[] => {
        const mark = formatNumber(score) + (answers.length > 1 ? ` for answer ${index + 1}` : "");
        return [
          amendedAt
            ? [
                amendedAt,
                `${amendedBy?.name ?? "A marker"} judged a newer item, which made it ${mark}`,
              ]
            : [createdAt, `${markedBy?.name ?? "A marker"} gave ${mark}${quoting(comment)}`],
          [undoneAt, `The mark of ${mark} was undone`],
        ];
      },
    ),
  );
}

function gradeHistory({ grades }: Submission): Happening[] {
  return grades.flatMap(
    ({ points, maxPoints, parts, releasedBy, releasedAt, withdrawnAt }): Happening[] => {
      const grade = formatScore(points, maxPoints);
      const sources = new Set(
        parts.map(({ givenBy, prediction }) =>
          givenBy === "PERSON"
            ? "a person’s mark"
            : `model version ${prediction?.model?.number ?? "unknown"}`,
        ),
      );
      const by = releasedBy ? `by ${releasedBy.name ?? "a marker"}` : "automatically";
      const from = sources.size > 0 ? `, from ${[...sources].join(" and ")}` : "";
      return [
        [releasedAt, `${grade} was released ${by}${from}`],
        [withdrawnAt, `${grade} was withdrawn`],
      ];
    },
  );
}

export function History({ submission }: { submission: Submission }) {
  const happenings: Happening[] = [
    [submission.submittedAt, submission.absence ? ABSENCES[submission.absence] : "Submitted"],
    ...markHistory(submission),
    ...gradeHistory(submission),
    ...submission.appeals.flatMap(({ createdAt, reason, resolvedAt, reply }): Happening[] => [
      [createdAt, `The student appealed${quoting(reason)}`],
      [resolvedAt, `The appeal was closed${quoting(reply)}`],
    ]),
    ...submission.deliveries
      .filter(({ kind }) => kind !== "SUBMITTED")
      .map((delivery): Happening => [
        delivery.deliveredAt ?? delivery.createdAt,
        `Delivery: ${describeDelivery(delivery).name.toLowerCase()}`,
      ]),
  ];
  const rows = happenings
    .flatMap(([at, what]) => (at ? { at, what } : []))
    .sort((a, b) => a.at.localeCompare(b.at));

  return (
    <section className="stack tight ruled">
      <h2>History</h2>
      <Table label="History" headings={["When", "What happened"]}>
        {rows.map(({ at, what }, index) => (
          <tr key={index}>
            <td className="small muted">{formatTime(at)}</td>
            <td>{what}</td>
          </tr>
        ))}
      </Table>
    </section>
  );
}
