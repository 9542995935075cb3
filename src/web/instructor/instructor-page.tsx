import AdministrationPage from "../administration/administration-page.js";
import { found } from "../api/api-error.js";
import { useData } from "../api/queries.js";
import { WorkSource } from "../coursework/work-source.js";
import { ExamplesPage } from "../examples/examples-page.js";
import { useFrameState } from "../frame/frame-state.js";
import { SessionNotice } from "../frame/session-notice.js";
import { useSessionEnded } from "../frame/session.js";
import {
  ClassGroupsDocument,
  InstructorPageDocument,
  ViewerDocument,
  type Permission,
} from "../generated/graphql.js";
import { FailedMarks } from "../marking/mark-outcomes.js";
import { MarkSavingContext, useMarkSaving } from "../marking/mark-saving.js";
import { ModelPage } from "../model/model-page.js";
import { OverviewPage } from "../overview/overview-page.js";
import { DeleteAssignment } from "../setup/delete-assignment.js";
import { SettingsPage } from "../setup/settings-page.js";
import { OneQuestion } from "../staff/one-question.js";
import { StaffContext } from "../staff/staff-context.js";
import { TeamPage } from "../team/team-page.js";
import { Badge } from "../ui/badge.js";
import { Checkbox } from "../ui/fields.js";
import { Notice } from "../ui/notice.js";
import { Tabs } from "../ui/tabs.js";
import { Workspace } from "../workspace/workspace.js";

interface Props {
  assignmentId: string;
  permissions: Permission[];
  /** Set when the launch came from one student's cell of the gradebook. */
  submissionId: string | null;
}

const POLL_MS = 30_000;

export default function InstructorPage({ assignmentId, permissions, submissionId }: Props) {
  const data = useData(InstructorPageDocument, { id: assignmentId }, { refetchInterval: POLL_MS });
  const assignment = found(data.assignment);
  // An instructor may change this person's role or limits while the page is open.
  useData(ViewerDocument, {}, { refetchInterval: POLL_MS });
  const { viewer, assignment: linked } = useData(
    ClassGroupsDocument,
    { id: assignmentId, readsWork: permissions.includes("READ_WORK") },
    { refetchInterval: POLL_MS },
  );
  const [tab, setTab] = useFrameState("tab");
  const [hidesNames = false, setNamesHidden] = useFrameState("namesHidden");
  const saving = useMarkSaving();
  const isSignedOut = useSessionEnded();
  const may = (permission: Permission) =>
    permission === "AUTHOR" ? assignment.editable : permissions.includes(permission);
  const { anonymousMarking } = assignment;
  const namesHidden = hidesNames || anonymousMarking;
  const groups = anonymousMarking && !may("MANAGE") ? [] : (linked?.course?.groups ?? []);
  const problem = assignment.gradebookProblem;

  const panels = {
    ...(may("READ_WORK") && {
      Overview: (
        <OverviewPage submissionId={submissionId} onStartMarking={() => setTab("Marking")} />
      ),
    }),
    ...(may("MARK") && { Marking: <Workspace />, Team: <TeamPage /> }),
    ...(may("AUTHOR") && { Examples: <OneQuestion page={ExamplesPage} /> }),
    Model: <OneQuestion page={ModelPage} />,
    ...(may("AUTHOR") && {
      Settings: (
        <div className="stack roomy">
          <SettingsPage assignment={assignment} />
          <DeleteAssignment id={assignment.id} />
        </div>
      ),
    }),
    ...(may("OVERSEE") && { Administration: <AdministrationPage inLaunch /> }),
  };

  return (
    <StaffContext value={{ ...viewer, assignment, may, namesHidden, groups }}>
      <MarkSavingContext value={saving}>
        <SessionNotice interrupts />
        <div className="stack" inert={isSignedOut}>
          <header className="row spread staff-header">
            <h1 dir="auto">{assignment.title}</h1>
            <div className="row">
              {viewer.limited && <Badge>Your sections only</Badge>}
              {may("READ_WORK") && anonymousMarking && <Badge>Anonymous marking</Badge>}
              {may("READ_WORK") && !anonymousMarking && (
                <Checkbox
                  label="Hide names"
                  checked={namesHidden}
                  onChange={({ target }) => setNamesHidden(target.checked)}
                />
              )}
            </div>
          </header>
          <WorkSource isAside={tab === "Marking"} />
          {!may("READ_WORK") && (
            <Notice>
              {assignment.editable
                ? "You can set up this assignment. To see or mark students' work, enrol as a teacher."
                : "To change this assignment, or to see or mark students' work, enrol as a teacher."}{" "}
              In Moodle, also switch on the tool’s “IMS LTI Names and Role Provisioning”, which
              shows that you are enrolled.
            </Notice>
          )}
          {problem && (
            <Notice tone="bad">
              <strong>{problem.message}</strong>
              <p>{problem.remedy}</p>
            </Notice>
          )}
          <FailedMarks />
          <Tabs
            label="Assignment"
            panels={panels}
            kept="Settings"
            selected={tab}
            onSelect={setTab}
          />
        </div>
      </MarkSavingContext>
    </StaffContext>
  );
}
