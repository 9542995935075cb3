import { courseworkItem } from "../../lti/content-item.js";
import type { Principal } from "../access/principal.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { answerDeepLinking } from "./deep-link-response.js";

/**
 * Gives the course a link that opens the work which is already in it: a new one while the LMS waits
 * for one, or else the launched link, if that has no other use.
 */
export async function addCourseworkLink(
  app: Needs<"db" | "lms" | "settings">,
  { session }: Principal,
): Promise<{ returnUrl: string; jwt: string } | null> {
  if (session?.deepLinking != null) {
    return answerDeepLinking(app, session, () => courseworkItem(app.settings.publicUrl));
  }
  const { count } = await app.db.placement.updateMany({
    where: { id: session?.placementId ?? "", assignmentId: null, linkedAssignmentId: null },
    data: { kind: "COURSEWORK", awaitsCopy: false },
  });
  if (count > 0) return null;
  throw new AppError("CONFLICT", "This link has another use. Add a new one from your course.");
}
