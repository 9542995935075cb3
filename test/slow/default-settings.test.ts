// The server as it is installed, with the sentence encoder and the reader on. It fails if they cannot be downloaded.
import { expect, test } from "vitest";
import { erasePerson } from "../../src/privacy/erase.js";
import { startServer } from "../../src/server/server.js";
import { Caller, SEASONS } from "../support/classroom.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { GOOD, POOR, useSchool } from "../support/school.js";

const school = useSchool({
  COMARKER_ENCODER: undefined,
  COMARKER_READER: undefined,
  COMARKER_THREADS: undefined,
});

test("an answer goes from launch to gradebook, and each text is read once and erased with its writer", async () => {
  const { db } = school.app;
  const idle = () => untilNoJobsAreLeft(school.app);
  const room = await school.classroom(await school.register());
  const { assignment, teacher } = room;
  await teacher.addExamples(assignment);
  const [ada, bo] = [await room.join(), await room.join()];
  const [good, poor] = [await ada.submit(assignment, GOOD), await bo.submit(assignment, POOR)];
  await idle();
  await teacher.mark(poor, 0);
  await idle();

  const { grade } = await teacher.read(good);
  expect(grade).toMatchObject({ points: 3, parts: [{ givenBy: "MODEL" }] });
  await room.gradebook(ada, 3);
  await room.gradebook(bo, 0);
  const { servingModel } = await teacher.one(
    `{ question(id: "${assignment.questions[0].id}") { servingModel { warnings } } }`,
  );
  expect(servingModel.warnings, "both networks took part").toEqual([]);

  // A reading that is made again is offered to the table again, even though its key is there.
  const { pool } = school.app.jobs;
  await pool.query(`
    CREATE TABLE offered (key text);
    CREATE FUNCTION note() RETURNS trigger LANGUAGE plpgsql
      AS $$ BEGIN INSERT INTO offered VALUES (NEW.key); RETURN NEW; END $$;
    CREATE TRIGGER note BEFORE INSERT ON "Reading" FOR EACH ROW EXECUTE FUNCTION note()`);
  const readings = await db.reading.count();
  const models = await db.modelVersion.count();
  expect(readings).toBeGreaterThanOrEqual(new Set(SEASONS.examples.map(({ text }) => text)).size);

  await teacher.mark(poor, 1);
  await teacher.update(assignment.id, {
    questions: [{ id: assignment.questions[0].id, scale: { max: 6 }, points: 12 }],
  });
  await idle();
  await room.gradebook(bo, 1);
  expect(await db.modelVersion.count(), "it was refitted").toBeGreaterThan(models);
  const restarted = await startServer({ ...school.app.settings, port: 0 }, { worker: false });
  const caller = new Caller(`http://127.0.0.1:${restarted.port}`, teacher.token);
  await caller.scoreText(assignment.id, GOOD);
  await caller.scoreText(assignment.id, "A text that nobody handed in.");
  await restarted.close();
  expect((await pool.query("SELECT FROM offered")).rowCount).toBe(0);

  const { id } = await db.person.findFirstOrThrow({ where: { externalId: bo.user.id } });
  const own = await db.reading.count({ where: { answer: { submission: { studentId: id } } } });
  await erasePerson(school.app, id);
  await idle();
  expect(own).toBeGreaterThan(0);
  expect(await db.reading.count()).toBe(readings - own);
});
