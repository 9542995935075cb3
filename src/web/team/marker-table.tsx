import type { MarkerRowFragment, StaffRowFragment, TeamQuery } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { countOf, formatNumber, formatPercent, formatScore } from "../text/format.js";
import { Badge } from "../ui/badge.js";
import { Button } from "../ui/button.js";
import { Popover } from "../ui/popover.js";
import { Table } from "../ui/table.js";
import { AllocationForm } from "./allocation-form.js";
import { RoleForm } from "./role-form.js";
import { staffName } from "./staff-name.js";

interface Props {
  markers: MarkerRowFragment[];
  course: NonNullable<TeamQuery["assignment"]>["course"];
  ownId: string | undefined;
}

type Groups = { id: string; label: string }[];

const HEADINGS = ["Marker", "Share", "Progress", "Average", "Beside a second marker"];
const list = new Intl.ListFormat("en");

function labelsOf(ids: string[], groups: Groups): string {
  return list.format(groups.filter(({ id }) => ids.includes(id)).map(({ label }) => label));
}

function Role({ member, groups }: { member: StaffRowFragment; groups: Groups }) {
  const { isAssistant, limitedTo, limitedByLmsTo, cannotEditCourse, awaitsLaunch } = member;
  const bySections = limitedByLmsTo && (labelsOf(limitedByLmsTo, groups) || "no section");
  const notes = [
    isAssistant ? "Assistant." : "Instructor.",
    awaitsLaunch && "Has not opened Comarker as a teacher yet.",
    limitedTo.length > 0 && `Sees only ${labelsOf(limitedTo, groups)}.`,
    bySections && `The LMS limits them to ${bySections}.`,
    bySections && !isAssistant && "Here that holds only for an assistant.",
  ];
  return (
    <p className="small muted">
      {notes.filter(Boolean).join(" ")}{" "}
      {cannotEditCourse && !isAssistant && <Badge tone="caution">Non-editing teacher</Badge>}
    </p>
  );
}

function describeLeniency({ leniency, compared }: MarkerRowFragment): string {
  if (leniency === null) return "Not compared";
  const gap = formatPercent(Math.abs(leniency));
  const how =
    gap === formatPercent(0)
      ? "Level"
      : `${gap} of the top score ${leniency > 0 ? "higher" : "lower"}`;
  return `${how}, on ${countOf(compared, "answer")}`;
}

export function MarkerTable({ markers, course, ownId }: Props) {
  const { questions } = useStaff().assignment;
  const groups = course?.groups ?? [];
  const numberOf = (questionId: string) => questions.findIndex(({ id }) => id === questionId) + 1;

  function describeShare({ allocation }: MarkerRowFragment): string {
    if (!allocation) return "None of their own";
    const numbers = allocation.questionIds
      .map(numberOf)
      .filter(Boolean)
      .sort((a, b) => a - b);
    const asked =
      numbers.length > 0
        ? `Question${numbers.length > 1 ? "s" : ""} ${list.format(numbers.map(String))}`
        : allocation.questionIds.length > 0 && "A question that was removed";
    return (
      [asked, labelsOf(allocation.groupIds, groups)].filter(Boolean).join(", in ") || "Other groups"
    );
  }

  return (
    <Table label="Markers" headings={HEADINGS}>
      {markers.map((row) => {
        const { markerId, marked, left, averages, secondMarks } = row;
        const member = course?.staff?.find(({ person }) => person.id === markerId);
        const name = member ? staffName(member.person) : (row.marker?.name ?? "A marker");
        return (
          <tr key={markerId}>
            <th scope="row">
              <bdi>{name}</bdi>
              {member && <Role member={member} groups={groups} />}
              {course && member && markerId !== ownId && (
                <Popover
                  title={`Role of ${name}`}
                  trigger={<Button variant="quiet">Change role</Button>}
                >
                  {(close) => <RoleForm courseId={course.id} member={member} onDone={close} />}
                </Popover>
              )}
            </th>
            <td>
              <p>{describeShare(row)}</p>
              {member && (
                <Popover
                  title={`Share of ${name}`}
                  trigger={<Button variant="quiet">Allocate</Button>}
                >
                  {(close) => <AllocationForm marker={row} onDone={close} />}
                </Popover>
              )}
            </td>
            <td>
              {formatNumber(marked)} marked{left !== null && `, ${formatNumber(left)} left`}
              {secondMarks > 0 && (
                <p className="small muted">{countOf(secondMarks, "second mark")}</p>
              )}
            </td>
            <td>
              {averages.map(({ questionId, marked, score, maxScore }) => (
                <p key={questionId}>
                  <span className="nowrap">{formatScore(score, maxScore)}</span>{" "}
                  {questions.length > 1 && (
                    <span className="small muted">
                      on question {numberOf(questionId)}, from {formatNumber(marked)}
                    </span>
                  )}
                </p>
              ))}
            </td>
            <td className={row.leniency === null ? "muted" : undefined}>{describeLeniency(row)}</td>
          </tr>
        );
      })}
    </Table>
  );
}
