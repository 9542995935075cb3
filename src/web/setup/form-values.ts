import type {
  AssignmentSetupFragment,
  CountedAttempt,
  EarlierWork,
  EditKind,
  Hold,
  QuestionInput,
  QuestionKind,
  QuestionSetupFragment,
  ReleasePolicy,
} from "../generated/graphql.js";
import { fromLocalInput, toLocalInput } from "../text/local-time.js";
import { isFilled, itemInput, itemValues, type ItemValues } from "./item-values.js";

export interface QuestionValues extends ItemValues {
  /** Set for a question that the assignment already has. */
  savedId: string | null;
  /** Set for a copy of an earlier question. It can be edited once it is saved. */
  reused: { id: string; text: string; markCount: number } | null;
  /** Asked for when students have already answered: see edit-choices.tsx. */
  editKind: EditKind | null;
  earlierWork: EarlierWork | null;
  kind: QuestionKind;
  text: string;
  sourceText: string;
  references: { text: string }[];
  showsKeyPoints: boolean;
  guidance: string;
  /** Empty until it is chosen, and then the server's default for these words applies. */
  language: string;
  wrongIdeas: { text: string }[];
  tolerancePercent: string;
  sendsDrafts: boolean;
  points: string;
  minWords: string;
  maxWords: string;
}

export interface AssignmentValues {
  title: string;
  questions: QuestionValues[];
  releasePolicy: ReleasePolicy;
  confidencePercent: string;
  holdUntilDue: Hold;
  maxAttempts: string;
  countedAttempt: CountedAttempt;
  dueAt: string;
  acceptsLateWork: boolean;
  postsManually: boolean;
  anonymousMarking: boolean;
}

export const BLANK_QUESTION: QuestionValues = {
  savedId: null,
  reused: null,
  editKind: null,
  earlierWork: null,
  kind: "SHORT_ANSWER",
  text: "",
  sourceText: "",
  references: [{ text: "" }],
  keyPoints: [],
  byPoints: false,
  deductions: [],
  showsKeyPoints: true,
  guidance: "",
  language: "",
  wrongIdeas: [],
  tolerancePercent: "",
  sendsDrafts: false,
  criteria: [],
  scale: { min: "0", max: "3", step: "1" },
  points: "",
  minWords: "",
  maxWords: "",
};

export const BLANK_ASSIGNMENT: AssignmentValues = {
  title: "",
  questions: [BLANK_QUESTION],
  releasePolicy: "WHEN_CONFIDENT",
  confidencePercent: "80",
  holdUntilDue: "NOTHING",
  maxAttempts: "1",
  countedAttempt: "LATEST",
  dueAt: "",
  acceptsLateWork: true,
  postsManually: false,
  anonymousMarking: false,
};

const typed = (value: number | null) => String(value ?? "");
const percent = (share: number) => typed(Number((share * 100).toPrecision(12)));
const numberOrNull = (text: string) => (text === "" ? null : Number(text));

export function questionValues(question: QuestionSetupFragment): QuestionValues {
  return {
    savedId: question.id,
    reused: null,
    editKind: null,
    earlierWork: question.earlierWork,
    kind: question.kind,
    text: question.text,
    sourceText: question.sourceText ?? "",
    references: question.references.map((text) => ({ text })),
    ...itemValues(question),
    showsKeyPoints: question.showsKeyPoints,
    guidance: question.guidance ?? "",
    language: question.language,
    wrongIdeas: question.wrongIdeas.map((text) => ({ text })),
    tolerancePercent: question.tolerance === null ? "" : percent(question.tolerance),
    sendsDrafts: question.sendsDrafts,
    points: question.points === question.scale.max ? "" : typed(question.points),
    minWords: typed(question.minWords),
    maxWords: typed(question.maxWords),
  };
}

export function assignmentValues(assignment: AssignmentSetupFragment): AssignmentValues {
  return {
    title: assignment.title,
    questions: assignment.questions.map(questionValues),
    releasePolicy: assignment.releasePolicy,
    confidencePercent: percent(assignment.confidenceThreshold),
    holdUntilDue: assignment.holdUntilDue,
    maxAttempts: typed(assignment.maxAttempts),
    countedAttempt: assignment.countedAttempt,
    dueAt: toLocalInput(assignment.dueAt),
    acceptsLateWork: assignment.acceptsLateWork,
    postsManually: assignment.postsManually,
    anonymousMarking: assignment.anonymousMarking,
  };
}

/** Rows that were added and left empty are dropped. */
export function questionInput(values: QuestionValues): QuestionInput {
  if (values.reused) return { reuse: values.reused.id, earlierWork: values.earlierWork };
  return {
    id: values.savedId,
    editKind: values.editKind,
    earlierWork: values.earlierWork,
    kind: values.kind,
    text: values.text,
    sourceText: isFilled(values.sourceText) ? values.sourceText : null,
    references: values.references.map(({ text }) => text).filter(isFilled),
    ...itemInput(values),
    showsKeyPoints: values.showsKeyPoints,
    guidance: values.guidance,
    language: values.language || null,
    wrongIdeas: values.wrongIdeas.map(({ text }) => text).filter(isFilled),
    tolerance: Number((Number(values.tolerancePercent) / 100).toPrecision(12)) || null,
    sendsDrafts: values.sendsDrafts,
    points: numberOrNull(values.points),
    minWords: numberOrNull(values.minWords),
    maxWords: numberOrNull(values.maxWords),
  };
}

export function assignmentInput(values: AssignmentValues) {
  return {
    title: values.title,
    questions: values.questions.map(questionInput),
    releasePolicy: values.releasePolicy,
    confidenceThreshold: Number(values.confidencePercent) / 100,
    holdUntilDue: values.holdUntilDue,
    maxAttempts: numberOrNull(values.maxAttempts),
    countedAttempt: values.countedAttempt,
    dueAt: fromLocalInput(values.dueAt),
    acceptsLateWork: values.acceptsLateWork,
    postsManually: values.postsManually,
    anonymousMarking: values.anonymousMarking,
  };
}
