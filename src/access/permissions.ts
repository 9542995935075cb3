import type { ApiKey, KeyScope, Role } from "../runtime/db/generated/client.js";

/** What a caller may do with the things in its reach. */
export const PERMISSIONS = {
  VIEW: "See the question, and one's own work",
  SUBMIT: "Submit answers",
  SCORE: "Score texts without submitting them",
  READ_KEY: "See reference answers, key points and models",
  READ_WORK: "See students' work and its predictions",
  MARK: "Mark answers and reply to appeals",
  AUTHOR: "Set up assignments and train models",
  MANAGE: "Release and withdraw grades, and grant extensions",
  OVERSEE: "See counts of use, failing deliveries and concerns",
  AUDIT: "Read the whole audit trail",
  WEBHOOKS: "Have events sent to a URL",
} as const;
export type Permission = keyof typeof PERMISSIONS;

const STAFF: Permission[] = ["VIEW", "SCORE", "READ_KEY"];

export const ROLE_PERMISSIONS: Record<Role, Permission[]> = {
  INSTRUCTOR: [...STAFF, "READ_WORK", "MARK", "AUTHOR", "MANAGE"],
  ASSISTANT: [...STAFF, "READ_WORK", "MARK"],
  // Without MANAGE, AUTHOR reaches only so far as editing.ts says.
  ADMINISTRATOR: [...STAFF, "AUTHOR", "OVERSEE"],
  LEARNER: ["VIEW", "SUBMIT"],
  OBSERVER: ["VIEW"],
};

const AUDITOR: Permission[] = ["OVERSEE", "AUDIT"];

const SCOPE_PERMISSIONS: Record<KeyScope, Permission[]> = {
  READ: ["VIEW", "READ_KEY", "READ_WORK"],
  SCORE: ["VIEW", "SCORE"],
  MANAGE: [...ROLE_PERMISSIONS.INSTRUCTOR, "SUBMIT", ...AUDITOR, "WEBHOOKS"],
  AUDIT: ["VIEW", ...AUDITOR],
};

export function permissionsOfKey({ scopes }: Pick<ApiKey, "scopes">): Set<Permission> {
  return new Set(scopes.flatMap((scope) => SCOPE_PERMISSIONS[scope]));
}
