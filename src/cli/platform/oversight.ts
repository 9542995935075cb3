import type { Command } from "commander";
import { createApiKey } from "../../access/api-keys.js";
import type { Policy } from "../../access/policy.js";
import { changePolicy } from "../../platforms/policy.js";
import { findPlatform } from "../../platforms/registry.js";
import { AppError } from "../../runtime/errors.js";
import { probability, wholeNumberFrom } from "../option-values.js";
import { withApp } from "../with-app.js";
import { commandOnPlatform, describePolicy } from "./listing.js";

const HOUR_MS = 60 * 60 * 1000;
const MOST_HOURS = 366 * 24;

interface PolicyFlags {
  requirePerson?: boolean;
  leastConfidence?: number;
  judge?: boolean;
}

export function oversightCommands(): Command[] {
  return [
    commandOnPlatform("policy")
      .description("print or change the rules that an LMS's instructors cannot loosen")
      .option("--require-person", "release no score that a person has not marked")
      .option("--no-require-person", "let instructors release the model's scores")
      .option("--least-confidence <n>", "release no model's score below this, 0 to 1", probability)
      .option("--judge", "let its students' text go to the judge")
      .option("--no-judge", "keep it from the judge")
      .action(setPolicy),

    commandOnPlatform("page")
      .description("print a link to the administrator's page for a whole LMS")
      .option("--hours <n>", "how long the link lasts", wholeNumberFrom(1), 24)
      .action(printPageLink),
  ];
}

function setPolicy(reference: string, { requirePerson, leastConfidence, judge }: PolicyFlags) {
  const changes: Partial<Policy> = {
    requiresPerson: requirePerson,
    leastConfidence,
    judgeAllowed: judge,
  };
  return withApp(async (app) => {
    const { tenantId } = await findPlatform(app, reference);
    console.log(describePolicy(await changePolicy(app, tenantId, changes)));
  });
}

function printPageLink(reference: string, { hours }: { hours: number }) {
  if (hours > MOST_HOURS)
    throw new AppError("INVALID_INPUT", `A link lasts at most ${MOST_HOURS} hours.`);
  return withApp(async (app) => {
    const { tenantId } = await findPlatform(app, reference);
    const { token, key } = await createApiKey(app, {
      name: "Administrator's page",
      tenantId,
      scopes: ["AUDIT"],
      expiresAt: new Date(app.now().getTime() + hours * HOUR_MS),
    });
    console.log(`${app.settings.publicUrl}/app/#session=${token}`);
    console.error(
      `For ${hours} h, whoever has this link can read that page and the audit trail. "comarker api-key revoke ${key.id}" ends it sooner.`,
    );
  });
}
