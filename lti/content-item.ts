import type { Platform } from "./platform.js";
import { dialectOf } from "./platforms/index.js";
import { toolUrls } from "./tool.js";
import { COURSEWORK_PAGE, CUSTOM_PARAMETERS } from "./vocabulary.js";

export interface LinkedAssignment {
  id: string;
  title: string;
  maxPoints: number;
  dueAt: Date | null;
  /** Kept on the column, and carried along when its course is copied. */
  tag: string;
}

/** Deep Linking 2.0, section 3.2: the activity and its gradebook column. */
export function contentItem(publicUrl: string, platform: Platform, assignment: LinkedAssignment) {
  const { id, title, maxPoints, dueAt, tag } = assignment;
  const scoreMaximum = dialectOf(platform).columnMaximum(maxPoints);
  return {
    type: "ltiResourceLink",
    title,
    url: toolUrls(publicUrl).launchUrl,
    // The variables are repeated here because a registration made by hand may lack them.
    custom: { ...CUSTOM_PARAMETERS, comarker_assignment: id },
    lineItem: { label: title, scoreMaximum, resourceId: id, tag, submissionReview: {} },
    submission: dueAt ? { endDateTime: dueAt.toISOString() } : undefined,
  };
}

/** A link for staff, to the work that is already in the course. It has no column. */
export function courseworkItem(publicUrl: string) {
  return {
    type: "ltiResourceLink",
    title: "Mark with Comarker",
    url: toolUrls(publicUrl).launchUrl,
    custom: { ...CUSTOM_PARAMETERS, comarker_page: COURSEWORK_PAGE },
  };
}
