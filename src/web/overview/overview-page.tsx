import "./overview.css";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
import { StudentPreview, type WhosePage } from "../posting/student-preview.js";
import { SubmissionPage } from "../submission/submission-page.js";
import { Boundary } from "../ui/boundary.js";
import { Button } from "../ui/button.js";
import { ClassList, type ShowView } from "./class-list.js";
import { ClassSummary } from "./class-summary.js";

interface Props {
  submissionId: string | null;
  onStartMarking: () => void;
}

export function OverviewPage({ submissionId, onStartMarking }: Props) {
  const [openId, setOpenId] = useState(submissionId);
  const [previewed, setPreviewed] = useState<WhosePage | null>(null);
  const showView = useRef<ShowView>(null);

  function goBack() {
    flushSync(() => setOpenId(null));
    document.getElementById(`open-${openId ?? ""}`)?.focus();
  }

  function endPreview(whose: WhosePage) {
    flushSync(() => setPreviewed(null));
    if ("studentId" in whose) document.getElementById(`preview-${whose.studentId}`)?.focus();
  }

  return (
    <>
      {previewed && (
        <div className="stack">
          <div>
            <Button variant="quiet" onClick={() => endPreview(previewed)}>
              <span aria-hidden>← </span>
              {openId ? "The submission" : "All students"}
            </Button>
          </div>
          <Boundary>
            <StudentPreview whose={previewed} />
          </Boundary>
        </div>
      )}
      {openId && !previewed && (
        <div className="stack">
          <div className="row spread">
            <Button variant="quiet" onClick={goBack}>
              <span aria-hidden>← </span>All submissions
            </Button>
            <Button variant="quiet" onClick={() => setPreviewed({ submissionId: openId })}>
              Preview the student’s page
            </Button>
          </div>
          <Boundary>
            <SubmissionPage id={openId} />
          </Boundary>
        </div>
      )}
      {/* Only hidden, so that its search, filter and page are still there on the way back. */}
      <div hidden={openId !== null || previewed !== null}>
        <div className="stack loose">
          <ClassSummary
            onStartMarking={onStartMarking}
            onOpen={setOpenId}
            onShow={(view) => showView.current?.(view)}
          />
          <ClassList
            ref={showView}
            onOpen={setOpenId}
            onPreview={(studentId) => setPreviewed({ studentId })}
          />
        </div>
      </div>
    </>
  );
}
