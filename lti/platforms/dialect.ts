import type { Score } from "../gradebook.js";
import type { Reply } from "../http.js";
import type { LmsErrorCode } from "../lms-error.js";
import type { Platform } from "../platform.js";

export type Endpoints = Pick<Platform, "issuer" | "authorizationUrl" | "tokenUrl" | "keysUrl">;

/** What an LMS does beyond, or against, the specifications. */
export interface Dialect {
  /** How many grades may be on their way to it at once. */
  concurrency: number;
  /** It counts attempts, and judges any score late or not by the latest that it has heard of. */
  countsAttempts: boolean;
  /** A score's comment is added to the earlier ones, and does not replace them. */
  appendsComments: boolean;
  /** A cell that a teacher empties stays among its results, so a missing one was not emptied. */
  listsEmptiedCells: boolean;
  /** It accepts a score, and goes on showing the one that a teacher entered. */
  keepsOverrides: boolean;
  /** It launches a site administrator as an instructor, enrolled or not. */
  promotesAdministrators: boolean;
  /** It sends the role of an administrator in every course, also outside their own account. */
  sendsSiteRolesEverywhere: boolean;
  /** Its roster lists as learners some whom it launches as instructors. */
  listsTeachersAsLearners: boolean;
  /** Its roster can say each member's sections and groups. Otherwise only their own launch does. */
  listsGroups: boolean;
  /** An assignment's launch without a due date means that there is none. */
  sendsDueDates: boolean;
  /** Teachers may install one registration in their own courses, each with a new deployment id. */
  deploysPerCourse: boolean;
  /** It issues tokens before the administrator has switched a new registration on. */
  grantsTokensAtOnce: boolean;
  canTieColumnToAnyLink: boolean;
  /** An update of a column changes only the fields that it names. */
  updatesColumnsInPart: boolean;
  /** What the administrator must still do after registering. */
  activationSteps: string;
  /** Where the administrator switches grades and rosters on. */
  servicesRemedy: string;
  /** How to make its launches say a person's sections and groups. */
  groupsRemedy: string;
  /** How a teacher excuses a student in its gradebook, which no score of a tool's can. */
  excusalSteps: string;
  /** A setting of its column that would change our grades, and that a tool cannot see. */
  gradingCaution?: string;
  /** Its URLs, where they follow from the site's. */
  endpoints(site: string): Endpoints | undefined;
  /** Fields to add to a dynamic registration's tool configuration. */
  toolConfiguration(tool: { launchUrl: string; anonymous: boolean }): object;
  /** The maximum to ask for in deep linking, for an assignment worth `points`. */
  columnMaximum(points: number): number;
  scoreExtension(score: Score): object;
  /** What a failed reply means, where its status alone would mislead. */
  meaningOf(reply: Reply, purpose: "token" | "score" | "other"): LmsErrorCode | undefined;
  isBudgetLow(reply: Reply): boolean;
}
