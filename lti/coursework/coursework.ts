// An LMS's own assignments and quizzes, through its own API. A call that fails throws an `LmsError`.
import type { LmsGroup } from "../groups.js";
import type { LmsErrorCode } from "../lms-error.js";

/** The activities of one course. */
export interface Coursework {
  /** Those that this person may mark in the LMS. Every user id here is the API's. */
  list(userId: string): Promise<Listing>;
  open(ref: ActivityRef): Promise<Activity>;
}

export interface ActivityRef {
  kind: "ASSIGNMENT" | "QUIZ";
  id: string;
}

export interface Listing {
  activities: (ActivityRef & { title: string; obstacle?: string })[];
  /** What the list lacks, and why. */
  note?: string;
}

export interface Activity {
  description: Description;
  /** The ids of the students whom this person may mark, if that is not the whole class. */
  reach(userId: string): Promise<"everyone" | "nothing" | string[]>;
  students(): Promise<Student[]>;
  /** What has been handed in, oldest first. It may hold work from before `since` too. */
  work(since: Date | null): Promise<Work[]>;
  download(file: LmsFile): Promise<Uint8Array>;
  /** Where one piece of work's marks go: a slot for each question, or for each member of its group. */
  slots(place: Place, questions: string[]): Promise<Slot[]>;
  /** Has the LMS post to `url` when work comes in, where it can. */
  watch?(url: string): Promise<void>;
}

export interface Description {
  title: string;
  dueAt: Date | null;
  /** Its markers may not know whose work they read. */
  isAnonymous: boolean;
  /** Every attempt keeps its own marks, and the LMS decides which counts. */
  marksEachAttempt: boolean;
  /** Where it has criteria, it takes no grade without a score for each. */
  needsEveryCriterion?: boolean;
  questions: Question[];
  /** What its settings mean for the marks, as sentences for the instructor. */
  notes: string[];
  /** Why it cannot be marked from outside. */
  obstacle?: string;
}

export interface Text {
  text: string;
  isHtml: boolean;
}

export interface Question {
  key: string;
  text: Text;
  guidance?: Text;
  maximum: number;
  criteria: Criterion[];
}

export interface Criterion {
  key: string;
  name: string;
  description?: string;
  maximum: number;
  levels: { key: string; score: number; descriptor: string }[];
  /** No score between two levels can be given. */
  takesOnlyLevels: boolean;
}

export interface Student {
  id: string;
  /** Missing where a launch or a roster says them. */
  groups?: LmsGroup[];
  /** An extension that the LMS granted. */
  dueAt?: Date;
}

/** Where a piece of work is in the LMS. It is stored, so it holds only ids. */
export interface Place {
  userId: string;
  attempt: string;
  /** Changes whenever what was handed in does. */
  version: string;
  groupId?: string;
}

export interface Work {
  /** No other work of the activity, and no other version of this one, has it. */
  id: string;
  place: Place;
  submittedAt: Date;
  /** By the LMS's clock, as `since` is. */
  changedAt: Date;
  /** Null when this student has none, and missing when the LMS does not say. */
  dueAt?: Date | null;
  /** It may take further calls, so it is asked only of work that is to be stored. */
  answers(): Promise<Answer[]>;
}

export interface Answer {
  question: string;
  text: Text;
  files: LmsFile[];
  /** What the LMS already holds for this very answer. */
  mark?: GivenMark;
  /** It came in a form that has no text, such as a link or a recording. */
  isOtherMedium?: boolean;
}

export interface LmsFile {
  name: string;
  url: string;
  size: number;
}

export interface Mark {
  share: number;
  /** By the criterion's key. It may lack some, or all. */
  criteria: Record<string, { score: number; comment?: string }>;
}

export interface GivenMark extends Mark {
  comment?: Text;
  /** The LMS or a tool gave it, so it shows nothing of how a person marks. */
  isAutomatic?: boolean;
}

/** One score in the LMS, with its comment and rubric. */
export interface Slot {
  /** Slots that share a key share one score, as attempts do in Canvas. */
  key: string;
  question: string;
  appendsComments: boolean;
  /** `ours` are the comments that Comarker has sent here, or is about to. */
  read(ours: (string | undefined)[]): Promise<Held>;
  /** What writing a mark would leave. It throws if the LMS has no way to hold that mark. */
  expect(mark: Mark, comment: string): { share: number; detail: string };
  /** Null takes the mark away. */
  write(mark: Mark | null, comment: string | undefined, deadline: AbortSignal): Promise<void>;
}

export interface Held {
  score: number | null;
  maximum: number;
  /** As plain text, oldest first. */
  comments: string[];
  /** Stands for whatever else a write would replace. Missing when there is nothing. */
  detail?: string;
  isExcused?: boolean;
  /** The student has since changed the work, or taken it back. */
  isReplaced?: boolean;
  /** Why the LMS would not take a write now. */
  refusal?: LmsErrorCode;
  /** Why a student would not see a mark that it takes. */
  caveat?: "HELD_BY_LMS" | "NOT_IN_GRADEBOOK";
}
