/** What a Moodle administrator does, through Moodle's own pages. */
import { randomBytes } from "node:crypto";
import type { Login, MoodleUser } from "./moodle-user.js";

const HTTP_SECURITY = "/admin/settings.php?section=httpsecurity";
const BLOCKED_HOSTS = "s__curlsecurityblockedhosts";
const ALLOWED_PORTS = "s__curlsecurityallowedport";
const LOOPBACK = ["127.0.0.0/8", "127.0.0.1", "localhost", "0000::1"];
const ROLE_IDS = { teacher: "3", student: "5" };

export interface Account extends Login {
  id: string;
  name: string;
}

const unique = () => randomBytes(4).toString("hex");

/** Lets Moodle fetch the tool's keys from loopback. Returns a function that undoes this. */
export async function allowTool(admin: MoodleUser, toolUrl: string) {
  const page = await admin.open(HTTP_SECURITY);
  const hosts = await page.inputValue(`[name=${BLOCKED_HOSTS}]`);
  const ports = await page.inputValue(`[name=${ALLOWED_PORTS}]`);
  const stillBlocked = hosts.split("\n").filter((host) => !LOOPBACK.includes(host.trim()));
  await admin.submit(
    {
      [BLOCKED_HOSTS]: stillBlocked.join("\n"),
      // An empty list already allows every port.
      [ALLOWED_PORTS]: ports && `${ports}\n${new URL(toolUrl).port}`,
    },
    "Save changes",
  );
  return async () => {
    await admin.open(HTTP_SECURITY);
    await admin.submit({ [BLOCKED_HOSTS]: hosts, [ALLOWED_PORTS]: ports }, "Save changes");
  };
}

export async function createCourse(admin: MoodleUser, title: string): Promise<string> {
  await admin.open("/course/edit.php?category=1");
  await admin.submit({ fullname: title, shortname: `comarker-${unique()}` }, "Save and display");
  return new URL(admin.plain.url()).searchParams.get("id")!;
}

export async function createAccount(admin: MoodleUser, name: string): Promise<Account> {
  const username = `comarker-${unique()}`;
  const password = `Aa1-${unique()}${unique()}`;
  const [firstname, lastname] = name.split(" ") as [string, string];
  const email = `${username}@example.com`;
  await admin.open("/user/editadvanced.php?id=-1");
  await admin.submit(
    { username, newpassword: password, firstname, lastname, email },
    "Create user",
  );

  const page = await admin.open(
    `/admin/roles/check.php?contextid=1&reportuser_searchtext=${email}`,
  );
  const id = await page.locator("#reportuser option", { hasText: email }).getAttribute("value");
  return { id: id!, name, username, password };
}

export async function enrol(
  admin: MoodleUser,
  courseId: string,
  account: Account,
  role: keyof typeof ROLE_IDS,
) {
  const page = await admin.open(`/enrol/instances.php?id=${courseId}`);
  const manage = await page
    .locator('a[href*="/enrol/manual/manage.php"]')
    .first()
    .getAttribute("href");
  await page.goto(`${manage}&addselect_searchtext=${account.username}`);
  await page.selectOption("#addselect", account.id);
  await page.selectOption("[name=roleid]", ROLE_IDS[role]);
  await page.click("#add");
  await page.locator(`#removeselect option[value="${account.id}"]`).waitFor({ state: "attached" });
}

/** Registers the tool by its link, activates it and puts it in the activity chooser. */
export async function registerTool(admin: MoodleUser, link: string): Promise<string> {
  const { page } = admin;
  await page.goto(`${admin.site}/mod/lti/toolconfigure.php`);
  await page.locator("#tool-list-container:not(.loading)").waitFor();
  await page.fill("#tool-url", link);
  await page.getByRole("button", { name: "Add LTI Advantage" }).click();

  // A tool from an earlier run on the same host makes Moodle offer to update that one instead.
  const frame = page.frameLocator("#external-registration-template-container iframe");
  const asNew = frame.getByRole("button", { name: "Register as a new external tool" });
  const finish = frame.getByRole("button", { name: "Finish" });
  await asNew.or(finish).waitFor();
  if (await asNew.isVisible()) await asNew.click();

  const card = page
    .locator(".tool-card", { has: page.getByRole("link", { name: "Activate" }) })
    .last();
  const toolId = (await card.getAttribute("data-type-id"))!;
  await card.getByRole("link", { name: "Activate" }).click();
  await page
    .locator(`.tool-card[data-type-id="${toolId}"]`)
    .getByText("Active", { exact: true })
    .waitFor();

  await admin.open(await toolSettingsPath(admin, "update", toolId));
  await admin.submit({ lti_coursevisible: "2" }, "Save changes");
  return toolId;
}

export async function deleteTool(admin: MoodleUser, toolId: string): Promise<void> {
  await admin.open(await toolSettingsPath(admin, "delete", toolId));
}

async function toolSettingsPath(admin: MoodleUser, action: string, toolId: string) {
  return `/mod/lti/typessettings.php?action=${action}&id=${toolId}&sesskey=${await admin.sessionKey()}`;
}
