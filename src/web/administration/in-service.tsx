import type { OversightQuery } from "../generated/graphql.js";
import { countOf, formatNumber, formatPercent } from "../text/format.js";

function Pairs({ of }: { of: Record<string, string> }) {
  return (
    <dl className="pairs wrapping">
      {Object.entries(of).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

type Props = OversightQuery["oversight"] & OversightQuery["viewer"];

export function InService({ models, sharedModels, policy }: Props) {
  const { requiresPerson, leastConfidence, judgeAllowed } = policy;
  const { encoder, reader, judge, judgeHost } = sharedModels;
  const members = models.members.map(({ name, questions }) => [
    name,
    countOf(questions, "question"),
  ]);

  return (
    <div className="columns ruled">
      <section className="stack tight">
        <h2>Models in service</h2>
        <Pairs
          of={{
            "Questions with a model": formatNumber(models.questions),
            "Measured against marks": formatNumber(models.measured),
            "Paused, since agreement fell": formatNumber(models.paused),
            "Sentence encoder": encoder ?? "Off",
            Reader: reader ?? "Off",
            Judge: judge ? `${judge}, ${judgeHost ? `at ${judgeHost}` : "on the server"}` : "None",
            ...((judge !== null || models.judged > 0) && {
              "Questions that ask the judge": formatNumber(models.judged),
            }),
          }}
        />
      </section>
      {members.length > 0 && (
        <section className="stack tight">
          <h2>What they blend</h2>
          <Pairs of={Object.fromEntries(members) as Record<string, string>} />
        </section>
      )}
      <section className="stack tight">
        <h2>Policy</h2>
        <Pairs
          of={{
            "A person marks every answer": requiresPerson ? "Required" : "Up to instructors",
            "Least confidence": leastConfidence > 0 ? formatPercent(leastConfidence) : "None",
            "Use of a judge": judgeAllowed ? "Allowed" : "Not allowed",
          }}
        />
        <p className="small muted">
          Instructors cannot loosen it. Whoever runs Comarker sets it with{" "}
          <code>comarker platform policy</code>.
        </p>
      </section>
    </div>
  );
}
