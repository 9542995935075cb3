import "./administration.css";
import { useSuspenseQuery } from "@tanstack/react-query";
import { queryOf } from "../api/queries.js";
import { OversightDocument } from "../generated/graphql.js";
import { countOf, formatNumber, formatTime } from "../text/format.js";
import { Boundary } from "../ui/boundary.js";
import { Notice } from "../ui/notice.js";
import { CourseTable } from "./course-table.js";
import { InService } from "./in-service.js";
import { POLL } from "./polling.js";

/** In a launch it is a tab, and covers that one course. With an auditor's key it stands alone. */
export default function AdministrationPage({ inLaunch = false }: { inLaunch?: boolean }) {
  const { data, error, dataUpdatedAt } = useSuspenseQuery({
    ...queryOf(OversightDocument, {}),
    ...POLL,
  });
  const { oversight, viewer } = data;
  const { name, courses, waitingConcerns, failingDeliveries, failingWebhooks } = oversight;
  const figures = {
    "Courses in use": courses.totalCount,
    "Waiting concerns": waitingConcerns,
    "Failing deliveries": failingDeliveries.reduce((sum, { count }) => sum + count, 0),
    "Failing webhooks": failingWebhooks,
  };

  return (
    <div className="stack roomy">
      {inLaunch ? (
        <p className="muted">
          This covers one course. For all of them, ask whoever runs Comarker for a link from{" "}
          <code>comarker platform page</code>.
        </p>
      ) : (
        <h1 dir="auto">Comarker in {name}</h1>
      )}
      {error && (
        <Notice tone="bad">
          These figures are from {formatTime(new Date(dataUpdatedAt).toISOString())}, and are no
          longer being updated. {error.message}
        </Notice>
      )}
      <dl className="class-figures">
        {Object.entries(figures).map(([label, value]) => (
          <div key={label}>
            <dt className="muted">{label}</dt>
            <dd className="figure">{formatNumber(value)}</dd>
          </div>
        ))}
      </dl>
      {waitingConcerns > 0 && (
        <Notice tone="caution">
          <strong>
            The writer may be at risk in {countOf(waitingConcerns, "answer")} that no instructor has
            acknowledged.
          </strong>
          <p>Only a course’s teachers can read them. The table shows which courses to contact.</p>
        </Notice>
      )}
      {failingDeliveries.map(({ cause, count, message, remedy }) => (
        <Notice key={cause} tone="caution">
          <strong>
            {message} ({formatNumber(count)} failing)
          </strong>
          <p>{remedy}</p>
        </Notice>
      ))}
      <Boundary>
        <CourseTable />
      </Boundary>
      <InService {...oversight} policy={viewer.policy} />
    </div>
  );
}
