import type { ApiKey, Session } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { type Permission, permissionsOfKey, ROLE_PERMISSIONS } from "./permissions.js";
import { limitsOf, roleInCourse } from "./staff-role.js";
import { hashToken, SESSION_PREFIX } from "./tokens.js";

/** Whoever makes a request: a person in one launch, or an API key. */
export interface Principal {
  /** The person's id, or the key's. */
  id: string;
  tenantId: string;
  /** Null for a key that reaches its whole tenant. */
  courseId: string | null;
  permissions: ReadonlySet<Permission>;
  /** Lists of ids of groups or students. They reach only students whom every list takes in. */
  limits: string[][];
  /** Null for a key. Its role is the one that they have now, which the launch's may not be. */
  session: Session | null;
}

export async function authenticate(app: Needs<"db" | "now">, token: string): Promise<Principal> {
  return token.startsWith(SESSION_PREFIX) ? fromSession(app, token) : fromKey(app, token);
}

async function fromSession(app: Needs<"db" | "now">, token: string): Promise<Principal> {
  const session = await app.db.session.findUnique({
    where: { tokenHash: hashToken(token), expiresAt: { gt: app.now() } },
    include: { person: { select: { tenantId: true } } },
  });
  if (!session) {
    throw new AppError(
      "UNAUTHENTICATED",
      "This session has ended. Open the activity again from your course.",
    );
  }
  const { personId, courseId } = session;
  const isStaff = session.role === "INSTRUCTOR" || session.role === "ASSISTANT";
  // Read at each request, so that an instructor's word holds in the sessions that are open.
  const enrolment = isStaff
    ? await app.db.enrolment.findUnique({ where: { courseId_personId: { courseId, personId } } })
    : null;
  // Whoever the LMS limits to part of a class marks it as an assistant, whose every view honours limits.
  const role = session.isLimited ? "ASSISTANT" : roleInCourse(session.role, enrolment);
  const inCourse = enrolment && roleInCourse(session.role, enrolment) === "ASSISTANT";
  return {
    id: personId,
    tenantId: session.person.tenantId,
    courseId,
    permissions: new Set(ROLE_PERMISSIONS[role]),
    limits: [
      ...(inCourse ? await limitsOf(app.db, enrolment) : []),
      ...(session.isLimited ? [session.studentIds] : []),
    ],
    session: { ...session, role },
  };
}

async function fromKey(app: Needs<"db" | "now">, token: string): Promise<Principal> {
  const key = await app.db.apiKey.findUnique({ where: { tokenHash: hashToken(token) } });
  if (!key || key.revokedAt || (key.expiresAt && key.expiresAt <= app.now())) {
    throw new AppError(
      "UNAUTHENTICATED",
      "This API key is unknown, revoked or expired. Make one with `comarker api-key create`.",
    );
  }
  return principalOfKey(key);
}

export function principalOfKey(key: ApiKey): Principal {
  return {
    id: key.id,
    tenantId: key.tenantId,
    courseId: key.courseId,
    permissions: permissionsOfKey(key),
    limits: [],
    session: null,
  };
}
