import { beforeAll, expect, onTestFinished, test } from "vitest";
import { deleteUnusedUploads } from "../../src/intake/uploads.js";
import { erasePerson } from "../../src/privacy/erase.js";
import { exportPerson } from "../../src/privacy/export.js";
import { odt } from "../files/sample-files.js";
import { GOOD, POOR, QUESTION, useSchool } from "../support/school.js";

const HOUR_MS = 3_600_000;
const school = useSchool();
let site;
beforeAll(async () => {
  site = await school.register();
});

async function writer(settings = {}) {
  const room = await school.classroom(site, settings);
  const student = await room.join();
  const questionId = room.assignment.questions.at(-1).id;
  return {
    ...room,
    student,
    questionId,
    save: (text, edit?) =>
      student.one(
        `mutation ($text: String!, $edit: EditInput) {
          saveDraft(questionId: "${questionId}", text: $text, edit: $edit) { revision } }`,
        { text, edit },
      ),
    hand: (answer, by = student) =>
      by.submit(room.assignment, null, { answers: [{ questionId, ...answer }] }),
    upload: async (name, text) =>
      (
        await student.one(
          `mutation ($name: String!, $base64: String!) {
            uploadAnswer(name: $name, file: { base64: $base64 }) { upload { id name } } }`,
          { name, base64: Buffer.from(text).toString("base64") },
        )
      ).upload,
  };
}

function travel(hours) {
  const now = school.app.now;
  school.app.now = () => new Date(now().getTime() + hours * HOUR_MS);
  onTestFinished(() => void (school.app.now = now));
}

test("a page replaces only its own earlier edits, and the draft that it saw", async () => {
  const { save, hand } = await writer();
  const seen = (await save("The", { editor: "a", number: 1 })).revision;
  await save("The axis", { editor: "a", number: 3 });
  await expect(save("The a", { editor: "a", number: 2 })).rejects.toThrow("CONFLICT");
  const stale = { editor: "b", number: 1, seen };
  await expect(save(POOR, stale)).rejects.toThrow("CONFLICT");
  await expect(hand({ text: POOR, edit: stale })).rejects.toThrow("CONFLICT");

  const { revision } = await save(GOOD, { editor: "a", number: 4 });
  await hand({ text: POOR, edit: { ...stale, seen: revision } });
});

test("a save that arrives after its page has submitted brings back no older draft", async () => {
  const { save, hand, student, questionId } = await writer();
  await hand({ text: GOOD, edit: { editor: "a", number: 5 } });
  await expect(save(POOR, { editor: "a", number: 4 })).rejects.toThrow("has been submitted");
  const draft = () => student.one(`{ question(id: "${questionId}") { myDraft { text } } }`);
  expect(await draft()).toEqual({ myDraft: null });
  await save(POOR, { editor: "a", number: 7 });
  expect(await draft()).toEqual({ myDraft: { text: POOR } });
});

test("a removed question leaves its drafts to their writers", async () => {
  const { save, student, teacher, assignment } = await writer({ questions: [QUESTION, QUESTION] });
  await save(GOOD);
  await teacher.update(assignment.id, { questions: assignment.questions.slice(0, 1) });
  const { myWork } = await student.one(
    `{ assignment(id: "${assignment.id}") { myWork { textsSetAside { text } } } }`,
  );
  expect(myWork.textsSetAside).toEqual([{ text: GOOD }]);
});

test("a file is its writer's alone, has a harmless name, and is exported and erased with them", async () => {
  const { upload, hand, join, student } = await writer();
  const { id: uploadId, name } = await upload("../essay.html", GOOD);
  expect(name).toBe("..essay.html.txt");
  await expect(hand({ text: GOOD, uploadId }, await join())).rejects.toThrow("no longer here");
  await hand({ text: GOOD, uploadId });
  await upload("unused.txt", POOR);
  travel(15 * 24);
  await deleteUnusedUploads(school.app);

  const { id } = await school.app.db.person.findFirst({ where: { externalId: student.user.id } });
  expect((await exportPerson(school.app, id)).uploads).toMatchObject([
    { base64: Buffer.from(GOOD).toString("base64") },
  ]);
  await erasePerson(school.app, id);
  expect(await school.app.db.upload.count({ where: { id: uploadId } })).toBe(0);
});

test("a model releases no grade for a file with a picture, and says why", async () => {
  const { upload, hand, student, teacher } = await writer({ releasePolicy: "ALWAYS" });
  const picture = `<draw:frame svg:width="5cm" svg:height="5cm"><draw:image/></draw:frame>`;
  const { id: uploadId } = await upload("a.odt", odt(`<text:p>${GOOD}${picture}</text:p>`));
  const id = await hand({ text: GOOD, uploadId });
  expect(await teacher.scored(id)).toMatchObject({
    state: "WAITING",
    answers: [{ prediction: { flags: ["UNREAD_CONTENT"] } }],
  });
  const { answers } = await student.read(id, "answers { upload { unread } }");
  expect(answers[0].upload.unread).toContain("a picture");
});

test("a session lasts while it is used, for a day at most, and idle polling does not renew it", async () => {
  const { student, join } = await writer();
  const idle = await join();
  const status = async (caller, headers = {}) =>
    (await caller.post("{ viewer { role } }", {}, headers)).status;
  const statuses = [];
  for (let hours = 3.5; hours < 25; hours += 3.5) {
    travel(3.5);
    statuses.push([await status(student), await status(idle, { "comarker-idle": "true" })]);
  }
  expect(statuses).toEqual([[200, 200], ...Array(5).fill([200, 401]), [401, 401]]);
});

test("a second reason joins the open appeal, and a reply can follow the mark that closed it", async () => {
  const { student, teacher, hand } = await writer();
  const id = await hand({ text: GOOD });
  await teacher.mark(id, 1);
  const appeal = (reason) =>
    student.one(
      `mutation { openAppeal(submissionId: "${id}", reason: "${reason}") { id reason } }`,
    );
  await appeal("One.");
  await appeal("Two.");
  const open = await appeal("Two.");
  expect(open.reason).toBe("One.\n\nTwo.");
  await teacher.mark(id, 2, { answersAppeal: true });
  const reply = (text) =>
    teacher.one(`mutation { resolveAppeal(id: "${open.id}", reply: "${text}") { reply } }`);
  expect(await reply("Agreed.")).toEqual({ reply: "Agreed." });
  await expect(reply("No.")).rejects.toThrow("CONFLICT");
});
