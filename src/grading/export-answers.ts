// The export's columns for each question. The summaries come first, where programs expect them.
import type { Cell } from "../files/spreadsheet.js";
import { oneLine } from "../markup/plain-text.js";
import { adjustmentOf, convert } from "../questions/conversion.js";
import type { Question } from "../questions/lookup.js";
import { rubricOf } from "../questions/rubric.js";
import { tidy } from "../questions/scale.js";
import type { Needs } from "../runtime/runtime.js";
import { type StoredMark, type StoredPrediction, suggestedScore } from "./suggestions.js";

const SUMMARY_HEADINGS = ["Answer", "Score", "Given by", "Comment"];

interface ExportedAnswer {
  questionId: string;
  text: string;
  mark: StoredMark | null;
  prediction: StoredPrediction | null;
}

/** By the id of each person or key that has marked here. Where the LMS shares no names, its id stands in. */
export async function markerNames(app: Needs<"db">, assignmentId: string) {
  const markers = await app.db.mark.groupBy({
    by: "markedBy",
    where: { answer: { question: { assignmentId } } },
  });
  const where = { id: { in: markers.map(({ markedBy }) => markedBy) } };
  const people = await app.db.person.findMany({ where });
  const keys = await app.db.apiKey.findMany({ where });
  return new Map([
    ...people.map(({ id, name, externalId }) => [id, name ?? externalId] as const),
    ...keys.map(({ id, name }) => [id, name] as const),
  ]);
}

/** A criterion's cell holds its score, and a point's holds what it added or took away. */
function itemsIn({ current }: Question) {
  const { criteria, points } = rubricOf(current);
  return [
    ...criteria.map(({ id, name }) => ({ id, name, worth: 1 })),
    ...points.map(({ id, text, worth }) => ({ id, name: text, worth })),
  ];
}

export function answerColumns(questions: Question[], markers: Map<string, string>) {
  const each = questions.map((question, index) => {
    const items = itemsIn(question);
    const [number, prefix] = questions.length > 1 ? [` ${index + 1}`, `${index + 1}.`] : ["", ""];
    const detail = [
      `Marker${number}`,
      ...items.map(({ name }, place) => `Item ${prefix}${place + 1}: ${oneLine(name)}`),
      ...(items.length > 0 ? [`Adjustment${number}`] : []),
    ];
    return { question, items, summary: SUMMARY_HEADINGS.map((name) => name + number), detail };
  });

  function cellsOf(answers: ExportedAnswer[], isSettled: boolean) {
    return joined<Cell>(
      each.map(({ question: { id, current }, items }) => {
        const answer = answers.find(({ questionId }) => questionId === id);
        const { text = null, mark = null, prediction = null } = answer ?? {};
        const given = mark ?? (isSettled && prediction ? suggestedScore(prediction) : null);
        const score = given && convert(given, current);
        const verdicts = items.map((item) => {
          const verdict = score?.itemScores?.[item.id];
          return verdict === undefined ? null : verdict && tidy(verdict * item.worth);
        });
        const adjustment = score?.itemScores ? adjustmentOf(score, current) : null;
        const giver = score && (mark ? "person" : "model");
        return {
          summary: [text, score?.score ?? null, giver, mark?.comment ?? null],
          detail: [
            (mark && markers.get(mark.markedBy)) ?? null,
            ...verdicts,
            ...(items.length > 0 ? [adjustment] : []),
          ],
        };
      }),
    );
  }
  return { headings: joined(each), cellsOf };
}

function joined<Value>(parts: { summary: Value[]; detail: Value[] }[]) {
  return {
    summary: parts.flatMap(({ summary }) => summary),
    detail: parts.flatMap(({ detail }) => detail),
  };
}
