import { MAX_TEXT_LENGTH } from "../../models/question.js";
import { MAX_PICTURE_BYTES } from "../markup/pictures.js";
import { AppError } from "./errors.js";

/** The most of anything that one request may hold. docs/graphql.md lists them for integrators. */
export const LIMITS = {
  bodyBytes: 16 * 1024 * 1024,
  textLength: MAX_TEXT_LENGTH,
  commentLength: 10_000,
  pictureBytes: MAX_PICTURE_BYTES,
  picturePixels: 25_000_000,
  annotations: 200,
  annotationLength: 20_000,
  privateNotes: 50,
  questions: 100,
  examplesPerCall: 5_000,
  examplesPerQuestion: 50_000,
  textsPerBatch: 1_000,
  textsSetAside: 100,
  studentsPerUpload: 5_000,
  marksPerCall: 500,
  groupsPerCall: 500,
  scheduledPostings: 100,
  pageSize: 200,
  queryLength: 100_000,
  queryTokens: 5_000,
  queryFields: 1_000,
  queryDepth: 15,
  queryAliases: 100,
  queryCost: 500_000,
  variableValues: 500_000,
  resultCost: 5_000_000,
  resultSize: 2_000_000,
  studentResultSize: 200_000,
  openSubscriptions: 20,
  webhooksPerKey: 10,
} as const;

export function limitExceeded(name: keyof typeof LIMITS, problem: string): AppError {
  return new AppError("LIMIT_EXCEEDED", `${problem}. The limit (${name}) is ${LIMITS[name]}.`);
}

export function checkLimit(name: keyof typeof LIMITS, amount: number, what: string): void {
  if (amount > LIMITS[name]) throw limitExceeded(name, `Too many ${what}: ${amount}`);
}
