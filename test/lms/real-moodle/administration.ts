/** What a Moodle administrator does, through Moodle's own pages. */
import { randomBytes } from "node:crypto";
import type { Login, MoodleUser } from "./moodle-user.js";

const HTTP_SECURITY = "/admin/settings.php?section=httpsecurity";
const BLOCKED_HOSTS = "s__curlsecurityblockedhosts";
const ALLOWED_PORTS = "s__curlsecurityallowedport";
const LOOPBACK = ["127.0.0.0/8", "127.0.0.1", "localhost", "0000::1"];
export const ROLE_IDS = { teacher: "3", nonEditingTeacher: "4", student: "5" };

export interface Account extends Login {
  id: string;
  name: string;
}

const unique = () => randomBytes(4).toString("hex");

/** Which hosts and ports Moodle's server may call. Each is a list, with one entry to a line. */
export interface CallRules {
  blockedHosts: string;
  allowedPorts: string;
}

export async function readCallRules(admin: MoodleUser): Promise<CallRules> {
  const page = await admin.open(HTTP_SECURITY);
  return {
    blockedHosts: await page.inputValue(`[name=${BLOCKED_HOSTS}]`),
    allowedPorts: await page.inputValue(`[name=${ALLOWED_PORTS}]`),
  };
}

export async function setCallRules(admin: MoodleUser, rules: CallRules): Promise<void> {
  await admin.open(HTTP_SECURITY);
  await admin.submit(
    { [BLOCKED_HOSTS]: rules.blockedHosts, [ALLOWED_PORTS]: rules.allowedPorts },
    "Save changes",
  );
}

/** The same rules, but letting Moodle fetch the tool's keys from loopback. */
export function allowing(toolUrl: string, { blockedHosts, allowedPorts }: CallRules): CallRules {
  const stillBlocked = blockedHosts.split("\n").filter((host) => !LOOPBACK.includes(host.trim()));
  return {
    blockedHosts: stillBlocked.join("\n"),
    // An empty list already allows every port.
    allowedPorts: allowedPorts && `${allowedPorts}\n${new URL(toolUrl).port}`,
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

async function openEnrolments(admin: MoodleUser, courseId: string, search = "") {
  const page = await admin.open(`/enrol/instances.php?id=${courseId}`);
  const link = page.locator('a[href*="/enrol/manual/manage.php"]').first();
  await page.goto(`${await link.getAttribute("href")}&addselect_searchtext=${search}`);
  return page;
}

export async function enrol(
  admin: MoodleUser,
  courseId: string,
  account: Account,
  role: keyof typeof ROLE_IDS,
): Promise<void> {
  const page = await openEnrolments(admin, courseId, account.username);
  await page.selectOption("#addselect", account.id);
  await page.selectOption("[name=roleid]", ROLE_IDS[role]);
  await page.click("#add");
  await page.locator(`#removeselect option[value="${account.id}"]`).waitFor({ state: "attached" });
}

/** Does nothing if the person is not enrolled. */
export async function unenrol(admin: MoodleUser, courseId: string, userId: string): Promise<void> {
  const page = await openEnrolments(admin, courseId);
  const option = page.locator(`#removeselect option[value="${userId}"]`);
  if ((await option.count()) === 0) return;
  await page.selectOption("#removeselect", userId);
  await page.click("#remove");
  await option.waitFor({ state: "detached" });
}
