import { z } from "zod";
import { DEFAULT_CONFIDENCE_THRESHOLD } from "../../models/model.js";
import {
  type Assignment,
  CountedAttempt,
  Hold,
  ReleasePolicy,
} from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { fieldName } from "../runtime/field-names.js";
import { parseInput, withChanges } from "../runtime/input.js";

const SHARE = "must be from 0 to 1, which is 0% to 100%";
const share = z.number().min(0, SHARE).max(1, SHARE);

const settings = z.object({
  title: z.string().trim().min(1).max(255),
  releasePolicy: z.enum(ReleasePolicy).default("WHEN_CONFIDENT"),
  confidenceThreshold: share.default(DEFAULT_CONFIDENCE_THRESHOLD),
  holdUntilDue: z.enum(Hold).default("NOTHING"),
  maxAttempts: z.int().min(1).max(1_000).nullable().default(1),
  countedAttempt: z.enum(CountedAttempt).default("LATEST"),
  dueAt: z.date().nullable().default(null),
  acceptsLateWork: z.boolean().default(true),
  postsManually: z.boolean().default(false),
  anonymousMarking: z.boolean().default(false),
});

export type AssignmentSettings = z.output<typeof settings>;
export type SettingsChanges = { [Field in keyof AssignmentSettings]?: unknown };

/** The settings of an assignment. A field that `changes` leaves out keeps its value in `base`. */
export function settingsColumns(changes: SettingsChanges, base?: Assignment): AssignmentSettings {
  const columns = parseInput(settings, withChanges(base, changes));
  // A copy from an earlier term starts out this way, and holds until it is given a date.
  if (holdsWithoutDate(columns) && !(base && holdsWithoutDate(base))) {
    throw new AppError(
      "INVALID_INPUT",
      `${fieldName("holdUntilDue")} needs a due date to hold until.`,
    );
  }
  return columns;
}

function holdsWithoutDate({ holdUntilDue, dueAt }: AssignmentSettings): boolean {
  return holdUntilDue !== "NOTHING" && dueAt === null;
}
