/** A real Moodle with the plugin and its token, set up as docs/moodle.md says, and courses on it. */
import { afterAll, beforeAll } from "vitest";
import { packagePath } from "../../../models/package-root.js";
import { connectApi } from "../../../src/activities/connect.js";
import { createInvitation } from "../../../src/platforms/invitations.js";
import { launchBrowser } from "../../support/browser.js";
import { startTestServer } from "../../support/server.js";
import { Desk } from "../desk.js";
import { Session } from "../session.js";
import { press } from "../tool-pages.js";
import * as administration from "./administration.js";
import { activateTool, deleteTool, registerByLink } from "./external-tools.js";
import { type Login, MoodleUser } from "./moodle-user.js";
import {
  addModule,
  type Module,
  readColumn,
  SET_UP_FUNCTIONS,
  type Student,
} from "./own-activities.js";
import { openActivity, saveActivity, selectContent } from "./teaching.js";
import * as services from "./web-services.js";

export const SLOW_MS = 900_000;

export function useConnectedSite(url: string, login: Login) {
  const site = {
    url,
    /** Run last to first when the tests end. */
    undo: [],
    logIn: (account: Login) => MoodleUser.logIn(site.browser, url, account),
    async connect(secret: string) {
      const { app } = site.server;
      return connectApi(app, await app.db.platform.findFirstOrThrow(), { secret });
    },
  };

  beforeAll(async () => {
    const server = await startTestServer({ COMARKER_PRIVATE_LMS_HOSTS: new URL(url).hostname });
    Object.assign(site, { server, browser: await launchBrowser() });
    site.undo.push(server.close, () => site.browser.close());
    const admin = await site.logIn(login);
    const rules = await administration.readCallRules(admin);
    await administration.setCallRules(admin, administration.allowing(server.url, rules));
    await services.enableMobileApp(admin);
    const { token, remove } = await services.createService(
      admin,
      await admin.userId(),
      SET_UP_FUNCTIONS,
    );
    site.undo.push(remove, () => administration.setCallRules(admin, rules));

    const { tool } = await registerByLink(admin, await createInvitation(server.app));
    site.undo.push(() => deleteTool(admin, tool));
    await activateTool(admin, tool);
    await services.installPlugin(admin, token, packagePath("dist/local_comarker.zip"));
    await site.connect(await services.createPluginToken(admin));
    const account = await administration.createAccount(admin, "Instructor 1");
    Object.assign(site, { admin, token, tool, account, teacher: await site.logIn(account) });
  }, SLOW_MS);

  afterAll(async () => {
    for (const step of site.undo.reverse()) await step();
  });
  return site;
}

async function enrolStudents({ url, token }, courseid: string, length: number): Promise<Student[]> {
  const users = Array.from({ length }, (_, place) => {
    const username = `comarker-${services.unique()}`;
    const names = { firstname: "Student", lastname: String(place + 1).padStart(2, "0") };
    return {
      username,
      password: `Aa1-${services.unique()}`,
      email: `${username}@example.com`,
      ...names,
    };
  });
  const made = await token.call("core_user_create_users", { users });
  const roleid = administration.ROLE_IDS.student;
  const enrolments = made.map(({ id }) => ({ roleid, userid: id, courseid }));
  await token.call("enrol_manual_enrol_users", { enrolments });
  const students = [];
  for (const [place, user] of users.entries()) {
    const known = { id: String(made[place].id), name: `Student ${user.lastname}` };
    students.push({ ...user, ...known, token: await services.Token.of(url, user) });
  }
  return students;
}

/** Keep it to a hundred grades. Past that, a new activity hides the gradebook until cron has run. */
export async function openCourse(site, size: number) {
  const { admin, teacher, token } = site;
  const id = await administration.createCourse(admin, "Earth science, in Moodle");
  await administration.enrol(admin, id, site.account, "teacher");
  const students = await enrolStudents(site, id, size);
  await press(await selectContent(teacher, id, site.tool.id), "Mark existing work");
  await saveActivity(teacher);

  async function launch(user: MoodleUser) {
    const launched = user.page.waitForResponse(`${site.server.url}/lti/launch`);
    const frame = await openActivity(user, id);
    return { frame, desk: new Desk(new Session((await launched).headers().location ?? "")) };
  }

  return {
    ...{ id, students, launch, desk: (await launch(teacher)).desk },
    add: (type: "assign" | "quiz", fields) => addModule(teacher, token, id, type, fields),
    gradebook: async (module: Module, some = students) =>
      (await readColumn(teacher, id, module, some)).grades,
    async addGroup(name: string, members: { id: string }[]): Promise<void> {
      const groups = [{ courseid: id, name, description: "" }];
      const [{ id: groupid }] = await token.call("core_group_create_groups", { groups });
      await token.call("core_group_add_group_members", {
        members: members.map((member) => ({ groupid, userid: member.id })),
      });
    },
  };
}
