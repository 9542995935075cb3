/** What the sandbox keeps. Tests change these objects directly, as a person would in the LMS. */

export type Role = "instructor" | "assistant" | "learner" | "observer" | "testStudent";

export interface Tool {
  id: string;
  name: string;
  clientId: string;
  deploymentId: string;
  loginUrl: string;
  launchUrl: string;
  redirectUris: string[];
  /** Absent when the registration offered no way to pick content. */
  deepLinkingUrl?: string;
  keysUrl?: string;
  /** PEM, for a site that cannot reach `keysUrl`. */
  publicKey?: string;
  scopes: string[];
  custom: Record<string, string>;
  sendsNames: boolean;
  enabled: boolean;
  /** The body of the dynamic registration request, as it was sent. */
  registration?: unknown;
}

export interface User {
  id: string;
  /** The number that the LMS's exports give. In Moodle it is also the id. */
  serial: number;
  /** The institution's id for them. */
  sisId?: string;
  /** The language of their menus. */
  locale?: string;
  name: string;
  /** `elsewhere` administers a Canvas sub-account that holds none of these courses. */
  administrator: boolean | "elsewhere";
}

export interface Member {
  user: User;
  role: Role;
  active: boolean;
  /** Canvas's "Can interact with users in their section only". */
  limitedToSections?: boolean;
}

/** Moodle has only groups. In Canvas, a member of no section here is in the course's default one. */
export interface Group {
  serial: number;
  kind: "section" | "group";
  name: string;
  members: Set<User>;
}

export interface Course {
  id: string;
  title: string;
  members: Map<string, Member>;
  groups: Group[];
  activities: Activity[];
  columns: Column[];
  /** The courses that this one was copied from, latest first. */
  history: string[];
  ended: boolean;
  /** Set when the tool was installed in this course alone, as Canvas allows. */
  deploymentId?: string;
  latePolicy?: { percentPerDay: number };
}

export interface Activity {
  id: string;
  course: Course;
  tool: Tool;
  title: string;
  url: string;
  custom: Record<string, string>;
  published: boolean;
  column?: Column;
  dueAt?: Date;
  /** The students whose due date is not `dueAt`, by id. Null is none at all. */
  ownDueDates?: Record<string, Date | null>;
  lockAt?: Date;
  allowedAttempts?: number;
  /** Canvas's "Complete/Incomplete". */
  passFail?: boolean;
}

export interface LineItem {
  label?: string;
  scoreMaximum: number;
  resourceId?: string;
  tag?: string;
  submissionReview?: { url?: string; custom?: Record<string, string> };
}

export interface Column extends LineItem {
  id: string;
  label: string;
  course: Course;
  tool: Tool;
  /** The link that the column belongs to. Only `activity.column` is that activity's grade. */
  activity?: Activity;
  locked: boolean;
  cells: Map<string, Cell>;
}

/** A score as the tool sent it. */
export interface AcceptedPost {
  gradingProgress: string;
  scoreGiven?: number;
  comment?: string;
  submittedAt?: string;
}

export interface Cell {
  /** What the gradebook shows, in the column's points. */
  score: number | null;
  comments: string[];
  attempts: { submittedAt: Date; url?: string }[];
  /** Every post that the LMS took, oldest first, even if it then kept no trace or lost its reply. */
  posts: AcceptedPost[];
  /** The last `gradingProgress`. At `PendingManual`, Canvas leaves the score out of the course total. */
  progress?: string;
  /** Canvas lists the work for a teacher to grade: an attempt has come since the last grade. */
  needsGrading: boolean;
  late: boolean;
  /** A person gave the score. */
  overridden: boolean;
  excused: boolean;
  locked: boolean;
  /** Milliseconds; later scores are ordered against it. */
  timestamp?: number;
  /** What Canvas keeps for the Results service, apart from the gradebook's own score. */
  result?: { score: number | null; maximum?: number; comment?: string };
}

/** Opening an activity, opening one student's work in it, or picking content to add. */
export type LaunchTarget =
  | { user: User; activity: Activity; student?: User }
  | { user: User; course: Course; tool: Tool; activity?: never; student?: never };

/** A student's cell, made empty on first use. */
export function cellOf(column: Column, userId: string): Cell {
  const cell = column.cells.get(userId) ?? {
    score: null,
    comments: [],
    attempts: [],
    posts: [],
    needsGrading: false,
    late: false,
    overridden: false,
    excused: false,
    locked: false,
  };
  column.cells.set(userId, cell);
  return cell;
}

export function placeOf(target: LaunchTarget): { course: Course; tool: Tool } {
  return target.activity ?? target;
}

export function groupsOf({ groups }: Course, user: User, kind: Group["kind"]): Group[] {
  return groups.filter((group) => group.kind === kind && group.members.has(user));
}
