import { z } from "zod";
import { id, nameFields, nameOf } from "./fields.js";
import { courseRole, isTestUser } from "./roles.js";
import type { Service } from "./service.js";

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
