// An LMS's questions and rubrics as ours, and which of ours stands for which.
import { z } from "zod";
import { MAX_TEXT_LENGTH, type Scale } from "../../models/question.js";
import { inferScale } from "../../models/scale.js";
import type * as lms from "../../lti/coursework/coursework.js";
import { fingerprint } from "../../lti/coursework/fingerprint.js";
import { plainTextOf } from "../intake/outside-answers.js";
import type { Question } from "../questions/lookup.js";
import { criteriaOf } from "../questions/rubric.js";
import type { QuestionEdit } from "../questions/set-questions.js";
import type { Activity } from "../runtime/db/generated/client.js";

/** By the LMS's key for the question. */
const pairingSchema = z.record(
  z.string(),
  z.object({
    questionId: z.string(),
    /** Our item's id, by the LMS's key for the criterion. */
    criteria: z.record(z.string(), z.string()),
    /** Of the question as it was taken. */
    fingerprint: z.string(),
  }),
);
export type Pairing = z.infer<typeof pairingSchema>;

export const pairingOf = ({ pairing }: Pick<Activity, "pairing">) => pairingSchema.parse(pairing);

const LONGEST_NAME = 190;
const MOST_LEVELS = 21;
/** Above this top score, half marks are seldom given. */
const HALF_MARKS_UP_TO = 10;

function scaleUpTo(max: number, scores: number[] = []): Scale {
  const min = scores.length > 0 ? Math.min(...scores) : 0;
  const halves = scores.length === 0 && max <= HALF_MARKS_UP_TO && max > 0.5 ? [0.5] : [];
  return inferScale([...scores, ...halves, max], { min, max });
}

function criterionFrom(criterion: lms.Criterion, name: string, id: string | null) {
  const { maximum, takesOnlyLevels } = criterion;
  // Two levels with one score are one choice here.
  const scores = [...new Set(criterion.levels.map(({ score }) => score))];
  const all =
    takesOnlyLevels || scores.length === 0 ? scores : [...new Set([0, ...scores, maximum])];
  const levels = all.map((score) => {
    const descriptors = criterion.levels.filter((level) => level.score === score);
    return {
      score,
      descriptor: descriptors
        .map((level) => level.descriptor)
        .join(" / ")
        .slice(0, 2_000),
    };
  });
  const isCut = criterion.name.trim().length > LONGEST_NAME;
  const description = [isCut && criterion.name, criterion.description].filter(Boolean).join("\n");
  return {
    id,
    name,
    description: description.slice(0, 5_000) || null,
    scale: scaleUpTo(maximum, all),
    levels: levels.length <= MOST_LEVELS ? levels : null,
  };
}

function namesOf(criteria: lms.Criterion[]): string[] {
  const names = criteria.map(({ name }) => name.trim().slice(0, LONGEST_NAME) || "Criterion");
  return names.map((name, place) =>
    names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} (${place + 1})`,
  );
}

/** `earlier` is the question that stands for it already, whose answer key and marks then stay. */
export function editFrom(
  { title, kind }: { title: string; kind: Activity["kind"] },
  question: lms.Question,
  earlier?: { question: Question; criteria: Record<string, string> },
): QuestionEdit {
  const held = new Set(earlier && criteriaOf(earlier.question.current).map(({ id }) => id));
  const names = namesOf(question.criteria);
  const criteria = question.criteria.map((criterion, place) => {
    const id = earlier?.criteria[criterion.key];
    return criterionFrom(criterion, names[place] ?? "", id && held.has(id) ? id : null);
  });
  const textOf = (text?: lms.Text) => text && plainTextOf(text).slice(0, MAX_TEXT_LENGTH);
  const asked = { text: textOf(question.text) || title, points: question.maximum };
  if (earlier) {
    // A rubric that was written here, for an activity that has none, is the instructor's to keep.
    const hadRubric = Object.keys(earlier.criteria).length > 0;
    const scale = hadRubric ? scaleUpTo(question.maximum) : undefined;
    const rubric = criteria.length > 0 || hadRubric ? { criteria, scale } : {};
    return { id: earlier.question.id, ...asked, ...rubric };
  }
  return {
    ...asked,
    kind: kind === "QUIZ" ? "SHORT_ANSWER" : "ESSAY",
    guidance: textOf(question.guidance),
    criteria,
    scale: scaleUpTo(question.maximum),
  };
}

export function fingerprintOf({ text, maximum, criteria }: lms.Question): string {
  return fingerprint([plainTextOf(text), maximum, criteria]);
}

/** For a question that was just made or edited from the LMS's, so its criteria are in the same order. */
export function pair(theirs: lms.Question, ours: Question): Pairing[string] {
  const items = criteriaOf(ours.current);
  const criteria = theirs.criteria.map(({ key }, place) => [key, items[place]?.id ?? ""] as const);
  return {
    questionId: ours.id,
    criteria: Object.fromEntries(criteria),
    fingerprint: fingerprintOf(theirs),
  };
}
