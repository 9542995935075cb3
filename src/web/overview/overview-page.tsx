import "./overview.css";
import { useRef, useState } from "react";
import { flushSync } from "react-dom";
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
  const showView = useRef<ShowView>(null);

  function goBack() {
    flushSync(() => setOpenId(null));
    document.getElementById(`open-${openId ?? ""}`)?.focus();
  }

  return (
    <>
      {openId && (
        <div className="stack">
          <div>
            <Button variant="quiet" onClick={goBack}>
              <span aria-hidden>← </span>All submissions
            </Button>
          </div>
          <Boundary>
            <SubmissionPage id={openId} />
          </Boundary>
        </div>
      )}
      {/* Only hidden, so that its search, filter and page are still there on the way back. */}
      <div hidden={openId !== null}>
        <div className="stack loose">
          <ClassSummary
            onStartMarking={onStartMarking}
            onOpen={setOpenId}
            onShow={(view) => showView.current?.(view)}
          />
          <ClassList ref={showView} onOpen={setOpenId} />
        </div>
      </div>
    </>
  );
}
