import { useSuspenseQuery } from "@tanstack/react-query";
import { queryOf } from "../api/queries.js";
import { SessionNotice } from "../frame/session-notice.js";
import { CourseworkDocument } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { ActivityTable } from "./activity-table.js";
import { CanvasConsent } from "./canvas-consent.js";
import { NewUpload } from "./new-upload.js";
import { useOpening } from "./opening.js";

/** The consent is given in another window, which cannot tell this one. */
const CONSENT_POLL_MS = 2000;

export default function CourseworkPage({ mayManage }: { mayManage: boolean }) {
  const { coursework } = useSuspenseQuery({
    ...queryOf(CourseworkDocument, {}),
    refetchInterval: ({ state: { data } }) =>
      data?.coursework.consentUrl && !data.coursework.hasConsent ? CONSENT_POLL_MS : false,
    refetchIntervalInBackground: true,
  }).data;
  const { activities, note, problem, consentUrl, hasConsent, uploads } = coursework;
  const opening = useOpening();
  const isListed = !problem && (consentUrl === null || hasConsent);

  return (
    <div className="stack loose">
      <header className="stack tight">
        <h1>Work in this course</h1>
        <p className="muted measure">
          Students hand in as they always do. You mark here, and the marks and feedback go back to
          the activity’s own screens.
        </p>
      </header>
      <SessionNotice />
      <section className="stack">
        <h2>Assignments and quizzes</h2>
        {problem && (
          <Notice tone="caution">
            <strong>{problem.message}</strong>
            <p>{problem.remedy}</p>
          </Notice>
        )}
        {isListed && <ActivityTable activities={activities} mayManage={mayManage} />}
        {note && <p className="muted">{note}</p>}
        {consentUrl && <CanvasConsent url={consentUrl} isGiven={hasConsent} />}
      </section>
      {(mayManage || uploads.length > 0) && (
        <section className="stack ruled">
          <h2>Uploaded work</h2>
          {uploads.length > 0 && (
            <ul className="stack tight">
              {uploads.map(({ id, title }) => (
                <li key={id}>
                  <Button disabled={opening.isPending} onClick={() => opening.mutate(id)}>
                    Open <bdi>{title}</bdi>
                  </Button>
                </li>
              ))}
            </ul>
          )}
          <ErrorNotice error={opening.error} />
          {mayManage && <NewUpload />}
        </section>
      )}
    </div>
  );
}
