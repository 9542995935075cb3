// Where a grade goes. The delivery logic reads, decides, writes and reads again through this alone.
import type { Cause } from "./causes.js";
import type { CellRecord } from "./cell-record.js";
import type { Task } from "./leases.js";

/** What a gradebook shows for one student. */
export interface Shown {
  /** The student's id in the LMS. */
  userId: string;
  score: number | null;
  maximum: number;
  comment?: string;
  /** When it last changed. */
  timestamp?: Date;
  /** Stands for whatever else a write would replace, such as a rubric. Missing when there is nothing. */
  detail?: string;
  isExcused?: boolean;
  /** The work that the delivery is for is no longer the student's. */
  isReplaced?: boolean;
  /** Why the student would not see a grade that it takes. */
  caveat?: Cause;
}

export interface Post {
  /** `submitted` reports work that has no grade yet, and `withdrawn` takes a grade away. */
  progress: "submitted" | "graded" | "withdrawn";
  points?: { given: number; maximum: number };
  comment?: string;
  timestamp: Date;
  submittedAt: Date;
  /** Whether the gradebook is to take this for the student's latest attempt. */
  isNewAttempt: boolean;
  /** A grade that the gradebook holds must stay, and go on counting. */
  keepsGrade: boolean;
}

/** What a gradebook does with what it is sent. */
export interface Habits {
  /** It counts attempts, and judges any score late or not by the latest that it has heard of. */
  countsAttempts: boolean;
  /** A comment is added to the earlier ones, and does not replace them. */
  appendsComments: boolean;
  /** A cell that a teacher empties can still be read, so a missing one was not emptied. */
  listsEmptiedCells: boolean;
  /** It accepts a score, and goes on showing the one that a teacher entered. */
  keepsOverrides: boolean;
  /** Work is handed in there, and new work shows as ungraded until a grade is written for it. */
  holdsWork?: boolean;
  /** A score may stay the same number when its maximum changes. */
  mayKeepPoints?: boolean;
}

/** One student's place in one column. A call that fails throws an `LmsError`. */
export interface Cell {
  habits: Habits;
  canRead: boolean;
  /** What `Shown.detail` is to be after this delivery, where the gradebook has details. */
  detail?: string;
  /** Undefined when the gradebook has nothing for the student. */
  read(): Promise<Shown | undefined>;
  /** What the column is out of now, where that can be read. */
  readMaximum(): Promise<number | undefined>;
  write(post: Post, deadline: AbortSignal): Promise<void>;
}

/** One of several scores that a grade fills. */
export interface Part {
  /** Names its record among the student's. */
  key: string;
  questionId: string;
  sends: Pick<Task, "points" | "comment"> & { maxPoints: number };
  /** Its mark came from the LMS, so there is nothing to tell it. */
  isLmsMark: boolean;
  open(record: CellRecord): Cell;
}

export interface Destination {
  /** How many grades may be on their way to it at once. */
  concurrency: number;
  /** The cell that a delivery is for, or what keeps it out of reach. */
  open(task: Task): Promise<Cell | Part[] | Cause | { skipped: Cause }>;
}
