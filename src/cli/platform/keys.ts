import { Command, Option } from "commander";
import { audit } from "../../access/audit.js";
import { currentKey, rotateKey } from "../../runtime/lms/signing-keys.js";
import { wholeNumberFrom } from "../option-values.js";
import { withApp } from "../with-app.js";

export function keyCommands(): Command[] {
  return [
    new Command("pem")
      .description("print the public key, for an LMS that cannot reach /lti/keys")
      .action(() => withApp(async (app) => console.log((await currentKey(app)).publicKey.trim()))),

    new Command("rotate-key")
      .description("publish a new signing key, and print it")
      .option("--after <minutes>", "how long the old key goes on signing", wholeNumberFrom(0), 60)
      .addOption(new Option("--revoke", "drop the old keys at once").conflicts("after"))
      .action(rotate),
  ];
}

function rotate({ after, revoke }: { after: number; revoke?: boolean }) {
  return withApp(async (app) => {
    const { kid, publicKey, signsFrom } = await rotateKey(app, { afterMinutes: after, revoke });
    const detail = { kid, signsFrom, revoked: revoke === true };
    await audit(app.db, { tenantId: null, actor: null, action: "SIGNING_KEY_ROTATED", detail });
    console.log(publicKey.trim());
    console.error(
      `This key signs from ${signsFrom.toISOString()}. An LMS that was given a PEM key needs this one then.`,
    );
  });
}
