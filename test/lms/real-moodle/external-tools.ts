/** What a Moodle administrator does under "Manage tools". */
import type { Locator, Page } from "playwright-core";
import { vi } from "vitest";
import { toolUrls } from "../../../lti/tool.js";
import { press } from "../tool-pages.js";
import type { MoodleUser } from "./moodle-user.js";
import { takePicture } from "./pictures.js";

const IN_ACTIVITY_CHOOSER = "2";

export interface ExternalTool {
  id: string;
  clientId: string;
  deploymentId: string;
}

async function manageTools({ page, site }: MoodleUser): Promise<Page> {
  await page.goto(`${site}/mod/lti/toolconfigure.php`);
  await page.waitForFunction("M.util.pending_js.length === 0");
  await page.locator("#tool-list-container:not(.loading)").waitFor();
  return page;
}

async function toolOn(card: Locator): Promise<ExternalTool> {
  return {
    id: (await card.getAttribute("data-type-id"))!,
    clientId: (await card.getAttribute("data-clientid"))!,
    deploymentId: (await card.getAttribute("data-deploymentid"))!,
  };
}

/** Pastes a registration link, and returns the tool with what its page said. */
export async function registerByLink(admin: MoodleUser, link: string, picture?: string) {
  const page = await manageTools(admin);
  await page.fill("#tool-url", link);
  await page.getByRole("button", { name: "Add LTI Advantage" }).click();

  // Another tool on the same host makes Moodle offer to update that one instead.
  const frame = page.frameLocator("#external-registration-template-container iframe");
  const asNew = frame.getByRole("button", { name: "Register as a new external tool" });
  const finish = frame.getByRole("button", { name: "Finish" });
  await asNew.or(finish).waitFor();
  if (await asNew.isVisible()) {
    // The button is shown before Moodle's script has given it a handler.
    await vi.waitUntil(() => asNew.evaluate((button) => button.onclick !== null), 60_000);
    await asNew.click();
  }
  await finish.waitFor();
  const report = await frame.locator("body").innerText();
  if (picture) await takePicture(picture, page);
  await press(frame, "Finish");

  const pending = page.locator(".tool-card", { has: page.getByRole("link", { name: "Activate" }) });
  return { report, tool: await toolOn(pending.last()) };
}

/** Activates the tool that was just registered, and puts it in the activity chooser. */
export async function activateTool(admin: MoodleUser, { id }: ExternalTool): Promise<void> {
  const card = admin.page.locator(`.tool-card[data-type-id="${id}"]`);
  await takePicture("activate", card);
  await card.getByRole("link", { name: "Activate" }).click();
  await card.getByText("Active", { exact: true }).waitFor();
  await openSettings(admin, `update&id=${id}`);
  await admin.submit({ lti_coursevisible: IN_ACTIVITY_CHOOSER }, "Save changes");
}

/** Fills the form as docs/moodle.md says to. */
export async function registerByHand(admin: MoodleUser, toolUrl: string, publicKey: string) {
  const { loginUrl, launchUrl } = toolUrls(toolUrl);
  const name = `Comarker at ${toolUrl}`;
  await openSettings(admin, "add");
  await admin.submit(
    {
      lti_typename: name,
      lti_toolurl: launchUrl,
      lti_ltiversion: "LTI 1.3",
      lti_keytype: "RSA key",
      lti_publickey: publicKey,
      lti_initiatelogin: loginUrl,
      lti_redirectionuris: launchUrl,
      lti_coursevisible: IN_ACTIVITY_CHOOSER,
      lti_contentitem: true,
      lti_toolurl_ContentItemSelectionRequest: launchUrl,
      ltiservice_gradesynchronization: "Use this service for grade sync and column management",
      ltiservice_memberships:
        "Use this service to retrieve members' information as per privacy settings",
      lti_sendname: "Never",
      lti_acceptgrades: "As specified in Deep Linking definition or Delegate to teacher",
    },
    "Save changes",
  );
  return toolOn((await manageTools(admin)).locator(".tool-card", { hasText: name }));
}

export async function deleteTool(admin: MoodleUser, { id }: ExternalTool): Promise<void> {
  await openSettings(admin, `delete&id=${id}`);
}

async function openSettings(admin: MoodleUser, action: string): Promise<void> {
  await admin.open(
    `/mod/lti/typessettings.php?action=${action}&sesskey=${await admin.sessionKey()}`,
  );
}
