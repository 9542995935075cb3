import { afterAll, expect, test } from "vitest";
import { Random } from "../../models/random.js";
import { SEASONS } from "../support/classroom.js";
import { startStubJudge } from "../support/stub-judge.js";
import { MARKUP, useCampus } from "./campus.js";

const rows = new Random(1).shuffled(SEASONS.examples);
const marks = new Map(rows.map(({ text, score }) => [text, score]));
const DRAFT = `Thank you. Go on to say more. ${MARKUP.replace("tilt", "now")}`;
const GUIDANCE = "One mark each for tilt, angle and daylight.";
const fairly = (answer) => ({ score: marks.get(answer), feedback: DRAFT });

const stub = await startStubJudge(fairly);
afterAll(() => stub.close());
const { school, classroom } = useCampus("canvas", undefined, {
  COMARKER_JUDGE_URL: stub.url,
  COMARKER_JUDGE_MODEL: "campus-model",
  COMARKER_JUDGE_MONTHLY_CALLS: "5000",
});

test("an instructor guides the judge, watches it read, accepts a draft and sees where it differs", async () => {
  const room = await classroom({ releasePolicy: "AFTER_REVIEW" });
  const tab = await room.openAs(room.teacher);
  await tab.goTo("Settings");
  await tab.field("Marking guidance").fill(GUIDANCE);
  await tab.sees("Send the judge’s feedback, unread");
  await tab.inspect("judge-settings");
  await tab.button("Save changes").click();
  await expect
    .poll(() => school.app.db.questionVersion.count({ where: { guidance: GUIDANCE } }))
    .toBe(1);

  const [own, ...marked] = rows.slice(0, 15);
  const disputed = { text: marked[0].text, score: marked[0].score === 0 ? 1 : marked[0].score - 1 };
  await room.teacher.addExamples(room.assignment, [disputed, ...marked.slice(1)]);
  let fail;
  const failing = new Promise((resolve) => (fail = () => resolve({ status: 401 })));
  stub.reply = () => failing;
  const student = await room.handIn(own.text);
  await tab.goTo("Overview");
  await tab.sees("The judge has 15 answers left to read");
  await tab.inspect("judge-reading");
  fail();
  await tab.sees("The judge is not answering.");
  await tab.inspect("judge-down");

  stub.reply = fairly;
  const questionId = room.assignment.questions[0].id;
  await school.app.jobs.enqueue(school.app.db, "judge", { questionId });
  const judged = { submissionId: student.id, prediction: { model: { judge: { not: null } } } };
  await expect.poll(() => school.app.db.answer.count({ where: judged })).toBe(1);
  await tab.button("Start marking").click();
  await tab.tool.getByRole("button", { name: /^Answer key/ }).click();
  await tab.sees(GUIDANCE);
  await tab.sees(`Written by a model: ${DRAFT}`);
  await tab.inspect("judge-draft");
  await tab.button("What else moved the score").click();
  await tab.sees("A language model’s reading of the whole answer");
  await tab.button("Add it to the comment").click();
  await tab.field("Give only a total").check();
  await tab.press("a", "Enter");
  await room.gradebook(student, own.score);

  await tab.goTo("Model");
  await tab.sees(/On its own, campus-model agreed with you on 1[34] of 1[45] marked answers/);
  await tab.button("Answers on which it is furthest from you").click();
  await tab.sees(disputed.text);
  await tab.sees("15 of its 5,000 calls");
  await tab.inspect("judge-record");
  await tab.goTo("Settings");
  await tab.tool.getByLabel("Send the judge’s feedback, unread").check();
  await tab.sees("also with the model’s grades that are already out");

  const page = await room.openAs(student);
  await page.sees(`Written by a model: ${DRAFT}`);
  expect(await page.tool.locator("main").innerText()).not.toContain(GUIDANCE);
});

test("an instructor is not told that it takes all of twenty marks", async () => {
  stub.reply = fairly;
  const room = await classroom();
  await room.handInAll([rows[0].text]);
  const tab = await room.openAs(room.teacher);
  await tab.sees("After up to 20 more marks");
  await tab.button("Start marking").click();
  await tab.sees("up to 20 more marks before the model can release grades");
});
