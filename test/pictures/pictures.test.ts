import { beforeAll, expect, test } from "vitest";
import { sweepPictures } from "../../src/pictures/deletion.js";
import { erasePerson } from "../../src/privacy/erase.js";
import { exportPerson } from "../../src/privacy/export.js";
import { copyAssignment } from "../../src/questions/copy.js";
import { contentOf } from "../../src/questions/versions.js";
import { png } from "../support/png.js";
import { GOOD, QUESTION, useSchool } from "../support/school.js";

const school = useSchool();
let platform;
beforeAll(async () => {
  platform = await school.register();
});

async function upload(caller, bytes = png()) {
  const query = "mutation ($base64: String!) { uploadPicture(base64: $base64) { id } }";
  return (await caller.one(query, { base64: bytes.toString("base64") })).id;
}
const showing = (id) => `See ![a graph](picture:${id})`;
const isStored = async (id) => (await school.app.db.picture.count({ where: { id } })) > 0;
const edit = ({ teacher, assignment }, changes) =>
  teacher.update(assignment.id, { questions: [{ ...assignment.questions[0], ...changes }] });

async function sees(caller, id) {
  const { data, errors } = await caller.send(`{ picture(id: "${id}") { mediaType base64 } }`);
  if (errors) expect(errors[0].extensions.code).toBe("NOT_FOUND");
  else expect(data.picture).toEqual({ mediaType: "image/png", base64: png().toString("base64") });
  return !errors;
}

test("only a raster picture of a usable size is stored", async () => {
  const key = await school.key();
  const endlessJpeg = Buffer.concat([Buffer.from("ffd8ffe0", "hex"), Buffer.alloc(2_000_000)]);
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"><script/></svg>';
  for (const bytes of [Buffer.from(svg), png().subarray(0, 18), endlessJpeg])
    await expect(upload(key, bytes)).rejects.toThrow("not a PNG, JPEG, GIF or WebP");
  await expect(upload(key, png(6000, 6000))).rejects.toThrow("picturePixels");
  await expect(upload(key, Buffer.concat([png(), Buffer.alloc(2 ** 21)]))).rejects.toThrow(
    "pictureBytes",
  );
});

test("a student sees the pictures of their question and their grade, and erasure takes the latter", async () => {
  const room = await school.classroom(platform, { releasePolicy: "AFTER_REVIEW" });
  const { teacher, assignment, join } = room;
  const [student, classmate, assistant] = [
    await join(),
    await join(),
    await join({ role: "assistant" }),
  ];
  const [asked, key, remark] = [
    await upload(teacher),
    await upload(teacher),
    await upload(assistant),
  ];
  expect(await sees(student, asked)).toBe(false);
  await edit(room, { text: showing(asked), guidance: showing(key) });
  const submission = await student.submit(assignment, `${GOOD} ${showing(key)}`);
  await teacher.scored(submission);
  expect([
    await sees(student, asked),
    await sees(student, key),
    await sees(assistant, key),
  ]).toEqual([true, false, true]);

  await assistant.mark(submission, 2, { comment: showing(remark) });
  expect([await sees(teacher, remark), await sees(student, remark)]).toEqual([true, false]);
  await teacher.mark(submission, 2, { comment: showing(remark) });
  expect([await sees(student, remark), await sees(classmate, remark)]).toEqual([true, false]);
  expect((await room.gradebook(student, 2)).comments.at(-1)).toMatch(/ See \[Picture: a graph\]$/);

  const [noted, second] = [await upload(assistant), await upload(assistant)];
  const answerId = (await teacher.read(submission)).answers[0].id;
  const { db } = school.app;
  await db.privateNote.create({
    data: { answerId, writtenBy: "", text: showing(noted), createdAt: new Date() },
  });
  await db.secondMark.create({ data: { answerId, comment: showing(second) } });
  for (const aside of [noted, second])
    expect([await sees(teacher, aside), await sees(student, aside)]).toEqual([true, false]);

  const { id } = (await student.one("{ viewer { person { id } } }")).person;
  expect(await exportPerson(school.app, id)).toMatchObject({
    pictures: [remark, noted, second].map((id) => ({ id })),
  });
  await erasePerson(school.app, id);
  expect([await isStored(remark), await isStored(asked)]).toEqual([false, true]);
});

test("a picture follows a copy, opens nowhere else, and goes with the last text that shows it", async () => {
  const { app } = school;
  const room = await school.classroom(platform);
  const [first, second, unused] = [
    await upload(room.teacher),
    await upload(room.teacher),
    await upload(room.teacher),
  ];
  await edit(room, { text: showing(first) });
  // A model reads the two alike, and still the edit is kept.
  await edit(room, { text: showing(second) });
  const question = await room.teacher.one(
    `{ question(id: "${room.assignment.questions[0].id}") { text earlierVersions { text } } }`,
  );
  expect(question).toEqual({
    text: showing(second),
    earlierVersions: [{ text: QUESTION.text }, { text: showing(first) }],
  });
  const version = await app.db.questionVersion.findFirst({ where: { text: showing(second) } });
  expect(contentOf(version).text).toBe("See [Picture: a graph]");

  const pasted = { questions: [{ ...QUESTION, text: showing(second) }] };
  const own = await school.classroom(platform, pasted, room.teacher.user);
  const other = await school.classroom(platform, pasted);
  const stranger = await school.key();
  const elsewhere = await stranger.create(pasted);
  expect([
    await sees(await own.join(), second),
    await sees(other.teacher, second),
    await sees(stranger, second),
  ]).toEqual([true, false, false]);

  const { id: courseId } = (await other.teacher.one("{ viewer { course { id } } }")).course;
  const copy = await app.db.$transaction((tx) =>
    copyAssignment(app, tx, room.assignment.id, { courseId }),
  );
  const remove = (caller, { id }) => caller.one(`mutation { deleteAssignment(id: "${id}") }`);
  await remove(room.teacher, room.assignment);
  await remove(other.teacher, other.assignment);
  expect([await isStored(first), await sees(other.teacher, second)]).toEqual([false, true]);

  await sweepPictures(app);
  expect(await isStored(unused)).toBe(true);
  await sweepPictures({ db: app.db, now: () => new Date(Date.now() + 15 * 24 * 3600_000) });
  expect([await isStored(unused), await isStored(second)]).toEqual([false, true]);
  await remove(stranger, elsewhere);
  await remove(own.teacher, own.assignment);
  await remove(other.teacher, copy);
  expect(await isStored(second)).toBe(false);
});
