// What a person typed is never lost, whether or not the browser gives the frame storage.
import { readFile } from "node:fs/promises";
import { describe, expect, test } from "vitest";
import { GOOD, POOR, until } from "../support/school.js";
import { SEASONS_QUESTION, useCampus } from "./campus.js";

describe.each(["allowed", "denied"])("with storage in frames %s", (storage) => {
  const { school, site, open, classroom } = useCampus("canvas", storage);
  const box = (tab) => tab.field("Your answer");
  /** The pages look the same either way. */
  const inspect = (tab, name) => storage === "allowed" && tab.inspect(name);
  const own = ({ user }) => ({ person: { externalId: user.id } });
  const savedDraft = (student, holds) =>
    until(async () => (await school.app.db.draft.findFirst({ where: own(student) }))?.text, holds);
  const endSession = (person) =>
    school.app.db.session.updateMany({ where: own(person), data: { expiresAt: new Date(0) } });

  test("an old tab neither overwrites a newer draft nor hands its own in, and both texts are kept", async () => {
    const room = await classroom();
    const student = await room.join();
    const [typist, submitter] = [await room.openAs(student), await room.openAs(student)];
    await box(submitter).fill(POOR);
    await submitter.sees("Draft saved");
    await box(typist).fill(GOOD);
    await typist.sees(POOR, typist.region("Another draft"));
    await inspect(typist, "student-clash");
    expect(await typist.button("Submit").isDisabled()).toBe(true);
    await savedDraft(student, (text) => text === POOR);
    await typist.button("Keep what is in the box").click();
    await savedDraft(student, (text) => text === GOOD);

    await submitter.button("Submit").click();
    await submitter.sees("Nothing was submitted");
    await until(
      () => box(submitter).inputValue(),
      (text) => text === GOOD,
    );
    await submitter.tool.getByRole("button", { name: /Set aside/ }).click();
    await submitter.button("Put it in the box").click();
    await submitter.button("Submit").click();
    await submitter.sees("Waiting for your instructor");
    await submitter.sees(POOR, submitter.tool.locator(".own-answer"));
    const aside = await school.app.db.textSetAside.findMany({ where: own(student) });
    expect(aside.map(({ text }) => text)).toContain(GOOD);
  });

  test("an old tab follows an attempt from elsewhere, or asks if it has text of its own", async () => {
    const room = await classroom({ maxAttempts: 3 });
    const student = await room.join();
    const tab = await room.openAs(student);
    const comeBack = (to, text) =>
      until(async () => {
        await to.tool.evaluate(() => dispatchEvent(new Event("visibilitychange")));
        await to.page.waitForTimeout(500);
        return to.tool.getByText(text).count();
      }, Boolean);
    await box(tab).fill(POOR);
    await tab.sees("Draft saved");
    await student.submit(room.assignment, GOOD);
    await comeBack(tab, "has saved or submitted another text");
    await tab.sees(GOOD, tab.region("Another draft"));
    expect(await tab.button("Submit").isDisabled()).toBe(true);

    const reader = await room.openAs(student);
    await reader.button("Try again").click();
    await student.submit(room.assignment, "The tilt.");
    await comeBack(reader, "Attempt 2 holds this text");
    expect(await box(reader).inputValue()).toBe("The tilt.");
  });

  test("steady typing is saved, a hung save blocks no Submit, and a second draft stays in reach", async () => {
    const room = await classroom({ maxAttempts: 2, acceptsLateWork: false });
    const student = await room.join();
    const tab = await room.openAs(student);
    let isSaved = false;
    void savedDraft(student, Boolean).then(() => (isSaved = true));
    while (!isSaved) await box(tab).pressSequentially("tilt ", { delay: 50 });

    const hang = (route) => route.request().postData()?.includes("SaveDraft") || route.fallback();
    tab.expectFailedRequests();
    await tab.page.route("**/graphql", hang);
    const hung = tab.page.waitForRequest((request) => request.postData()?.includes("SaveDraft"));
    await box(tab).fill(GOOD);
    await hung;
    await tab.button("Submit").click();
    await tab.sees("Waiting for your instructor");
    await tab.page.unroute("**/graphql", hang);

    await tab.button("Try again").click();
    await box(tab).fill(POOR);
    await tab.button("Back to attempt 1").click();
    await savedDraft(student, (text) => text === POOR);
    await school.app.db.assignment.update({
      where: { id: room.assignment.id },
      data: { dueAt: new Date(1) },
    });
    await school.app.db.extension.deleteMany({ where: own(student) });
    await tab.tool.evaluate(() => location.reload());
    await tab.sees("The deadline has passed");
    await tab.button("Open your unsubmitted draft").click();
    expect(await box(tab).inputValue()).toBe(POOR);
  });

  test("offline text outlives its tab where it can, and the page says which is true", async () => {
    const room = await classroom();
    const student = await room.join();
    const tab = await room.openAs(student);
    await tab.cutOff("SaveDraft");
    await box(tab).fill(GOOD);
    await tab.sees(storage === "allowed" ? "They are kept in this browser" : "Copy your answer");
    await inspect(tab, "student-offline");
    const classmate = await room.openAs(await room.join(), tab);
    expect(await box(classmate).inputValue()).toBe("");
    await tab.page.close();

    const next = await room.openAs(student, classmate);
    expect(await box(next).inputValue()).toBe(storage === "allowed" ? GOOD : "");
    if (storage === "denied") return;
    await next.sees("Draft saved");
    expect(await next.tool.evaluate(() => localStorage.length)).toBe(0);
  });

  test("a page whose session has ended carries on once its own person launches again", async () => {
    const room = await classroom();
    const student = await room.join();
    const tab = await room.openAs(student);
    tab.expectFailedRequests();
    await endSession(student);
    await box(tab).fill(GOOD);
    await tab.region("Signed out").waitFor();
    await inspect(tab, "student-signed-out");
    await room.openAs(await room.join(), tab);
    expect(await tab.region("Signed out").count()).toBe(1);
    await room.openAs(student, tab);
    await tab.sees("Draft saved");
    await tab.button("Submit").click();
    await tab.sees("Waiting for your instructor");

    await room.handInAll([POOR]);
    const marker = await room.openAs(room.teacher);
    marker.expectFailedRequests();
    await marker.button("Start marking").click();
    await marker.hasFocusOn(marker.region("Answer"));
    const reconnect = await marker.cutOff("ClaimMarking");
    // It ends as the mark leaves, or another call could find that out before the keys are pressed.
    let ended;
    await marker.page.route("**/graphql", async (route) => {
      if (route.request().postData()?.includes(" MarkAnswers("))
        await (ended ??= endSession(room.teacher));
      await route.fallback();
    });
    await marker.press("t", "2", "Enter");
    await marker.hasFocusOn(marker.region("Signed out"));
    await marker.press("3", "Enter");
    await reconnect();
    await room.openAs(room.teacher, marker);
    const where = { answer: { submission: { assignmentId: room.assignment.id } } };
    const marks = await until(
      () => school.app.db.mark.findMany({ where }),
      (all) => all.length > 0,
    );
    expect(marks).toMatchObject([{ score: 2 }]);
  });

  test("a file replaces typed text with a way back, and the marker can open it", async () => {
    const room = await classroom();
    const tab = await room.openAs(await room.join());
    await box(tab).fill("See my file.");
    await tab.upload("Upload a file", "mine.txt", Buffer.from(GOOD));
    await tab.button("Undo, and bring back my earlier text").click();
    expect(await box(tab).inputValue()).toBe("See my file.");
    await tab.upload("Upload a file", "mine.txt", Buffer.from(GOOD));
    await tab.button("Submit").click();
    await tab.sees("Handed in with mine.txt");
    await tab.sees(GOOD, tab.tool.locator(".own-answer"));

    const marker = await room.openAs(room.teacher);
    await marker.button("Start marking").click();
    const [download] = await Promise.all([
      marker.page.waitForEvent("download"),
      marker.button("Open the original file").click(),
    ]);
    expect(await readFile(await download.path(), "utf8")).toBe(GOOD);
  });

  test("what was written for a removed or rewritten question is kept, and the student is told", async () => {
    const room = await classroom({ questions: [SEASONS_QUESTION, SEASONS_QUESTION] });
    const student = await room.join();
    const tab = await room.openAs(student);
    await tab.field("Your answer to question 1").fill(POOR);
    await savedDraft(student, Boolean);
    const [{ id }] = room.assignment.questions;
    await room.teacher.update(room.assignment.id, { questions: [{ id, text: "What are tides?" }] });
    const later = await room.openAs(student);
    await later.sees("Your instructor changed this question");

    await tab.field("Your answer to question 2").fill(GOOD);
    await tab.sees("Your instructor removed a question");
    await tab.tool.getByRole("button", { name: /For a removed question/ }).click();
    await tab.sees(GOOD);
    await inspect(tab, "student-removed-question");
  });

  test("appeals, replies and comments outlast a change of tab, and the student sees every one", async () => {
    const room = await classroom();
    const [student] = await room.handInAll([GOOD]);
    await room.teacher.mark(student.id, 1, { comment: "Thin." });
    const appeal = (reason) =>
      student.one(
        `mutation { openAppeal(submissionId: "${student.id}", reason: "${reason}") { id } }`,
      );
    const first = await appeal("Look at the tilt.");
    await room.teacher.run(`mutation { resolveAppeal(id: "${first.id}", reply: "I did.") { id } }`);
    await appeal("And the light.");

    const tab = await room.openAs(room.teacher);
    const openWork = () => tab.tool.locator("button[id^=open-]").press("Enter");
    await openWork();
    await tab.field("Reply").fill("You are right.");
    await tab.field("Comment").fill("Better than I thought.");
    await tab.goTo("Model");
    await room.teacher.mark(student.id, 3, { answersAppeal: true });
    await tab.field("Reply").waitFor({ state: "detached" });
    // React Query does not ask again for what it fetched under a second ago.
    await tab.page.waitForTimeout(1_000);
    await tab.goTo("Overview");
    await openWork();
    await tab.sees("This appeal is closed, and your reply has not been sent.");
    await tab.button("Save mark").click();
    await tab.tool.getByRole("alert").waitFor();
    expect(await tab.field("Comment").inputValue()).toBe("Better than I thought.");
    expect((await room.teacher.read(student.id)).grade.points).toBe(3);
    await tab.button("Send the reply").click();
    await tab.field("Reply").waitFor({ state: "detached" });

    const page = await room.openAs(student);
    for (const text of ["Look at the tilt.", "I did.", "And the light.", "You are right."]) {
      await page.sees(text);
    }
    await inspect(page, "student-appeals");
  });

  test("a new assignment's form comes back, or the browser asks before it goes", async () => {
    const { lms, tool } = site();
    const course = lms.addCourse();
    const target = { user: lms.addUser({ course, role: "instructor" }), course, tool };
    const tab = await open(target);
    await tab.field("Title").click();
    await tab.field("Title").fill("Tides");
    if (storage === "denied") {
      const asked = tab.page.waitForEvent("dialog");
      await tab.page.close({ runBeforeUnload: true });
      expect((await asked).type()).toBe("beforeunload");
      return;
    }
    const next = await open(target, tab);
    expect(await next.field("Title").inputValue()).toBe("Tides");
    await next.button("Start afresh").click();
    expect(await next.field("Title").inputValue()).toBe("");
  });
});
