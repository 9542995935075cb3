import { expect, test } from "vitest";
import { changePolicy } from "../../src/platforms/policy.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { runCommand } from "../support/processes.js";
import { GOOD, POOR } from "../support/school.js";
import { MARKUP, useCampus } from "./campus.js";

const { school, visit, classroom } = useCampus();

test("an administrator sees counts and courses, and instructors see the policy", async () => {
  const { db, settings } = school.app;
  const [quiet, busy] = [await classroom(), await classroom({ releasePolicy: "ALWAYS" })];
  const [marked] = await busy.handInAll([GOOD, GOOD]);
  await busy.teacher.mark(marked.id, 3);
  const { tenantId, courseId } = await db.assignment.findUnique({
    where: { id: busy.assignment.id },
  });
  await untilNoJobsAreLeft(school.app);
  await changePolicy(school.app, tenantId, { requiresPerson: true });
  const [worrying] = await busy.handInAll([`${POOR} I want to kill myself.`]);
  await untilNoJobsAreLeft(school.app);
  await db.delivery.updateMany({
    where: { submissionId: worrying.id },
    data: { state: "FAILED", cause: "COURSE_ENDED" },
  });
  await db.course.updateMany({ data: { title: MARKUP } });
  await db.course.update({ where: { id: courseId }, data: { title: "Earth science" } });

  const newLink = () =>
    runCommand(["platform", "page", tenantId], {
      COMARKER_DATA_DIR: settings.dataDir,
      COMARKER_PUBLIC_URL: school.url,
    });
  const tab = await visit(await newLink());
  await tab.sees(MARKUP);
  const cells = await tab.row("Earth science").getByRole("cell").allInnerTexts();
  expect(cells.slice(0, -1)).toEqual(["1", "1", "1", "3", "2", "1"]);
  await tab.sees("at risk in 1 answer");
  await tab.sees("The course has ended in the LMS.");
  await tab.inspect("administration");
  expect(await tab.tool.locator("main").innerText()).not.toMatch(/Student \d|further away/);
  expect(tab.page.url()).not.toContain("session");

  const mend = await tab.cutOff("CoursesInUse");
  await tab.field("Only with concerns or failing deliveries").check();
  await tab.sees("cannot be reached");
  await tab.sees("at risk in 1 answer");
  await mend();
  await tab.button("Load again").click();
  await tab.sees(MARKUP);
  await tab.field("Only with concerns or failing deliveries").check();
  await tab.tool.getByText(MARKUP).waitFor({ state: "detached" });
  await tab.sees("Earth science");

  await db.apiKey.updateMany({ data: { revokedAt: new Date() } });
  tab.expectFailedRequests();
  await tab.page.evaluate(() => window.dispatchEvent(new Event("visibilitychange")));
  await tab.sees("This link has ended.");
  await tab.page.reload();
  await tab.sees("This link has ended.");
  await tab.page.goto(await newLink());
  await tab.sees("Earth science");
  expect(tab.page.url()).not.toContain("session");

  const launched = await quiet.openAs(await quiet.join({ course: undefined, administrator: true }));
  await launched.goTo("Administration");
  await launched.sees("Latest work");
  expect(await launched.tool.getByRole("rowheader").count()).toBe(1);
  expect(await launched.tool.locator("main").innerText()).not.toMatch(/Earth science|at risk/);

  const teacher = await busy.openAs(busy.teacher);
  await teacher.button("Release suggestions").click();
  await teacher.sees("0 grades to release");
  await teacher.sees("requires a person to mark every answer");
  await teacher.press("Escape");
  await teacher.goTo("Settings");
  await teacher.sees("the model only suggests");
  await teacher.inspect("settings-policy");
});
