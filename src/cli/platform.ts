import { Command, InvalidArgumentError, Option } from "commander";
import { DIALECT_NAMES, type DialectName } from "../../lti/platform.js";
import { developerKeyConfiguration } from "../../lti/platforms/canvas.js";
import type { Endpoints } from "../../lti/platforms/dialect.js";
import { dialectOf } from "../../lti/platforms/index.js";
import { toolUrls } from "../../lti/tool.js";
import { AppError } from "../errors.js";
import { createInvitation, INVITATION_HOURS } from "../platforms/invitations.js";
import {
  addPlatform,
  findPlatform,
  listPlatforms,
  type NamedPlatform,
  removePlatform,
  updatePlatform,
} from "../platforms/registry.js";
import { currentKey, rotateKey } from "../platforms/signing-keys.js";
import { readSettings } from "../server/settings.js";
import { withApp } from "./with-app.js";

const PLATFORM = ["<platform>", "its id, name or client id"] as const;
const ANONYMOUS = ["--anonymous", "ask the LMS for no names"] as const;

interface RegistrationFlags extends Partial<Endpoints> {
  name?: string;
  tokenAudience?: string;
  scope?: string[];
}

interface AddFlags extends RegistrationFlags {
  lms: DialectName;
  url?: URL;
  clientId: string;
  deployment?: string[];
  anyDeployment?: boolean;
}

export function platformCommand(): Command {
  const platform = new Command("platform").description("connect and manage LMSs");

  platform
    .command("invite")
    .description("print a one-time link that registers Comarker when pasted into an LMS")
    .option("--name <name>", "what to call the LMS (default: its host name)")
    .option(...ANONYMOUS)
    .option("--hours <n>", "how long the link lasts", wholeNumber(1), INVITATION_HOURS)
    .action(invite);

  withRegistrationFlags(platform.command("add"))
    .description("register an LMS by hand")
    .addOption(
      new Option("--lms <kind>", "which LMS it is").choices(DIALECT_NAMES).makeOptionMandatory(),
    )
    .option("--url <url>", "the Moodle or Canvas site, from which its other URLs follow", siteUrl)
    .requiredOption("--client-id <id>", "the client id that the LMS gave Comarker")
    .option("--deployment <id...>", "the deployments that may launch")
    .addOption(
      new Option("--any-deployment", "let every deployment launch").conflicts("deployment"),
    )
    .action(add);

  withRegistrationFlags(platform.command("update"))
    .description("change a registration")
    .argument(...PLATFORM)
    .option("--client-id <id>", "the client id that the LMS gave Comarker")
    .action((reference: string, { scope, ...flags }: RegistrationFlags) =>
      change(reference, () => ({ ...flags, scopes: scope })),
    );

  platform
    .command("list")
    .description("list the registered LMSs")
    .option("--json", "print JSON")
    .action(list);

  platform
    .command("deployments")
    .description("show or change which deployments may launch")
    .argument(...PLATFORM)
    .option("--allow <id...>", "add these to the list")
    .option("--deny <id...>", "take these off the list")
    .option("--any", "let every deployment launch")
    .option("--no-any", "let only the listed deployments launch")
    .action(changeDeployments);

  platform
    .command("disable")
    .description("refuse an LMS's launches and hold its grades")
    .argument(...PLATFORM)
    .action((reference: string) => change(reference, () => ({ enabled: false })));

  platform
    .command("enable")
    .description("accept an LMS's launches again, and send the grades that were held")
    .argument(...PLATFORM)
    .action((reference: string) => change(reference, () => ({ enabled: true })));

  platform
    .command("remove")
    .description("delete an LMS with all of its courses, work and grades")
    .argument(...PLATFORM)
    .option("--yes", "confirm it")
    .action(remove);

  platform
    .command("canvas-json")
    .description("print the configuration for a Canvas developer key")
    .option(...ANONYMOUS)
    .action(printCanvasJson);

  platform
    .command("pem")
    .description("print the public key, for an LMS that cannot reach /lti/keys")
    .action(() => withApp(async (app) => console.log((await currentKey(app)).publicKey.trim())));

  platform
    .command("rotate-key")
    .description("publish a new signing key, and print it")
    .option("--after <minutes>", "how long the old key goes on signing", wholeNumber(0), 60)
    .addOption(new Option("--revoke", "drop the old keys at once").conflicts("after"))
    .action(rotate);

  return platform;
}

function withRegistrationFlags(command: Command): Command {
  return command
    .option("--name <name>", "what to call the LMS")
    .option("--issuer <issuer>", "the LMS's platform id")
    .option("--authorization-url <url>", "its authentication request URL")
    .option("--token-url <url>", "its access token URL")
    .option("--keys-url <url>", "its public keyset URL")
    .option("--token-audience <audience>", "the audience of token requests, if not the token URL")
    .option("--scope <scope...>", "the scopes that it granted, if not all that Comarker asks for");
}

function wholeNumber(least: number) {
  return (text: string) => {
    if (/^\d{1,6}$/.test(text) && Number(text) >= least) return Number(text);
    throw new InvalidArgumentError(`It must be a whole number from ${least} to 999999.`);
  };
}

function siteUrl(text: string): URL {
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw new InvalidArgumentError("It must start with https:// or http://.");
}

function invite(flags: { name?: string; anonymous?: boolean; hours: number }) {
  return withApp(async (app) => {
    console.log(await createInvitation(app, flags));
    console.error(
      `Paste this into the LMS within ${flags.hours} hours, while Comarker is serving.`,
    );
  });
}

async function add({ lms: dialect, url, deployment, scope, ...flags }: AddFlags) {
  const usual =
    url && dialectOf({ dialect }).endpoints(url.origin + url.pathname.replace(/\/+$/, ""));
  const { issuer, authorizationUrl, tokenUrl, keysUrl } = { ...usual, ...flags };
  if (!issuer || !authorizationUrl || !tokenUrl || !keysUrl) {
    throw new AppError(
      "INVALID_INPUT",
      "Give --url for Moodle or Canvas, or else --issuer, --authorization-url, --token-url and --keys-url.",
    );
  }
  if (!deployment && !flags.anyDeployment) {
    throw new AppError(
      "INVALID_INPUT",
      "Give the LMS's deployment id with --deployment, or --any-deployment.",
    );
  }
  await withApp(async (app) => {
    const { tenantId } = await addPlatform(app, {
      ...flags,
      name: flags.name ?? url?.host ?? issuer,
      dialect,
      issuer,
      authorizationUrl,
      tokenUrl,
      keysUrl,
      deployments: deployment,
      scopes: scope,
    });
    console.log(tenantId);
    const ours = toolUrls(app.settings.publicUrl);
    console.error(`The LMS needs the login URL ${ours.loginUrl}, the launch and redirect URL`);
    console.error(
      `${ours.launchUrl} and the keyset URL ${ours.keysUrl}. Then run "comarker doctor".`,
    );
  });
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
      }));
      console.log(JSON.stringify(rows, null, 2));
    } else if (platforms.length > 0) console.log(platforms.map(summary).join("\n\n"));
    else console.error('No LMS is registered. "comarker platform invite" makes a link for one.');
  });
}

function change(
  reference: string,
  changes: (platform: NamedPlatform) => Parameters<typeof updatePlatform>[2],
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
  return change(reference, ({ deployments, anyDeployment }) => {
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

function printCanvasJson({ anonymous = false }) {
  const { publicUrl } = readSettings(process.env);
  console.log(JSON.stringify(developerKeyConfiguration(publicUrl, anonymous), null, 2));
}

function rotate({ after, revoke }: { after: number; revoke?: boolean }) {
  return withApp(async (app) => {
    const { publicKey, signsFrom } = await rotateKey(app, { afterMinutes: after, revoke });
    console.log(publicKey.trim());
    console.error(
      `This key signs from ${signsFrom.toISOString()}. An LMS that was given a PEM key needs this one then.`,
    );
  });
}
