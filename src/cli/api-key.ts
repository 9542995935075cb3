import { Command, InvalidArgumentError, Option } from "commander";
import { createApiKey, listApiKeys, revokeApiKey } from "../access/api-keys.js";
import type { KeyScope } from "../runtime/db/generated/client.js";
import { withApp } from "./with-app.js";

const SCOPES = { read: "READ", score: "SCORE", audit: "AUDIT", manage: "MANAGE" } satisfies Record<
  string,
  KeyScope
>;
const DAY_MS = 24 * 60 * 60 * 1000;

interface CreateOptions {
  name: string;
  tenant?: string;
  course?: string;
  scope?: (keyof typeof SCOPES)[];
  days?: number;
}

export function apiKeyCommand(): Command {
  const command = new Command("api-key").description(
    "make, list and revoke keys for the GraphQL API",
  );

  command
    .command("create")
    .description("print a new key, which is shown only this once")
    .requiredOption("--name <name>", "what the key is for")
    .option("--tenant <id>", "reach this tenant's assignments (default: a workspace of its own)")
    .option("--course <id>", "reach only this course's assignments")
    .addOption(
      new Option("--scope <scope...>", "what it may do (default: manage)").choices(
        Object.keys(SCOPES),
      ),
    )
    .option("--days <n>", "expire after this many days", days)
    .action((options: CreateOptions) =>
      withApp(async (app) => {
        const { token } = await createApiKey(app, {
          name: options.name,
          tenantId: options.tenant,
          courseId: options.course,
          scopes: options.scope?.map((scope) => SCOPES[scope]),
          expiresAt: options.days
            ? new Date(app.now().getTime() + options.days * DAY_MS)
            : undefined,
        });
        console.log(token);
      }),
    );

  command
    .command("list")
    .description("print each key's id, name, reach and expiry, as one line of JSON")
    .action(() =>
      withApp(async (app) => {
        for (const key of await listApiKeys(app)) console.log(JSON.stringify(key));
      }),
    );

  command
    .command("revoke")
    .description("stop a key from working, at once")
    .argument("<id>", "the id that `list` shows")
    .action((id: string) => withApp((app) => revokeApiKey(app, id)));

  return command;
}

function days(value: string): number {
  const count = Number(value);
  if (count > 0 && count <= 36_500) return count;
  throw new InvalidArgumentError("Give a number above 0, and at most 36500.");
}
