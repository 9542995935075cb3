/** Turns a tool's signed selection into activities (LTI Deep Linking 2.0, section 4.5). */
import { z } from "zod";
import { deploymentOf } from "./launch-claims.js";
import type { Activity, Course, Tool } from "./records.js";
import { parseOrRefuse } from "./refusal.js";
import { customParameters } from "./registration-request.js";
import type { Site } from "./site.js";
import { verifyFromTool } from "./tool-signature.js";
import { claim, deepLinkingClaim } from "./vocabulary.js";

export const lineItemSchema = z.object({
  label: z.string().min(1).optional(),
  scoreMaximum: z.number().positive(),
  resourceId: z.string().optional(),
  tag: z.string().optional(),
  submissionReview: z
    .object({ url: z.url().optional(), custom: customParameters.optional() })
    .optional(),
});

const period = z.object({ endDateTime: z.coerce.date().optional() }).optional();

const contentItems = z.array(
  z.object({
    type: z.literal("ltiResourceLink"),
    title: z.string().optional(),
    url: z.url().optional(),
    custom: customParameters.optional(),
    lineItem: lineItemSchema.optional(),
    submission: period,
    available: period,
  }),
);

/** Moodle puts an item into its activity form, which will not save any other maximum grade. */
const moodleActivityForms = z.array(
  z.object({ lineItem: z.object({ scoreMaximum: z.int().min(1).max(100) }).optional() }),
);

export async function acceptDeepLink(
  site: Site,
  { course, tool }: { course: Course; tool: Tool },
  form: unknown,
): Promise<Activity[]> {
  const { JWT } = parseOrRefuse(z.object({ JWT: z.jwt() }), form, 400);
  const claims = await verifyFromTool(site, tool, JWT, {
    issuer: tool.clientId,
    audience: site.issuer,
    requiredClaims: ["iat", "exp", "nonce"],
  });
  const envelope = z.object({
    [claim("message_type")]: z.literal("LtiDeepLinkingResponse"),
    [claim("version")]: z.literal("1.3.0"),
    [claim("deployment_id")]: z.literal(deploymentOf(course, tool)),
  });
  parseOrRefuse(envelope, claims, 400);
  const items = parseOrRefuse(contentItems, claims[deepLinkingClaim("content_items")] ?? [], 400);

  if (site.dialect.name === "moodle") parseOrRefuse(moodleActivityForms, items, 400);

  return items.map(({ title, url, custom, lineItem, submission, available }) => {
    // Moodle ignores dates. Canvas applies them, and leaves a new assignment unpublished.
    const canvasSettings = site.dialect.name === "canvas" && {
      dueAt: submission?.endDateTime,
      lockAt: available?.endDateTime,
      published: false,
    };
    return site.addActivity({ course, tool, title, url, custom, lineItem, ...canvasSettings });
  });
}
