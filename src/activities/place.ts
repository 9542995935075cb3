import { z } from "zod";
import type { Place } from "../../lti/coursework/coursework.js";
import type { Submission } from "../runtime/db/generated/client.js";

const placeSchema = z.object({
  userId: z.string(),
  attempt: z.string(),
  version: z.string(),
  groupId: z.string().optional(),
});

/** Undefined for a submission that did not come from the LMS, such as a zero for missing work. */
export function placeOf({ origin }: Pick<Submission, "origin">): Place | undefined {
  return placeSchema.safeParse(origin).data;
}
