import { Gradebook } from "../../../lti/gradebook.js";
import { dialectOf } from "../../../lti/platforms/index.js";
import { reviewUrl } from "../../../lti/tool.js";
import type { Platform } from "../../runtime/db/generated/client.js";
import type { Needs } from "../../runtime/runtime.js";
import type { Destination } from "../destination.js";
import { provideColumn } from "./column.js";
import { missingLink } from "./gradebook-link.js";

/** The gradebook of one LMS, through LTI's Assignment and Grade Services. */
export function agsDestination(
  app: Needs<"db" | "lms" | "settings" | "now">,
  platform: Platform,
): Destination {
  const dialect = dialectOf(platform);
  return {
    concurrency: dialect.concurrency,
    async open({ placementId, userId, submissionId, attempt }) {
      const placement = await app.db.placement.findUniqueOrThrow({ where: { id: placementId } });
      const missing = missingLink(placement);
      if (missing) return missing;
      const gradebook = new Gradebook(app.lms.service(platform, placement.scopes));
      const url = placement.lineItemUrl ?? (await provideColumn(app, gradebook, placementId));
      if (url === null) return "COLUMN_PENDING";
      const work = {
        userId,
        hasWork: attempt > 0,
        reviewUrl: reviewUrl(app.settings.publicUrl, submissionId),
      };
      return {
        habits: dialect,
        canRead: gradebook.canReadResults,
        read: () => gradebook.result(url, userId),
        readMaximum: async () =>
          gradebook.canReadColumns ? (await gradebook.column(url)).scoreMaximum : undefined,
        write: (post, deadline) => gradebook.postScore(url, { ...post, ...work }, deadline),
      };
    },
  };
}
