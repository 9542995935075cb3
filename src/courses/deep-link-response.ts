import { z } from "zod";
import { contentItem, type LinkedAssignment } from "../../lti/content-item.js";
import { deepLinkingSchema } from "../../lti/launch.js";
import { deepLinkingResponse } from "../../lti/ltijs/index.js";
import type { Platform, Session } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { columnTagFor } from "./column-tag.js";

const requestSchema = z.object({ deploymentId: z.string(), settings: deepLinkingSchema });

/** The signed message that adds the assignment, with its column, to the course. */
export function deepLinkResponse(
  app: Needs<"db" | "lms" | "settings">,
  session: Pick<Session, "courseId" | "deepLinking">,
  assignment: Omit<LinkedAssignment, "tag">,
): Promise<{ returnUrl: string; jwt: string }> {
  const tag = columnTagFor(app, assignment.id);
  return answerDeepLinking(app, session, (platform) =>
    contentItem(app.settings.publicUrl, platform, { ...assignment, tag }),
  );
}

export async function answerDeepLinking(
  app: Needs<"db" | "lms">,
  session: Pick<Session, "courseId" | "deepLinking">,
  itemFor: (platform: Platform) => { type: string },
): Promise<{ returnUrl: string; jwt: string }> {
  const request = requestSchema.safeParse(session.deepLinking).data;
  const platform = await app.db.platform.findFirst({
    where: { enabled: true, tenant: { courses: { some: { id: session.courseId } } } },
  });
  if (!request || !platform) {
    throw new AppError(
      "FORBIDDEN",
      "The LMS is not waiting for an activity. Add one from the course.",
    );
  }
  const item = itemFor(platform);
  if (!request.settings.accept_types.includes(item.type)) {
    throw new AppError(
      "LMS_REFUSED",
      "The LMS takes no activity here. Add Comarker as an activity or an assignment.",
    );
  }
  const jwt = await deepLinkingResponse(platform, await app.lms.signingKey(), request, item);
  return { returnUrl: request.settings.deep_link_return_url, jwt };
}
