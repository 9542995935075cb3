import { expect, test } from "vitest";
import { SEASONS } from "../support/classroom.js";
import { GOOD, QUESTION } from "../support/school.js";
import { KEY_POINTS, useCampus } from "./campus.js";

const { school, site, open, classroom } = useCampus();

/** A question with no model gets one when it is first asked for a score. */
function fitModel({ teacher, assignment }: Awaited<ReturnType<typeof classroom>>) {
  return teacher.one(`{ scoreText(assignmentId: "${assignment.id}", text: "Tilt") { score } }`);
}

test("a German question is seen to be German, and suggested key points count only once confirmed", async () => {
  const { lms, tool } = site();
  const course = lms.addCourse();
  const tab = await open({
    user: lms.addUser({ course, role: "instructor", locale: "de" }),
    course,
    tool,
  });
  const language = () => tab.field("Language of the answers").inputValue();
  await tab.field("Title").fill("Jahreszeiten");
  expect(await language()).toBe("en");
  await tab.field("Question").fill("Warum ist es im Winter kälter als im Sommer?");
  await tab.field("Reference answer 1").fill("Die Erdachse ist geneigt. Die Tage sind kürzer.");
  await expect.poll(language, { timeout: 60_000 }).toBe("de");

  await tab.button("Suggest key points from the reference answer").click();
  await tab.field("Suggestion 2").fill("Im Winter sind die Tage kürzer");
  expect(await tab.field("Key point 1").count()).toBe(0);
  await tab.inspect("setup-suggested-points");
  await tab.button("Use these key points").click();
  await tab.hasFocusOn(tab.field("Key point 1"));
  await tab.button("Add a wrong idea").click();
  await tab.field("Wrong idea 1").fill("Die Erde ist weiter von der Sonne entfernt");
  await tab.field("Tolerance for numbers, in percent").fill("7");
  await tab.button("Create assignment").click();
  await tab.page.getByRole("link", { name: "Jahreszeiten" }).waitFor();

  const where = { question: { assignment: { title: "Jahreszeiten" } } };
  expect(await school.app.db.questionVersion.findFirst({ where })).toMatchObject({
    language: "de",
    tolerance: 0.07,
    wrongIdeas: ["Die Erde ist weiter von der Sonne entfernt"],
    items: [{ text: "Die Erdachse ist geneigt" }, { text: "Im Winter sind die Tage kürzer" }],
  });
});

test("an instructor sets up a quiz on one screen, with a question that they used before", async () => {
  const earlier = await classroom();
  await earlier.teacher.addExamples(earlier.assignment, SEASONS.examples.slice(0, 25));
  await fitModel(earlier);
  const { lms, tool } = site();
  const { user } = earlier.teacher;
  const course = lms.addCourse();
  lms.enrol(user, course, "instructor");
  const tab = await open({ user, course, tool });
  await tab.inspect("setup-blank");

  await tab.field("Title").fill("Weather quiz");
  await tab.field("Question").fill("Why is December cold in Canada?");
  await tab.field("Reference answer 1").fill(QUESTION.references[0]!);
  await tab.button("Add a key point").click();
  await tab.field("Key point 1").fill(KEY_POINTS[0]!);
  await tab.field("Top score").fill("4");
  await tab.button("Source text, word limits and points").click();
  await tab.field("Source text").fill("Ottawa has nine hours of daylight in December.");
  await tab.field("Most words").fill("50");
  await tab.button("Try a sample answer").click();
  await tab.field("Sample answer").fill(GOOD);
  await tab.button("Score it").click();
  await tab.sees(/Suggested: \d \/ 4/);

  await tab.button("Add a question").click();
  const second = tab.region("Question 2");
  await tab.hasFocusOn(tab.field("Question", second));
  await tab.field("Question", second).fill("Which season do you like best?");
  await tab.field("Essay", second).check();
  await tab.button("Add a criterion", second).click();
  await tab.field("Criterion 1").fill("Ideas");

  await tab.button("Reuse a question").click();
  await tab.button(SEASONS.question).waitFor();
  await tab.inspect("setup-reuse");
  await tab.button(SEASONS.question).click();
  await tab.sees("a model that has learnt from 25 marks");

  await tab.field("Attempts").fill("3");
  await tab.field("Attempt that counts").selectOption("BEST");
  await tab.field("Due date").fill("2099-06-01T09:00");
  await tab.field("Release grades").selectOption("AFTER_REVIEW");
  await tab.button("Create assignment").click();
  await tab.page.getByRole("link", { name: "Weather quiz" }).waitFor();

  const activity = course.activities[0]!;
  expect(activity.column?.scoreMaximum).toBe(10);
  const teacher = await school.launch(lms, { user, activity });
  const { assignment } = await teacher.one(`{ viewer { assignment {
    maxAttempts countedAttempt releasePolicy dueAt
    questions { kind maxWords sourceText keyPoints { text } criteria { name } progress { examples } }
  } } }`);
  expect(assignment).toMatchObject({
    maxAttempts: 3,
    countedAttempt: "BEST",
    releasePolicy: "AFTER_REVIEW",
    dueAt: new Date("2099-06-01T09:00").toISOString(),
    questions: [
      {
        maxWords: 50,
        sourceText: expect.stringContaining("Ottawa"),
        keyPoints: [{ text: KEY_POINTS[0] }],
      },
      { kind: "ESSAY", criteria: [{ name: "Ideas" }] },
      { kind: "SHORT_ANSWER", progress: { examples: 25 } },
    ],
  });
});

test("changing the scale after submissions shows whose grade moves, and regrades", async () => {
  const room = await classroom();
  const [student] = await room.handInAll([GOOD]);
  await room.teacher.mark(student!.id, 2);
  const tab = await room.openAs(room.teacher);

  await tab.goTo("Settings");
  await tab.field("Top score").fill("6");
  await tab.sees("A bare total keeps its share of the top score");
  await tab.goTo("Overview");
  await tab.goTo("Settings");
  expect(await tab.field("Top score").inputValue()).toBe("6");
  await tab.button("Save changes").click();
  await tab.row("Student 1").getByRole("cell", { name: "4 / 6" }).waitFor();
  await tab.inspect("settings");
  await tab.button("Save and regrade").click();
  await tab.sees("Your changes are saved.");

  await tab.goTo("Examples");
  await tab.row(GOOD).getByRole("cell", { name: "4", exact: true }).waitFor();
  await expect
    .poll(async () => (await student!.readOwn(student!.id)).grade, { timeout: 60_000 })
    .toMatchObject({ points: 4, maxPoints: 6 });
});

test("a save from an older settings page undoes nothing, and keeps what was typed", async () => {
  const room = await classroom();
  const { teacher, assignment } = room;
  const tab = await room.openAs(teacher);
  await tab.goTo("Settings");
  await tab.field("Title").fill("Seasons and tides");
  await tab.sees("The new title will not reach your LMS.");
  const questions = [...assignment.questions, { ...QUESTION, text: "What causes tides?" }];
  await teacher.update(assignment.id, { questions, releasePolicy: "AFTER_REVIEW" });

  await tab.button("Save changes").click();
  await tab.sees("Nothing was saved");
  await tab.inspect("settings-clash");
  await tab.button("Save changes").click();
  await tab.sees("Your changes are saved.");
  expect(
    await teacher.one(`{ assignment(id: "${assignment.id}") { title releasePolicy maxPoints } }`),
  ).toEqual({
    title: "Seasons and tides",
    releasePolicy: "AFTER_REVIEW",
    maxPoints: 6,
  });
  await tab.button("Remove question").last().click();
  await tab.sees("“What causes tides?” is deleted for good");
});

test("an instructor says what an edit is, and students who have submitted or are writing are told", async () => {
  const room = await classroom();
  const [early] = await room.handInAll([GOOD]);
  await room.teacher.mark(early!.id, 3);
  const writing = await room.openAs(await room.join());
  const tab = await room.openAs(room.teacher);
  await tab.goTo("Settings");
  await tab.field("Question").fill("Why is summer warm?");
  await tab.button("Add a question").click();
  await tab.field("Question").last().fill("What causes tides?");
  await tab.field("Your edit of question 1 is").selectOption("NEW_QUESTION");
  await tab.field("Students who submitted before question 2 was added").selectOption("INVITED");
  await tab.button("Save changes").click();
  await tab.row("Student 1").getByRole("cell", { name: "3 / 6" }).waitFor();
  await tab.inspect("settings-choices");
  await tab.button("Save and regrade").click();
  await tab.sees("Your changes are saved.");

  await writing.field("Your answer").fill(GOOD);
  await writing.sees("Your instructor changed this question while you were writing.");
  await writing.sees("Your instructor added this question while you were writing.");
  expect(await writing.field("Your answer to question 1").inputValue()).toBe(GOOD);
  await writing.inspect("student-question-changed");

  const own = await room.openAs(early!);
  await own.sees(SEASONS.question);
  await own.sees("your instructor invites you to answer it");
  await own.inspect("student-invited");
  await own
    .field("Your answer to the added question, for attempt 1")
    .fill("The Moon pulls the sea.");
  await own.button("Submit this answer").click();
  await own.sees("This answer is waiting to be marked.");
  await room.teacher.mark(early!.id, 2, {}, 1);
  await own.sees("5 / 6");
});

test("an instructor trains a model, reads how it does, and goes back to an earlier one", async () => {
  const room = await classroom();
  const { teacher, assignment } = room;
  await teacher.addExamples(assignment, SEASONS.examples.slice(0, 25));
  await fitModel(room);
  await teacher.addExamples(assignment, SEASONS.examples.slice(25, 50));
  const tab = await room.openAs(teacher);
  await tab.goTo("Model");

  const stream = tab.page.waitForRequest((call) => /TrainingProgress/.test(call.postData() ?? ""));
  await tab.button("Train a model").click();
  await tab.tool.getByRole("progressbar").waitFor();
  await stream;
  await tab.sees("Training finished");
  await tab.sees(/On 50 marked answers .* between \d+% and \d+%/);
  const counts = await tab.field("Confusion matrix").locator("tbody td").allInnerTexts();
  expect(counts.reduce((sum, count) => sum + Number(count), 0)).toBe(50);
  await tab.tool.getByRole("img", { name: /with 25 marks, to .* with 50 marks/ }).waitFor();
  await tab.field("Sample answer").fill(GOOD);
  await tab.button("Score it").click();
  await tab.sees("likely to match your mark");
  await tab.inspect("model");

  await tab.tool.getByRole("button", { name: "Go back to version" }).last().click();
  await tab.sees("from 25 marks");
  await tab.button("Learn from new marks again").click();
  await tab.tool.getByText("The version in use is fixed").waitFor({ state: "detached" });
});
