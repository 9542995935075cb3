import type { Browser } from "playwright-core";
import { afterAll, beforeAll } from "vitest";
import { startSandbox } from "../../lti/sandbox/index.js";
import type { DialectName, LaunchTarget, Sandbox, Tool } from "../../lti/sandbox/index.js";
import { createInvitation } from "../../src/platforms/invitations.js";
import { launchBrowser } from "../support/browser.js";
import { QUESTION, useSchool } from "../support/school.js";
import { Tab } from "./tab.js";

export const KEY_POINTS = ["Earth's axis is tilted", "Sunlight is less direct in winter"];
export const SEASONS_QUESTION = { ...QUESTION, keyPoints: KEY_POINTS.map((text) => ({ text })) };
/** It would run, or breach the content security policy, on a page that took it for markup. */
export const MARKUP = '<img src="x" onerror="throw 1"><b>tilt</b>';

/** The server, a sandbox LMS and Chromium, shared by the tests of one file. */
export function useCampus(
  dialect: DialectName = "canvas",
  storage = process.env.COMARKER_FRAME_STORAGE,
  env: NodeJS.ProcessEnv = {},
) {
  const school = useSchool(env);
  let browser: Browser;
  let site: { lms: Sandbox; tool: Tool };

  beforeAll(async () => {
    const lms = await startSandbox({ dialect });
    const invitation = await createInvitation(school.app);
    const [launched, tool] = await Promise.all([launchBrowser(storage), lms.register(invitation)]);
    browser = launched;
    site = { lms, tool };
  });
  afterAll(() => Promise.all([browser.close(), site.lms.close()]));

  const visit = (url: string) => Tab.open(browser, url);

  async function open(target: LaunchTarget, beside?: Tab): Promise<Tab> {
    const url = site.lms.pageUrl(target);
    const tab = await (beside ? beside.openAnother(url) : visit(url));
    await tab.page.frameLocator("iframe[name=tool]").locator("main.page h1").waitFor();
    return tab;
  }

  /** A course with one assignment. Its students are numbered as they join. */
  async function classroom(settings: object = {}) {
    const { lms } = site;
    const input = { title: "Seasons", questions: [SEASONS_QUESTION], ...settings };
    const room = await school.classroom(site, input, lms.addUser({ name: "Instructor" }));
    const { activity, assignment, teacher } = room;
    let students = 0;
    const join = (person: object = {}) => room.join({ name: `Student ${++students}`, ...person });

    /** A new student's answer. */
    async function handIn(text: string, { blind = false } = {}) {
      const student = await join();
      const id: string = await student.submit(assignment, text);
      await school.app.db.answer.updateMany({ where: { submissionId: id }, data: { blind } });
      return { ...student, id };
    }

    return {
      ...room,
      lms,
      join,
      handIn,
      /** On another device, or `beside` a tab in the same browser. */
      openAs: ({ user }: Pick<LaunchTarget, "user">, beside?: Tab) =>
        open({ user, activity }, beside),
      async handInAll(texts: string[]) {
        const handedIn = [];
        for (const text of texts) handedIn.push(await handIn(text));
        for (const { id } of handedIn) await teacher.scored(id);
        return handedIn;
      },
    };
  }

  return { school, site: () => site, visit, open, classroom };
}
