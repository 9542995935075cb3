import type { Course, User } from "../records.js";
import type { OwnActivity } from "./records.js";

/** A Moodle exception, which the REST server sends with status 200. */
export class MoodleException extends Error {}

/** One call to a web service function. */
export interface MoodleCall {
  fields: Record<string, unknown>;
  /** The token's own. */
  account: User;
  now: Date;
  siteUrl: string;
  activities: OwnActivity[];
  /** Each finds the record that a field names, or the first that a list does. */
  course(field: string): Course;
  activity(field: string): OwnActivity;
  user(field: string): User;
}

export type MoodleFunctions = Record<string, (call: MoodleCall) => object | null>;

export const seconds = (date: Date | undefined) => Number(date ?? 0) / 1000;
