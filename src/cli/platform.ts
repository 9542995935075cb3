import { Command } from "commander";
import { keyCommands } from "./platform/keys.js";
import { listingCommands } from "./platform/listing.js";
import { registrationCommands } from "./platform/registration.js";

export function platformCommand(): Command {
  const platform = new Command("platform").description("connect and manage LMSs");
  for (const command of [...registrationCommands(), ...listingCommands(), ...keyCommands()]) {
    platform.addCommand(command);
  }
  return platform;
}
