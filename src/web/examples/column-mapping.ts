import type {
  ColumnsInput,
  StaffQuestionFragment,
  TableTopFragment,
} from "../generated/graphql.js";

/** Positions among the file's headings. One that is missing has not been chosen. */
export interface Mapping {
  text?: number;
  score?: number;
  criteria: (number | undefined)[];
}

export function suggestedMapping(
  table: TableTopFragment,
  question: StaffQuestionFragment,
): Mapping {
  const [suggestion] = table.suggestions;
  const headings = table.headings.map((heading) => heading.trim().toLowerCase());
  return {
    text: suggestion?.text,
    score: suggestion?.score ?? undefined,
    criteria: question.criteria.map(({ name }) => {
      const column = headings.indexOf(name.toLowerCase());
      return column < 0 ? undefined : column;
    }),
  };
}

/** Choosing one question of a quiz export brings that question's marks with it. */
export function withAnswerColumn(
  mapping: Mapping,
  table: TableTopFragment,
  text?: number,
): Mapping {
  const score = table.suggestions.find((suggestion) => suggestion.text === text)?.score;
  return { ...mapping, text, score: score ?? mapping.score };
}

/** Null until both the answers and the marks have a column. */
export function columnsInput(
  mapping: Mapping,
  question: StaffQuestionFragment,
): ColumnsInput | null {
  const { text, score } = mapping;
  if (text === undefined || score === undefined) return null;
  const criteria = question.criteria.flatMap(({ name }, index) => {
    const column = mapping.criteria[index];
    return column === undefined ? [] : { name, column };
  });
  return { text, score, criteria: criteria.length > 0 ? criteria : null };
}
