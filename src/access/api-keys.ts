import type { Transaction } from "../runtime/db/database.js";
import type { ApiKey, KeyScope, Prisma } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { audit } from "./audit.js";
import { hashToken, KEY_PREFIX, newToken } from "./tokens.js";

export interface NewApiKey {
  name: string;
  tenantId?: string;
  courseId?: string;
  scopes?: KeyScope[];
  expiresAt?: Date;
}

/** A key that names neither a tenant nor a course gets a workspace of its own. */
export async function createApiKey(
  app: Needs<"db">,
  request: NewApiKey,
): Promise<{ token: string; key: ApiKey }> {
  const { name, courseId, expiresAt, scopes = ["MANAGE"] } = request;
  if (name.trim() === "") throw new AppError("INVALID_INPUT", "Give the key a name.");
  if (scopes.every((scope) => scope === "AUDIT") && !request.tenantId && !courseId) {
    throw new AppError(
      "INVALID_INPUT",
      "An auditor's key needs --tenant or --course. A workspace of its own would have nothing to read.",
    );
  }
  const token = newToken(KEY_PREFIX);
  return app.db.$transaction(async (tx) => {
    const tenantId = await tenantFor(tx, request);
    const key = await tx.apiKey.create({
      data: { name, tenantId, courseId, scopes, expiresAt, tokenHash: hashToken(token) },
    });
    const detail = { scopes, courseId: key.courseId, expiresAt: key.expiresAt };
    await audit(tx, { tenantId, actor: null, action: "KEY_CREATED", subjectId: key.id, detail });
    return { token, key };
  });
}

async function tenantFor(tx: Transaction, { name, tenantId, courseId }: NewApiKey) {
  if (courseId !== undefined) {
    const course = await tx.course.findFirst({ where: { id: courseId, tenantId } });
    if (!course) throw new AppError("NOT_FOUND", `There is no course ${courseId}.`);
    return course.tenantId;
  }
  if (tenantId === undefined) return (await tx.tenant.create({ data: { name } })).id;
  if (!(await tx.tenant.findUnique({ where: { id: tenantId } }))) {
    throw new AppError("NOT_FOUND", `There is no tenant ${tenantId}.`);
  }
  return tenantId;
}

/** Those that are neither revoked nor expired. */
export function liveKeys(now: Date): Prisma.ApiKeyWhereInput {
  return { revokedAt: null, OR: [{ expiresAt: null }, { expiresAt: { gt: now } }] };
}

export function listApiKeys(app: Needs<"db">): Promise<Omit<ApiKey, "tokenHash">[]> {
  return app.db.apiKey.findMany({ omit: { tokenHash: true }, orderBy: { id: "asc" } });
}

export async function revokeApiKey(app: Needs<"db" | "now">, id: string): Promise<void> {
  await app.db.$transaction(async (tx) => {
    const key = await tx.apiKey.findUnique({ where: { id } });
    if (!key) {
      throw new AppError("NOT_FOUND", "No key has that id. `comarker api-key list` shows the ids.");
    }
    if (key.revokedAt) return;
    await tx.apiKey.update({ where: { id }, data: { revokedAt: app.now() } });
    await audit(tx, { tenantId: key.tenantId, actor: null, action: "KEY_REVOKED", subjectId: id });
  });
}
