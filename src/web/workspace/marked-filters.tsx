import { oneLine } from "../../markup/plain-text.js";
import { FLAG_NAMES } from "../explanation/flags.js";
import type {
  AnswerFilter,
  AnswerSortInput,
  Flag,
  MarkedWorkQuery,
  StaffQuestionFragment,
} from "../generated/graphql.js";
import { levelsOf, pointsOf } from "../mark-editor/rubric-parts.js";
import { useStaff } from "../staff/staff-context.js";
import { formatNumber } from "../text/format.js";
import { Options, Select, TextField } from "../ui/fields.js";

/** As the controls hold them. `item` is an item's id, then its verdict after a space. */
export const NO_CHOICES = {
  item: "",
  from: "",
  to: "",
  marker: "",
  group: "",
  flag: "",
  order: "TIME down",
};
export type Choices = typeof NO_CHOICES;

const ORDERS = {
  "TIME down": "Latest first",
  "TIME up": "Earliest first",
  "SCORE up": "Lowest score",
  "SCORE down": "Highest score",
  "MARKER up": "Marker",
  "FLAG down": "Flag",
};
const MODEL = "model";

function numberIn(typed: string): number | null {
  const value = parseFloat(typed.replace(",", "."));
  return Number.isFinite(value) ? value : null;
}

export function filterOf({ item, from, to, marker, group, flag }: Choices): AnswerFilter {
  const [itemId, verdict = ""] = item.split(" ");
  return {
    itemId: itemId || null,
    itemScore: numberIn(verdict),
    minScore: numberIn(from),
    maxScore: numberIn(to),
    ...(marker === MODEL ? { byModel: true } : { markerId: marker || null }),
    groupId: group || null,
    ...(flag === "any" ? { flagged: true } : { flag: (flag || null) as Flag | null }),
  };
}

export function sortOf({ order }: Choices): AnswerSortInput {
  const [by, direction, itemId] = order.split(" ");
  return { by: by as AnswerSortInput["by"], descending: direction === "down", itemId };
}

interface Props extends Pick<MarkedWorkQuery["settledAnswers"], "markers"> {
  question: StaffQuestionFragment;
  choices: Choices;
  onChange: (choices: Choices) => void;
}

export function MarkedFilters({ question, markers, choices, onChange }: Props) {
  const { groups } = useStaff();
  const bind = (name: keyof Choices) => ({
    value: choices[name],
    onChange: ({ target }: { target: { value: string } }) =>
      onChange({ ...choices, [name]: target.value }),
  });
  const items = [
    ...question.criteria.map((criterion) => ({
      id: criterion.id,
      name: criterion.name,
      verdicts: (levelsOf(criterion) ?? []).map(
        ({ score }) => [score, `${criterion.name}: ${formatNumber(score)}`] as const,
      ),
    })),
    ...pointsOf(question).map(({ id, text }) => ({
      id,
      name: oneLine(text),
      verdicts: [
        [1, `Has: ${oneLine(text)}`],
        [0, `Lacks: ${oneLine(text)}`],
      ] as const,
    })),
  ];
  const itemOptions = items.flatMap(({ id, name, verdicts }) => [
    ...verdicts.map(([score, label]) => [`${id} ${score}`, label] as const),
    [`${id} `, `Not judged: ${name}`] as const,
  ]);

  return (
    <div className="marked-filters small">
      {items.length > 0 && (
        <Select label="Item" {...bind("item")}>
          <Options labels={{ "": "Any", ...Object.fromEntries(itemOptions) }} />
        </Select>
      )}
      <TextField label="Score from" inputMode="decimal" {...bind("from")} />
      <TextField label="Score to" inputMode="decimal" {...bind("to")} />
      <Select label="Marker" {...bind("marker")}>
        <Options
          labels={{
            "": "Any",
            [MODEL]: "The model",
            ...Object.fromEntries(markers.map(({ id, name }) => [id, name ?? "A marker"])),
          }}
        />
      </Select>
      {groups.length > 0 && (
        <Select label="Section or group" {...bind("group")}>
          <Options
            labels={{
              "": "Any",
              ...Object.fromEntries(groups.map(({ id, label }) => [id, label])),
            }}
          />
        </Select>
      )}
      <Select label="Flag" {...bind("flag")}>
        <Options labels={{ "": "Flagged or not", any: "Any flag", ...FLAG_NAMES }} />
      </Select>
      <Select label="Order" {...bind("order")}>
        <Options
          labels={{
            ...ORDERS,
            ...(groups.length > 0 && { "SECTION up": "Section" }),
            ...Object.fromEntries(items.map(({ id, name }) => [`ITEM down ${id}`, `By: ${name}`])),
          }}
        />
      </Select>
    </div>
  );
}
