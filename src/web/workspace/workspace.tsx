import "./workspace.css";
import { useState } from "react";
import { FullScreen } from "../frame/full-screen.js";
import { KeyHints } from "../mark-editor/key-hints.js";
import { WORK_IN_HAND } from "../mark-editor/marking-keys.js";
import { OneByOne } from "../marking/one-by-one.js";
import { RubricEditor } from "../setup/rubric-editor.js";
import { OneQuestion, type QuestionProps } from "../staff/one-question.js";
import { useStaff } from "../staff/staff-context.js";
import { Boundary } from "../ui/boundary.js";
import { Button } from "../ui/button.js";
import { Popover } from "../ui/popover.js";
import { ManyAtOnce } from "./many-at-once.js";
import { MarkedWork } from "./marked-work.js";
import { Proposals } from "./proposals.js";
import { UnjudgedItems } from "./unjudged-items.js";

type View =
  { name: (typeof CHOICES)[number]; unjudged?: string } | { name: "Proposals"; pointId: string };

const CHOICES = ["One by one", "Many at once", "Marked"] as const;

let visits = 0;
const nextVisit = () => ++visits;

function QuestionWorkspace({ question, next }: QuestionProps) {
  const { may } = useStaff();
  // A view that is opened again must not be given the list that was cached for its last visit.
  const [{ view, visit }, setPlace] = useState<{ view: View; visit: number }>({
    view: { name: "One by one" },
    visit: 0,
  });
  const setView = (wanted: View) => setPlace({ view: wanted, visit: nextVisit() });
  const [statusPlace, setStatusPlace] = useState<HTMLElement | null>(null);
  const goOn = () => setView({ name: "One by one" });
  const propose = (pointId: string) => setView({ name: "Proposals", pointId });

  return (
    <div className="stack tight">
      <div className="row workspace-bar small">
        <div role="group" aria-label="Way of marking" className="views">
          {CHOICES.map((name) => (
            <Button key={name} aria-pressed={view.name === name} onClick={() => setView({ name })}>
              {name}
            </Button>
          ))}
        </div>
        {view.name !== "Proposals" && (
          <UnjudgedItems
            question={question}
            onPoint={propose}
            onCriterion={(unjudged) => setView({ name: "Marked", unjudged })}
          />
        )}
        <div className="marking-status" ref={setStatusPlace} />
        <div className="row workspace-tools">
          {may("AUTHOR") && (
            <Popover
              trigger={<Button variant="quiet">Edit the rubric</Button>}
              title="Rubric"
              returnsTo={WORK_IN_HAND}
              wide
            >
              {(close) => <RubricEditor question={question} onSaved={close} />}
            </Popover>
          )}
          <KeyHints />
          <FullScreen />
        </div>
      </div>
      <Boundary key={view.name === "One by one" ? view.name : visit}>
        {view.name === "One by one" && <OneByOne {...{ question, next, statusPlace }} />}
        {view.name === "Many at once" && (
          <ManyAtOnce question={question} visit={visit} onDone={goOn} />
        )}
        {view.name === "Marked" && (
          <MarkedWork question={question} unjudged={view.unjudged} onPropose={propose} />
        )}
        {view.name === "Proposals" && (
          <Proposals question={question} visit={visit} pointId={view.pointId} onDone={goOn} />
        )}
      </Boundary>
    </div>
  );
}

/** It fills the LMS's frame, so that the answer, the items and Save are in view together. */
export function Workspace() {
  return (
    <div className="workspace">
      <OneQuestion page={QuestionWorkspace} />
    </div>
  );
}
