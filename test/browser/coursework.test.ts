import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { connectApi } from "../../src/activities/connect.js";
import { zip } from "../files/sample-files.js";
import { Desk } from "../lms/desk.js";
import { credentialsIn } from "../lms/native-class.js";
import { launch } from "../lms/quiz.js";
import { GOOD } from "../support/school.js";
import { MARKUP, useCampus } from "./campus.js";

const campus = useCampus();

test("a teacher connects Canvas, marks its own assignment, and uploads a zip", async () => {
  const { app, url } = campus.school;
  const { lms, tool } = campus.site();
  await connectApi(app, await app.db.platform.findFirstOrThrow(), credentialsIn(lms, url));
  const course = lms.addCourse();
  const user = lms.addUser({ course, role: "instructor", name: "Instructor" });
  const student = lms.addUser({ course, name: "Student 1" });
  const essay = lms.own.add(course, { title: MARKUP, description: "Why?", postsManually: true });
  lms.own.add(course, { title: "Next week", published: false });
  lms.own.handIn(essay, student, [`<p>${GOOD}</p>`]);

  const picker = await campus.open({ user, course, tool });
  await picker.button("Mark existing work").click();
  await expect.poll(() => course.activities).toHaveLength(1);
  const [activity] = course.activities;
  activity.published = true;
  const tab = await campus.open({ user, activity });
  const opened = tab.page.context().waitForEvent("page");
  await tab.tool.getByRole("link", { name: "Connect to Canvas" }).press("Enter");
  await (await opened).getByRole("link", { name: "Authorize as Instructor" }).click();
  await (await opened).getByText("Comarker is connected to Canvas").waitFor();
  await (await opened).close();

  await tab.sees("It is not published.");
  await tab.inspect("coursework");
  await tab.button(`Mark it here: ${MARKUP}`).click();
  await tab.button("Bring the work in").click();
  await tab.sees("New work comes in from the LMS by itself.");
  await tab.sees("Student 1");
  await tab.inspect("coursework-activity");
  const desk = new Desk(await launch(lms, { user, activity }));
  await desk.open(MARKUP);
  await desk.grade(student, 7);
  expect(lms.own.marksOf(essay, student)).toMatchObject([{ score: 7 }]);

  await tab.button("Work in this course").click();
  const files = { "Student 2/essay.txt": GOOD, "Student 2/sources.txt": "An atlas." };
  await tab.upload("Choose a zip", "Essays.zip", zip(files));
  await tab.sees("work from 2 students");
  await tab.button("It is all one student’s").click();
  await tab.sees(/work from 1 student$/);
  await tab.field("Question").fill("Why?");
  await tab.field("Marked out of").fill("5");
  await tab.inspect("coursework-upload");
  await tab.button("Upload the work").click();
  await tab.sees("1 submission added.");
  await tab.button("Open it").click();
  await tab.sees("Student 2");
  ({ id: desk.assignmentId } = await app.db.assignment.findFirstOrThrow({
    where: { title: "Essays" },
  }));
  await desk.change("openCoursework");
  await desk.mark(await desk.workOf({ name: "Student 2" }), 4);
  const downloaded = tab.page.waitForEvent("download");
  await tab.button("Download the grades").click();
  expect(readFileSync(await (await downloaded).path(), "utf8")).toMatch(/Student 2"?,4,/);
  await tab.inspect("coursework-download");

  const lost = await campus.open({ user: student, activity });
  await lost.inspect("coursework-student");
  expect(await lost.tool.locator("main").innerText()).not.toContain("Essays");
});
