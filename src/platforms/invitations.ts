import { dialectOf } from "../../lti/platforms/index.js";
import { register } from "../../lti/registration.js";
import { toolUrls } from "../../lti/tool.js";
import { audit } from "../access/audit.js";
import { hashToken, newToken } from "../access/tokens.js";
import type { Platform } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { addPlatform } from "./registry.js";

export const INVITATION_HOURS = 24;
const MAX_HOURS = 30 * 24;

interface InvitationOptions {
  /** What to call the LMS. By default, its host name. */
  name?: string;
  anonymous?: boolean;
  hours?: number;
}

/** Returns the link to paste into the LMS. Only a hash of it is stored. */
export async function createInvitation(
  app: Needs<"db" | "settings" | "now">,
  { name, anonymous = false, hours = INVITATION_HOURS }: InvitationOptions = {},
): Promise<string> {
  if (hours > MAX_HOURS)
    throw new AppError("INVALID_INPUT", `A link lasts at most ${MAX_HOURS} hours.`);
  const token = newToken("cmi_");
  const expiresAt = new Date(app.now().getTime() + hours * 60 * 60 * 1000);
  await app.db.$transaction(async (tx) => {
    await tx.invitation.create({
      data: { tokenHash: hashToken(token), name: name?.trim() || null, anonymous, expiresAt },
    });
    const detail = { anonymous, expiresAt };
    await audit(tx, { tenantId: null, actor: null, action: "PLATFORM_INVITED", detail });
  });
  return `${toolUrls(app.settings.publicUrl).registerUrl}?invitation=${token}`;
}

/** Registers the LMS that opened an invitation. A failed attempt leaves the link usable. */
export async function acceptInvitation(
  app: Needs<"db" | "lms" | "settings" | "now">,
  token: string,
  lms: { configurationUrl: string; registrationToken?: string },
): Promise<Platform> {
  const tokenHash = hashToken(token);
  const [invitation] = await app.db.invitation.updateManyAndReturn({
    where: { tokenHash, usedAt: null, expiresAt: { gt: app.now() } },
    data: { usedAt: app.now() },
  });
  if (!invitation) {
    throw new AppError(
      "FORBIDDEN",
      'This registration link is wrong, used or expired. Make a new one with "comarker platform invite".',
    );
  }
  try {
    const { publicUrl } = app.settings;
    const registration = await register(app.lms.http, {
      ...lms,
      publicUrl,
      anonymous: invitation.anonymous,
    });
    return await addPlatform(app, {
      ...registration,
      name: invitation.name ?? new URL(registration.tokenUrl).host,
      anyDeployment: dialectOf(registration).deploysPerCourse,
    });
  } catch (error) {
    await app.db.invitation.update({ where: { tokenHash }, data: { usedAt: null } });
    throw error;
  }
}
