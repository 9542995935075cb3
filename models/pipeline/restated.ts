/** Members compare words. So they are shown each right value as the key writes it: "1500 m" for "1.5 km". */
import type { Estimator, ExplainedEstimate } from "../blend/estimator.js";
import type { FittedMember, Member } from "../members/member.js";
import type { Range } from "../prediction.js";
import type { Batch } from "../readings/batch.js";
import type { SubmittedText } from "../readings/read.js";
import type { Restatement, ValueKey } from "../values/value-key.js";

export function restate<Entry extends SubmittedText>(entry: Entry, values: ValueKey): Entry {
  const text = values
    .restatements(entry.text)
    .reduceRight(
      (rest, { start, end, as }) => rest.slice(0, start) + as + rest.slice(end),
      entry.text,
    );
  return { ...entry, text };
}

/** A range of the restated text, in the student's. A part of a restated value stands for all of it. */
function asWritten<Item extends Range>(item: Item, restatements: readonly Restatement[]): Item {
  const place = (at: number, edge: keyof Range) => {
    let shift = 0;
    for (const each of restatements) {
      const inside = at - shift - each.start - (edge === "end" ? 1 : 0);
      if (inside < 0) break;
      if (inside < each.as.length) return each[edge];
      shift += each.as.length - (each.end - each.start);
    }
    return at - shift;
  };
  return { ...item, start: place(item.start, "start"), end: place(item.end, "end") };
}

const restatedBatches = new WeakMap<Batch, Batch>();

export function restated(batch: Batch, values: ValueKey | null): Batch {
  if (!values) return batch;
  if (!restatedBatches.has(batch)) {
    restatedBatches.set(batch, batch.beside(batch.entries.map((each) => restate(each, values))));
  }
  return restatedBatches.get(batch)!;
}

export function restating(
  member: Member,
  fitted: FittedMember,
  values: ValueKey | null,
): FittedMember {
  if (!values || member.readsAsSubmitted) return fitted;
  const changesIn = (batch: Batch, index: number) => values.restatements(batch.texts[index]!);
  const explaining =
    <Explained extends ExplainedEstimate | null>(explain: (batch: Batch) => Promise<Explained[]>) =>
    async (batch: Batch) =>
      (await explain(restated(batch, values))).map((each, index) => {
        const changes = changesIn(batch, index);
        const back = <Item extends Range>(items: Item[]) =>
          items.map((item) => asWritten(item, changes));
        return each && { ...each, spans: back(each.spans), attention: back(each.attention) };
      });
  const { explain, verdicts, criterionResiduals, pointCorrections } = fitted;
  return {
    ...fitted,
    save: () => fitted.save(),
    predict: (batch) => fitted.predict(restated(batch, values)),
    explain: explain && explaining(explain.bind(fitted)),
    verdicts:
      verdicts &&
      (async (batch) =>
        (await verdicts(restated(batch, values))).map((byItem, index) => {
          const changes = changesIn(batch, index);
          return new Map(
            [...byItem].map(([id, { evidence, ...verdict }]) => [
              id,
              { ...verdict, evidence: evidence && asWritten(evidence, changes) },
            ]),
          );
        })),
    pointCorrections:
      pointCorrections &&
      new Map(
        Array.from(pointCorrections, ([id, each]) => [
          id,
          { predict: (batch) => each.predict(restated(batch, values)) },
        ]),
      ),
    criterionResiduals: criterionResiduals?.map((each): Estimator => ({
      predict: (batch) => each.predict(restated(batch, values)),
      explain: explaining((batch) => each.explain(batch)),
    })),
  };
}
