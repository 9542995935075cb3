import { z } from "zod";
import { webUrl } from "../../lti/fields.js";
import { DIALECT_NAMES } from "../../lti/platform.js";
import { WANTED_SCOPES } from "../../lti/vocabulary.js";
import { audit } from "../access/audit.js";
import { wakeTenant } from "../passback/queue-delivery.js";
import { type Platform, Prisma, type Tenant } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import { parseInput } from "../runtime/input.js";
import type { Needs } from "../runtime/runtime.js";

const word = z.string().trim().min(1);

const platformSchema = z.object({
  name: word,
  dialect: z.enum(DIALECT_NAMES),
  issuer: word,
  clientId: word,
  authorizationUrl: webUrl,
  tokenUrl: webUrl,
  keysUrl: webUrl,
  tokenAudience: word.nullish(),
  deployments: z.array(word).optional(),
  anyDeployment: z.boolean().optional(),
  scopes: z.array(webUrl).optional(),
});
const changesSchema = platformSchema.extend({ enabled: z.boolean() }).partial();

export type PlatformChanges = z.input<typeof changesSchema>;
export type NamedPlatform = Platform & { tenant: Tenant };

/** A second registration under one issuer and client id would take over the first one's courses. */
function refuseCollision(error: unknown): never {
  if (!(error instanceof Prisma.PrismaClientKnownRequestError) || error.code !== "P2002")
    throw error;
  throw new AppError(
    "CONFLICT",
    "An LMS with this issuer and client id is registered already. If it is the same one, change it " +
      'with "comarker platform update". If it is another site, give that site its own issuer or a new client id.',
  );
}

export async function addPlatform(
  app: Needs<"db">,
  input: z.input<typeof platformSchema>,
): Promise<Platform> {
  const {
    name,
    scopes = WANTED_SCOPES,
    deployments = [],
    ...fields
  } = parseInput(platformSchema, input);
  return app.db
    .$transaction(async (tx) => {
      const platform = await tx.platform.create({
        data: { ...fields, scopes, deployments, origins: [], tenant: { create: { name } } },
      });
      await audit(tx, { tenantId: platform.tenantId, actor: null, action: "PLATFORM_ADDED" });
      return platform;
    })
    .catch(refuseCollision);
}

export async function updatePlatform(
  app: Needs<"db" | "jobs" | "now">,
  tenantId: string,
  changes: PlatformChanges,
): Promise<Platform> {
  const { name, ...fields } = parseInput(changesSchema, changes);
  return app.db
    .$transaction(async (tx) => {
      await audit(tx, { tenantId, actor: null, action: "PLATFORM_CHANGED", detail: fields });
      if (fields.enabled === false)
        await tx.session.deleteMany({ where: { course: { tenantId } } });
      // The change may be what its waiting grades needed.
      await tx.delivery.updateMany({
        where: { tenantId, nextAttemptAt: { gt: app.now() } },
        data: { nextAttemptAt: app.now() },
      });
      await wakeTenant(app, tx, tenantId);
      return tx.platform.update({
        where: { tenantId },
        data: { ...fields, tenant: { update: { name } } },
      });
    })
    .catch(refuseCollision);
}

/** Deletes the registration with all of its courses, people, work and grades. */
export async function removePlatform(app: Needs<"db">, tenantId: string): Promise<void> {
  await app.db.$transaction(async (tx) => {
    await tx.tenant.delete({ where: { id: tenantId } });
    // Its own trail goes with it.
    await audit(tx, {
      tenantId: null,
      actor: null,
      action: "PLATFORM_REMOVED",
      subjectId: tenantId,
    });
  });
}

export function listPlatforms(app: Needs<"db">): Promise<NamedPlatform[]> {
  return app.db.platform.findMany({ include: { tenant: true }, orderBy: { tenantId: "asc" } });
}

/** Finds the one platform with this id, name or client id. */
export async function findPlatform(app: Needs<"db">, reference: string): Promise<NamedPlatform> {
  const [platform, another] = (await listPlatforms(app)).filter(({ tenant, clientId }) =>
    [tenant.id, tenant.name, clientId].includes(reference),
  );
  if (platform && !another) return platform;
  const problem = platform ? "Several platforms go" : "No platform goes";
  throw new AppError(
    platform ? "INVALID_INPUT" : "NOT_FOUND",
    `${problem} by "${reference}". Give an id from "comarker platform list".`,
  );
}
