import "./team.css";
import { found } from "../api/api-error.js";
import { useData } from "../api/queries.js";
import { TeamDocument } from "../generated/graphql.js";
import { POLL_MS } from "../staff/polling.js";
import { useStaff } from "../staff/staff-context.js";
import { Boundary } from "../ui/boundary.js";
import { GroupList } from "./group-list.js";
import { MarkerTable } from "./marker-table.js";
import { NameAhead } from "./name-ahead.js";
import { SecondMarking } from "./second-marking.js";

export function TeamPage() {
  const { assignment, may, lms } = useStaff();
  const manages = may("MANAGE");
  const data = useData(TeamDocument, { id: assignment.id, manages }, { refetchInterval: POLL_MS });
  const { markers, course } = found(data.assignment);

  return (
    <div className="stack loose">
      <section className="stack markers">
        <h2>{manages ? "Markers" : "Your marking"}</h2>
        {manages && (
          <p className="muted measure">
            Each marker’s queue offers their share. Work that is allocated to nobody goes to
            instructors, and to assistants who have no share. Roles and limits hold for the whole
            course.
          </p>
        )}
        <MarkerTable markers={markers} course={course} ownId={data.viewer.person?.id} />
        {manages && course && lms === "moodle" && <NameAhead courseId={course.id} />}
      </section>
      {manages && (
        <>
          <Boundary>
            <SecondMarking />
          </Boundary>
          <Boundary>
            <GroupList />
          </Boundary>
        </>
      )}
    </div>
  );
}
