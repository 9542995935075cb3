import { standingGrade, StandingNotice } from "../standing/standing.js";
import { Notice } from "../ui/notice.js";
import type { WorkProps } from "./terms.js";

/** What stands above a student's work: a zero or an excusal, and a deadline that has passed. */
export function WorkNotices({ work: { absence, closed } }: Pick<WorkProps, "work">) {
  const isExcused = absence?.state === "EXCUSED";
  return (
    <>
      {absence && <StandingNotice of={absence} />}
      {absence && (
        <div className="panel row spread">
          <div>
            <h2>{isExcused ? "Excused" : "Nothing handed in"}</h2>
            <p>
              {isExcused
                ? "Your instructor has excused you from this assignment."
                : "Your instructor gave a zero, because no work has come from you."}
            </p>
            {!closed && (
              <p className="small muted">If you submit work, it is graded in place of this.</p>
            )}
          </div>
          {standingGrade(absence) && (
            <section aria-label="Grade" className="figure">
              {standingGrade(absence)}
            </section>
          )}
        </div>
      )}
      {closed && !isExcused && (
        <Notice tone="caution">
          The deadline has passed. To submit now, ask your instructor for an extension.
        </Notice>
      )}
    </>
  );
}
