import { Command } from "commander";
import type { Policy } from "../../access/policy.js";
import {
  findPlatform,
  listPlatforms,
  type NamedPlatform,
  type PlatformChanges,
  removePlatform,
  updatePlatform,
} from "../../platforms/registry.js";
import { AppError } from "../../runtime/errors.js";
import { withApp } from "../with-app.js";

export function commandOnPlatform(name: string): Command {
  return new Command(name).argument("<platform>", "its id, name or client id");
}

export function listingCommands(): Command[] {
  return [
    new Command("list")
      .description("list the registered LMSs")
      .option("--json", "print JSON")
      .action(list),

    commandOnPlatform("deployments")
      .description("change which deployments may launch")
      .option("--allow <id...>", "add these to the list")
      .option("--deny <id...>", "take these off the list")
      .option("--any", "let every deployment launch")
      .option("--no-any", "let only the listed deployments launch")
      .action(changeDeployments),

    commandOnPlatform("disable")
      .description("end an LMS's sessions, refuse its launches and hold its grades")
      .action((reference: string) => changePlatform(reference, () => ({ enabled: false }))),

    commandOnPlatform("enable")
      .description("accept an LMS's launches again, and send the grades that were held")
      .action((reference: string) => changePlatform(reference, () => ({ enabled: true }))),

    commandOnPlatform("remove")
      .description("delete an LMS with all of its courses, work and grades")
      .option("--yes", "confirm it")
      .action(remove),
  ];
}

export function describePolicy({ requiresPerson, leastConfidence, judgeAllowed }: Policy): string {
  return [
    requiresPerson ? "a person marks every answer" : "the model's scores may be released",
    `least confidence ${leastConfidence}`,
    judgeAllowed ? "judge allowed" : "no judge",
  ].join(", ");
}

function summary({
  tenant,
  dialect,
  enabled,
  issuer,
  clientId,
  ...platform
}: NamedPlatform): string {
  const deployments = platform.anyDeployment ? "any" : platform.deployments.join(", ") || "none";
  return [
    `${tenant.name} (${dialect}, ${enabled ? "enabled" : "disabled"})`,
    `  id           ${tenant.id}`,
    `  issuer       ${issuer}`,
    `  client id    ${clientId}`,
    `  deployments  ${deployments}`,
    `  policy       ${describePolicy(tenant)}`,
  ].join("\n");
}

function list({ json }: { json?: boolean }) {
  return withApp(async (app) => {
    const platforms = await listPlatforms(app);
    if (json) {
      const rows = platforms.map(({ tenant, tenantId, ...rest }) => ({
        id: tenantId,
        name: tenant.name,
        ...rest,
        requiresPerson: tenant.requiresPerson,
        leastConfidence: tenant.leastConfidence,
        judgeAllowed: tenant.judgeAllowed,
      }));
      console.log(JSON.stringify(rows, null, 2));
    } else if (platforms.length > 0) {
      console.log(platforms.map(summary).join("\n\n"));
    } else {
      console.error('No LMS is registered. "comarker platform invite" makes a link for one.');
    }
  });
}

/** Changes a platform, and prints it as it then stands. */
export function changePlatform(
  reference: string,
  changes: (platform: NamedPlatform) => PlatformChanges,
) {
  return withApp(async (app) => {
    const platform = await findPlatform(app, reference);
    await updatePlatform(app, platform.tenantId, changes(platform));
    console.log(summary(await findPlatform(app, platform.tenantId)));
  });
}

function changeDeployments(
  reference: string,
  flags: { allow?: string[]; deny?: string[]; any?: boolean },
) {
  const { allow = [], deny = [], any } = flags;
  return changePlatform(reference, ({ deployments, anyDeployment }) => {
    if (deny.length > 0 && (any ?? anyDeployment)) {
      throw new AppError(
        "INVALID_INPUT",
        "Every deployment may launch. Add --no-any, and --allow those that still should.",
      );
    }
    const listed = [...new Set([...deployments, ...allow])];
    return { deployments: listed.filter((id) => !deny.includes(id)), anyDeployment: any };
  });
}

function remove(reference: string, { yes }: { yes?: boolean }) {
  return withApp(async (app) => {
    const { tenantId, tenant } = await findPlatform(app, reference);
    if (!yes) {
      const submissions = await app.db.submission.count({ where: { assignment: { tenantId } } });
      throw new AppError(
        "INVALID_INPUT",
        `This deletes ${tenant.name} for good, with its courses and ${submissions} submissions. Add --yes to go on, or disable it instead.`,
      );
    }
    await removePlatform(app, tenantId);
    console.error(`Removed ${tenant.name}.`);
  });
}
