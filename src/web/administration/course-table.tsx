import { useState, startTransition } from "react";
import { useData } from "../api/queries.js";
import { CoursesInUseDocument } from "../generated/graphql.js";
import { formatNumber, formatTime } from "../text/format.js";
import { Badge } from "../ui/badge.js";
import { Checkbox } from "../ui/fields.js";
import { Pager, usePaging } from "../ui/pager.js";
import { Table } from "../ui/table.js";
import { POLL } from "./polling.js";

const HEADINGS = [
  "Course",
  "Concerns",
  "Failing deliveries",
  "Assignments",
  "Submissions",
  "Grades",
  "By a model",
  "Latest work",
];

function Trouble({ count }: { count: number }) {
  return count > 0 ? <Badge tone="bad">{formatNumber(count)}</Badge> : "0";
}

export function CourseTable() {
  const [needingAttention, setNeedingAttention] = useState(false);
  const paging = usePaging(String(needingAttention));
  const variables = { ...paging.page, needingAttention };
  const { courses } = useData(CoursesInUseDocument, variables, POLL).oversight;

  return (
    <section className="stack ruled">
      <div className="row spread">
        <h2>Courses in use</h2>
        <Checkbox
          label="Only with concerns or failing deliveries"
          onChange={({ target: { checked } }) =>
            startTransition(() => setNeedingAttention(checked))
          }
        />
      </div>
      {courses.totalCount === 0 ? (
        <p className="muted">
          {needingAttention ? "No course has any." : "No course has an assignment yet."}
        </p>
      ) : (
        <Table label="Courses in use" headings={HEADINGS}>
          {courses.nodes.map((course) => (
            <tr key={course.id}>
              <th scope="row" dir="auto" className="course-title">
                {course.title}
              </th>
              <td>
                <Trouble count={course.waitingConcerns} />
              </td>
              <td>
                <Trouble count={course.failingDeliveries} />
              </td>
              <td>{formatNumber(course.assignments)}</td>
              <td>{formatNumber(course.submissions)}</td>
              <td>{formatNumber(course.grades)}</td>
              <td>{formatNumber(course.gradesByModel)}</td>
              <td className="small muted nowrap">
                {course.lastSubmittedAt ? formatTime(course.lastSubmittedAt) : "None"}
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Pager paging={paging} of={courses} />
    </section>
  );
}
