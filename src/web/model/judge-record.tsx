import type {
  JudgeOnMarksFragment,
  JudgeUseFragment,
  ServingModelFragment,
} from "../generated/graphql.js";
import { InlineAnswer } from "../text/answer-text.js";
import { countOf, formatNumber, formatPercent } from "../text/format.js";
import { Disclosure } from "../ui/disclosure.js";
import { ConfusionMatrix } from "./confusion-matrix.js";

interface Props {
  model: ServingModelFragment;
  record: JudgeOnMarksFragment;
  usage: JudgeUseFragment | undefined;
}

const used = (count: number, noun: string, most: number | null) =>
  most === null ? countOf(count, noun) : `${formatNumber(count)} of its ${countOf(most, noun)}`;

export function JudgeRecord({ model, record, usage }: Props) {
  const { summary, count, confusion, differences } = record;
  const weight = model.members.find(({ name }) => name === "judge")?.weight ?? 0;
  return (
    <div className="columns ruled">
      <section className="stack">
        <h2>The judge</h2>
        <p className="prose">{summary}</p>
        <p>
          It is a language model that reads each answer.{" "}
          {count > 0 &&
            `From your marks, it has ${formatPercent(weight)} of the say in each score.`}
        </p>
        {differences.length > 0 && (
          <Disclosure summary="Answers on which it is furthest from you">
            <dl className="pairs">
              {differences.map(({ example, human, estimate }) => (
                <div key={example.id}>
                  <dt dir="auto">
                    <InlineAnswer>{example.text}</InlineAnswer>
                  </dt>
                  <dd>
                    You {formatNumber(human)}, judge {estimate.toFixed(1)}
                  </dd>
                </div>
              ))}
            </dl>
            <p className="small muted">
              If it misses something that matters to you, say so in the marking guidance, under
              Settings.
            </p>
          </Disclosure>
        )}
        {usage && (
          <p className="small muted">
            This month the course has used {used(usage.calls, "call", usage.mostCalls)} and{" "}
            {used(usage.tokens, "token", usage.mostTokens)}.
          </p>
        )}
      </section>
      {confusion && <ConfusionMatrix {...confusion} of="judge" />}
    </div>
  );
}
