import type { StaffAssignmentFragment } from "../generated/graphql.js";
import { countOf } from "../text/format.js";
import type { AssignmentValues, QuestionValues } from "./form-values.js";
import { itemInput, scaleOfCriterion, topOf, worthsIn } from "./item-values.js";

function differ<Values>(before: Values, after: Values, fields: (keyof Values)[]): boolean {
  return fields.some((field) => JSON.stringify(before[field]) !== JSON.stringify(after[field]));
}

function itemsDiffer(
  before: QuestionValues,
  after: QuestionValues,
  part: (items: ReturnType<typeof itemInput>) => unknown,
): boolean {
  return JSON.stringify(part(itemInput(before))) !== JSON.stringify(part(itemInput(after)));
}

function questionEffects(
  before: QuestionValues | undefined,
  after: QuestionValues,
): (string | false)[] {
  if (!before) return ["is new, and every grade is then out of the new total."];
  const isRewritten =
    differ(before, after, [
      "kind",
      "text",
      "sourceText",
      "references",
      "guidance",
      "language",
      "wrongIdeas",
      "tolerancePercent",
    ]) ||
    itemsDiffer(before, after, ({ keyPoints, deductions, criteria }) => [
      keyPoints,
      deductions,
      criteria,
    ]);
  const scales = ({ criteria, scale }: QuestionValues) => ({
    scales:
      criteria.length > 0 ? criteria.map((each) => [each.savedId, scaleOfCriterion(each)]) : scale,
  });
  const worths = (values: QuestionValues) => ({
    worths: [worthsIn(values), values.deductions.map(({ weight }) => Number(weight))],
  });
  const isGone =
    (rows: { savedId: string | null; merges?: string }[]) => (row: { savedId: string | null }) =>
      !rows.some(
        ({ savedId, merges }) =>
          savedId === row.savedId || merges?.split(" ").includes(row.savedId ?? ""),
      );
  return [
    isRewritten &&
      (after.editKind === "NEW_QUESTION"
        ? "becomes a new question. Its marks keep their share of the top score, but no longer teach the model. Its waiting answers go to a person."
        : "gets a new version. Answers that still wait are scored again, and every mark is kept."),
    differ(scales(before), scales(after), ["scales"]) &&
      "has a new scale or rubric, and the class is regraded. A bare total keeps its share of the top score, and a mark by item follows its items.",
    ...before.criteria
      .filter(isGone(after.criteria))
      .map(({ name }) => `loses the criterion “${name}”, and what was marked for it.`),
    differ(worths(before), worths(after), ["worths"]) &&
      "has other points to add or take away. Every mark by item follows them.",
    ...[...before.keyPoints, ...before.deductions]
      .filter(
        isGone([...after.keyPoints, ...after.deductions].filter(({ text }) => text.trim() !== "")),
      )
      .map(({ text }) => `loses the item “${text}”, and what was marked for it.`),
    differ(before, after, ["points"]) && "is worth other points, and the class is regraded.",
    differ(before, after, ["earlierWork"]) &&
      "counts otherwise for those who have not answered it, and they are regraded.",
    after.sendsDrafts &&
      !before.sendsDrafts &&
      "shows students the judge’s feedback, also with the model’s grades that are already out.",
  ];
}

/** The same rule as the server's `endsPin`. */
function pinEffect(before: QuestionValues, after: QuestionValues): string | false {
  const rubric = ({
    kind,
    language,
    scale,
    keyPoints,
    byPoints,
    deductions,
    criteria,
  }: QuestionValues) => ({
    marked: [
      kind,
      language,
      criteria.length === 0 && scale,
      [...keyPoints, ...deductions].filter(({ text }) => text.trim() !== ""),
      byPoints && keyPoints.length > 0,
      criteria.map((criterion) => [criterion.savedId, criterion.name, scaleOfCriterion(criterion)]),
    ],
  });
  const isReworded = differ(before, after, [
    "text",
    "sourceText",
    "references",
    "guidance",
    "wrongIdeas",
    "tolerancePercent",
    "criteria",
  ]);
  if (
    differ(rubric(before), rubric(after), ["marked"]) ||
    (isReworded && after.editKind === "NEW_QUESTION")
  ) {
    return "no longer fits the version of its model that is fixed in place. A new one takes over, and learns from new marks.";
  }
  return (
    isReworded &&
    "keeps the version of its model that is fixed in place, which does not learn from this edit."
  );
}

function removals(
  { questions }: StaffAssignmentFragment,
  before: AssignmentValues,
  after: AssignmentValues,
): string[] {
  const has = (values: AssignmentValues, id: string) =>
    values.questions.some(({ savedId }) => savedId === id);
  return questions
    .filter(({ id }) => has(before, id) && !has(after, id))
    .map(({ text, progress }) =>
      progress.answers > 0
        ? `“${text}” has answers, so it cannot be removed. Make it worth 0 points instead.`
        : `“${text}” is deleted for good, with its ${countOf(progress.examples, "example")} and its models. Students keep what they had written for it.`,
    );
}

/** An empty field is no limit. */
const attemptsIn = ({ maxAttempts }: AssignmentValues) => Number(maxAttempts || Infinity);

function termEffects(before: AssignmentValues, after: AssignmentValues): (string | false)[] {
  const isEarlier = after.dueAt !== "" && (before.dueAt === "" || after.dueAt < before.dueAt);
  return [
    attemptsIn(after) < attemptsIn(before) &&
      "There are fewer attempts. Those that are in stay, and a student who has used that many can submit no more.",
    (attemptsIn(after) > attemptsIn(before) || after.dueAt > before.dueAt) &&
      after.questions.some(({ showsKeyPoints }) => showsKeyPoints) &&
      "Students who could submit no more may have seen the key points, and can use them in a further attempt.",
    isEarlier && "The due date is earlier. Work that came in after it is shown as late.",
    after.dueAt !== "" &&
      !after.acceptsLateWork &&
      (isEarlier || before.acceptsLateWork) &&
      "Nobody without an extension can submit after the due date, even if they are writing now.",
    differ(before, after, ["releasePolicy", "confidencePercent", "holdUntilDue", "dueAt"]) &&
      "Work that waits or is held is judged by the new settings, so some may be released at once.",
    differ(before, after, ["postsManually"]) &&
      (after.postsManually
        ? "Grades that are out stay out, and follow any change of their marks. New ones become drafts."
        : "Drafts are posted at once, except those that you unposted."),
    before.anonymousMarking &&
      !after.anonymousMarking &&
      "Every marker will see whose work is whose. The audit trail records this.",
    differ(before, after, ["countedAttempt"]) &&
      "The gradebook changes for any student whose other attempt now counts.",
  ];
}

function unsent(before: AssignmentValues, after: AssignmentValues): string[] {
  const worth = ({ questions }: AssignmentValues) =>
    questions.reduce((sum, question) => sum + Number(question.points || topOf(question)), 0);
  const changes = [
    differ(before, after, ["title"]) && "title",
    differ(before, after, ["dueAt"]) && "due date",
    differ(before, after, ["maxAttempts"]) && "number of attempts",
  ].filter((change) => change !== false);
  return [
    changes.length > 0 &&
      `The new ${new Intl.ListFormat("en").format(changes)} will not reach your LMS. Make the same change there.`,
    worth(before) !== worth(after) &&
      "The gradebook’s column keeps its own maximum, and each grade is scaled to it. Change that in your LMS.",
  ].filter((effect) => effect !== false);
}

/** What saving will do beyond the form itself, a sentence for each effect. */
export function editEffects(
  assignment: StaffAssignmentFragment,
  before: AssignmentValues,
  after: AssignmentValues,
): string[] {
  const hasAnswers = assignment.questions.some(({ progress }) => progress.answers > 0);
  const onQuestions = after.questions.flatMap((question, index) => {
    const saved = before.questions.find(({ savedId }) => savedId === question.savedId);
    const subject = after.questions.length > 1 ? `Question ${index + 1}` : "The question";
    const isPinned = assignment.questions.find(({ id }) => id === question.savedId)?.modelPinned;
    return [
      ...(hasAnswers ? questionEffects(saved, question) : []),
      ...(saved && isPinned ? [pinEffect(saved, question)] : []),
    ].map((effect) => effect && `${subject} ${effect}`);
  });
  return [
    ...removals(assignment, before, after),
    ...onQuestions,
    ...(hasAnswers ? termEffects(before, after) : []),
    ...(assignment.linked ? unsent(before, after) : []),
  ].filter((effect) => effect !== false);
}
