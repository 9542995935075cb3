import { lazy } from "react";
import { useData } from "./api/queries.js";
import { readFrameState } from "./frame/frame-state.js";
import { useKeptWarning } from "./frame/kept.js";
import { identify } from "./frame/session.js";
import { ViewerDocument } from "./generated/graphql.js";
import { StudentPage } from "./student/student-page.js";
import { Announcer } from "./ui/announcer.js";
import { Boundary } from "./ui/boundary.js";

// Students, who are most of the visitors, download none of these.
const NewAssignment = lazy(() => import("./setup/new-assignment.js"));
const InstructorPage = lazy(() => import("./instructor/instructor-page.js"));
const CourseworkPage = lazy(() => import("./coursework/coursework-page.js"));
const AdministrationPage = lazy(() => import("./administration/administration-page.js"));

function PageForViewer() {
  const { viewer } = useData(ViewerDocument, {});
  const { person, course, role, linkId, permissions, deepLinking, assignment, submissionId } =
    viewer;
  // What the pages below have kept is under this person's id, so it cannot wait for an effect.
  if (person) identify(person.id, [person.id, course?.id, role, linkId].join(" "));

  if (!person && permissions.includes("OVERSEE")) return <AdministrationPage />;
  if (assignment && !deepLinking) {
    return permissions.includes("READ_KEY") ? (
      <InstructorPage
        key={assignment.id}
        assignmentId={assignment.id}
        permissions={permissions}
        submissionId={submissionId}
      />
    ) : (
      <StudentPage assignmentId={assignment.id} maySubmit={permissions.includes("SUBMIT")} />
    );
  }
  if (viewer.opensCoursework) {
    return permissions.includes("MARK") ? (
      <CourseworkPage mayManage={permissions.includes("MANAGE")} />
    ) : (
      <div className="stack narrow">
        <h1>For those who mark</h1>
        <p>This link is for the course’s teachers. Hand in your work in each activity, as usual.</p>
      </div>
    );
  }
  if (permissions.includes("AUTHOR")) return <NewAssignment deepLinking={deepLinking} />;
  return (
    <div className="stack narrow">
      <h1>Not ready yet</h1>
      <p>The instructor has not set up this activity. Come back later, or let them know.</p>
    </div>
  );
}

function OutsideCourse() {
  return (
    <div className="stack narrow">
      <h1>Comarker</h1>
      <p>To answer or to mark, open the activity from your course.</p>
      <p className="muted">
        To write a program that uses Comarker, start with its <a href="graphiql.html">API</a>.
      </p>
    </div>
  );
}

export function App() {
  useKeptWarning();
  return (
    <main className="page">
      <Boundary>{readFrameState().session ? <PageForViewer /> : <OutsideCourse />}</Boundary>
      <Announcer />
    </main>
  );
}
