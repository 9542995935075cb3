import { z } from "zod";
import { id, nameFields, nameOf } from "./fields.js";
import { type Belonging, belongingSchema } from "./groups.js";
import { courseRole, isTestUser } from "./roles.js";
import type { Service } from "./service.js";
import { CLAIM } from "./vocabulary.js";

const MEDIA_TYPE = "application/vnd.ims.lti-nrps.v2.membershipcontainer+json";

const memberSchema = z
  .object({ user_id: id, roles: z.array(z.string()), status: z.string().nullish(), ...nameFields })
  .transform((member) => ({
    userId: member.user_id,
    name: nameOf(member),
    role: courseRole(member.roles),
    isTestUser: isTestUser(member.roles),
    isActive: (member.status ?? "Active") === "Active",
  }));
export type Member = z.infer<typeof memberSchema>;

const pageSchema = z.object({ members: z.array(memberSchema) }).transform((page) => page.members);

/** Everyone active in a course, by Names and Role Provisioning Services 2.0. */
export async function readRoster(service: Service, url: string): Promise<Member[]> {
  const members = await service.list(url, MEDIA_TYPE, pageSchema);
  return members.filter((member) => member.isActive);
}

/** Canvas's REST API knows a person by this, and not by their LTI subject. */
const apiId = z
  .object({ canvas_user_id: id.pipe(z.string().regex(/^\d+$/)).optional().catch(undefined) })
  .transform(({ canvas_user_id }) => ({ lmsUserId: canvas_user_id }));

const belongingsSchema = z
  .object({
    members: z.array(
      z.object({
        user_id: id,
        message: z
          .array(z.object({ [CLAIM.custom]: z.intersection(belongingSchema, apiId) }))
          .catch([]),
      }),
    ),
  })
  .transform(({ members }) =>
    members.map(({ user_id, message }) => ({ userId: user_id, ...message[0]?.[CLAIM.custom] })),
  );

/**
 * Each member's sections and groups. Canvas adds to a member the custom claim of their launch when
 * `rlid` is given, and with the course's own id there it lists everyone (memberships_provider.rb).
 */
export function readBelongings(
  service: Service,
  url: string,
  courseId: string,
): Promise<(Belonging & { userId: string; lmsUserId?: string })[]> {
  const withMessages = new URL(url);
  withMessages.searchParams.set("rlid", courseId);
  return service.list(withMessages.href, MEDIA_TYPE, belongingsSchema);
}
