import { Command } from "commander";
import { connectionCommands } from "./platform/connection.js";
import { keyCommands } from "./platform/keys.js";
import { listingCommands } from "./platform/listing.js";
import { oversightCommands } from "./platform/oversight.js";
import { registrationCommands } from "./platform/registration.js";

export function platformCommand(): Command {
  const platform = new Command("platform").description("connect and manage LMSs");
  const groups = [
    registrationCommands,
    connectionCommands,
    listingCommands,
    oversightCommands,
    keyCommands,
  ];
  for (const command of groups.flatMap((group) => group())) platform.addCommand(command);
  return platform;
}
