import type { ModelPageQuery, ServingModelFragment } from "../generated/graphql.js";
import { countOf, formatNumber, formatPercent } from "../text/format.js";
import { Disclosure } from "../ui/disclosure.js";
import { Notice } from "../ui/notice.js";
import { describeMember } from "./member-names.js";

interface Props {
  model: ServingModelFragment;
  blindChecks: NonNullable<ModelPageQuery["question"]>["blindChecks"];
}

function figuresOf({ evaluation, members }: ServingModelFragment): [name: string, value: string][] {
  const blend = members.map(({ name, weight }): [string, string] => [
    `Weight of ${describeMember(name)}`,
    formatNumber(weight),
  ]);
  if (!evaluation) return blend;

  const { exactAgreement, adjacentAgreement, qwk, qwkInterval, withoutReview } = evaluation;
  const share = (value: number | null = null) =>
    value === null ? "Undefined" : formatPercent(value);
  const range = qwkInterval
    ? ` (${qwkInterval.low.toFixed(2)} to ${qwkInterval.high.toFixed(2)})`
    : "";
  return [
    ["The same score as you", share(exactAgreement.value)],
    ["Within one step of you", share(adjacentAgreement.value)],
    ["Answers that need no review", share(withoutReview?.share)],
    qwk.value === null
      ? [`Quadratic weighted kappa: ${qwk.reason ?? ""}`, "Undefined"]
      : ["Quadratic weighted kappa", qwk.value.toFixed(2) + range],
    ...blend,
  ];
}

export function Agreement({ model, blindChecks: { count, agreed, interval } }: Props) {
  return (
    <section className="stack">
      <h2>How often it agrees with you</h2>
      <p className="prose">{model.agreementSummary}</p>
      {count > 0 && (
        <p>
          On random checks of answers that it was sure of, it agreed with you on {agreed} of {count}
          . The true rate is probably between {formatPercent(interval.low)} and{" "}
          {formatPercent(interval.high)}.
        </p>
      )}
      {model.warnings.map((warning) => (
        <Notice key={warning} tone="caution">
          {warning}
        </Notice>
      ))}
      <Disclosure
        summary={`Version ${model.number}, from ${countOf(model.markCount, "mark")}, in figures`}
      >
        <dl className="pairs">
          {figuresOf(model).map(([name, value]) => (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ))}
        </dl>
      </Disclosure>
    </section>
  );
}
