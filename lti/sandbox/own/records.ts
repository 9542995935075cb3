/** The LMS's own assignments and quizzes. Tests change these objects as a person would. */
import { groupsOf } from "../records.js";
import type { Course, User } from "../records.js";

export interface OwnActivity {
  serial: number;
  course: Course;
  title: string;
  description: string;
  points: number;
  dueAt?: Date;
  rubric: { name: string; scores: number[] }[];
  /** The rubric is a Moodle marking guide, which takes any score up to each top one. */
  isGuide?: boolean;
  /** With any of these it is a quiz. Each is known by its place, from 1. */
  essays: { text: string; points: number }[];
  published: boolean;
  /** Canvas's manual posting policy. */
  postsManually?: boolean;
  anonymous?: boolean;
  moderated?: boolean;
  /** Each member of a group has a copy of its work. In Canvas they share its grade too. */
  inGroups?: boolean;
  /** Moodle's "Separate groups". */
  separatesGroups?: boolean;
  /** Where Moodle's plugin tells of new work. */
  noticeUrl?: string;
  work: Map<User, OwnWork>;
}

export interface OwnWork {
  attempts: Attempt[];
  /** An assignment's. */
  mark: OwnMark;
  /** Each grader's own, while Canvas's grading is moderated. */
  provisional: Map<User, OwnMark>;
  excused: boolean;
  locked: boolean;
  postedAt?: Date;
}

export interface Attempt {
  serial: number;
  submittedAt: Date;
  /** HTML. An assignment has one. */
  texts: string[];
  files: OwnFile[];
  /** A quiz's, one for each essay. */
  marks: OwnMark[];
  /** What Canvas adds to a quiz's marks, to reach a total that a teacher has typed. */
  fudge?: number;
}

export interface OwnFile {
  serial: number;
  name: string;
  bytes: Uint8Array;
  /** Where the LMS sends a download on to. */
  storedAt?: string;
}

export interface OwnMark {
  score: number | null;
  grader?: User;
  gradedAt?: Date;
  /** How many attempts there were then. */
  attempt?: number;
  comments: { author: User; text: string; attempt?: number; at?: Date }[];
  /** By the criterion's place, from 1. */
  criteria: Record<string, { score: number | null; comment: string }>;
  /** Who last filled in Moodle's rubric, and the id of that save. */
  filling?: { serial: number; rater: User };
  /** Every write that the API took, oldest first. */
  writes: { score: number | null; comment?: string }[];
}

export const noMark = (): OwnMark => ({ score: null, comments: [], criteria: {}, writes: [] });

export const isQuiz = ({ essays }: OwnActivity) => essays.length > 0;

export function workOf({ work }: OwnActivity, student: User): OwnWork {
  const own = work.get(student) ?? {
    ...{ attempts: [], mark: noMark(), provisional: new Map<User, OwnMark>() },
    ...{ excused: false, locked: false },
  };
  work.set(student, own);
  return own;
}

export function membersOf({ members }: Course, ...roles: string[]): User[] {
  return [...members.values()]
    .filter(({ active, role }) => active && roles.includes(role))
    .map(({ user }) => user);
}

/** The group that a student hands in with. Moodle writes none as zero. */
export const groupIdOf = ({ inGroups, course }: OwnActivity, student: User) =>
  inGroups ? (groupsOf(course, student, "group")[0]?.serial ?? 0) : 0;

export const mayGrade = (course: Course, user: User) =>
  membersOf(course, "instructor", "assistant").includes(user);

export const rubricTop = ({ rubric }: OwnActivity) =>
  rubric.reduce((sum, { scores }) => sum + Math.max(...scores), 0);
