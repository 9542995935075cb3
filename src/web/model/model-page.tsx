import "./model.css";
import { found } from "../api/api-error.js";
import { useData } from "../api/queries.js";
import { request } from "../api/request.js";
import { SampleBox } from "../explanation/sample-box.js";
import { ModelPageDocument, ScoreTextDocument } from "../generated/graphql.js";
import { JudgeProgress } from "../judge/judge-progress.js";
import { PausedRelease } from "../marking/paused-release.js";
import type { QuestionProps } from "../staff/one-question.js";
import { useStaff } from "../staff/staff-context.js";
import { Boundary } from "../ui/boundary.js";
import { EmptyState } from "../ui/empty-state.js";
import { Agreement } from "./agreement.js";
import { ConfusionMatrix } from "./confusion-matrix.js";
import { JudgeRecord } from "./judge-record.js";
import { LostPin } from "./lost-pin.js";
import { Stalled } from "./stalled.js";
import { Training } from "./training.js";
import { Versions } from "./versions.js";

const POLL_MS = 10_000;

export function ModelPage({ question }: QuestionProps) {
  const { assignment } = useStaff();
  const questionId = question.id;
  const data = useData(ModelPageDocument, { questionId }, { refetchInterval: POLL_MS });
  const { servingModel, modelPinned, blindChecks, latestTrainingRun, progress, releasePausedAt } =
    found(data.question);
  const judge = data.question?.judge;

  async function score(text: string) {
    const { scoreText } = await request(ScoreTextDocument, {
      assignmentId: assignment.id,
      questionId,
      text,
    });
    return {
      suggestion: scoreText,
      kind: question.kind,
      top: question.scale.max,
      language: question.language,
    };
  }

  return (
    <div className="stack loose">
      {releasePausedAt && <PausedRelease questionId={questionId} />}
      <LostPin question={question} />
      <Stalled code={data.question?.stalledBy} />
      <JudgeProgress questionId={questionId} />
      {servingModel ? (
        <div className="columns">
          <Agreement model={servingModel} blindChecks={blindChecks} />
          {servingModel.evaluation && <ConfusionMatrix {...servingModel.evaluation.confusion} />}
        </div>
      ) : (
        <EmptyState title="No model yet">
          Comarker makes one by itself from the first answer that arrives, and improves it with each
          mark that you give.
        </EmptyState>
      )}
      {servingModel?.judge && (
        <JudgeRecord model={servingModel} record={servingModel.judge} usage={judge?.usage} />
      )}
      <Training
        questionId={questionId}
        run={latestTrainingRun}
        examples={progress.examples}
        pinned={modelPinned}
      />
      <Boundary>
        <Versions questionId={questionId} servingId={servingModel?.id} pinned={modelPinned} />
      </Boundary>
      <section className="stack ruled">
        <h2>Try an answer</h2>
        <div className="measure">
          <SampleBox score={score} />
        </div>
      </section>
    </div>
  );
}
