import type { Principal } from "../access/principal.js";
import type { App } from "../app.js";
import { refreshRoster } from "../courses/roster.js";
import type { Assignment } from "../db/generated/client.js";
import { AppError } from "../errors.js";
import { deepLinkResponse } from "../launch/deep-link-response.js";
import type { AssignmentWithQuestions } from "./lookup.js";
import { totalPoints } from "./question-content.js";

export function linkAssignment(
  app: App,
  { session }: Principal,
  { id, title, dueAt, questions }: AssignmentWithQuestions,
): Promise<{ returnUrl: string; jwt: string }> {
  if (session?.deepLinking == null) {
    throw new AppError(
      "CONFLICT",
      "The LMS has not asked for a link. Start from adding an activity in your course.",
    );
  }
  return deepLinkResponse(app, session, { id, title, dueAt, maxPoints: totalPoints(questions) });
}

export function readRoster(app: App, { courseId }: Assignment): Promise<void> {
  if (courseId === null) {
    throw new AppError("CONFLICT", "This assignment belongs to no course, so it has no roster.");
  }
  return refreshRoster(app, courseId);
}
