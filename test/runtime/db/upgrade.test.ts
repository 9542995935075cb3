// What the upgrade does with work that release 0.1.0 left unfinished, and with its registrations.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { packagePath } from "../../../models/package-root.js";
import { openBackup } from "../../../src/backup/format.js";
import { listTables, withoutForeignKeys } from "../../../src/backup/tables.js";
import { connect, inTransaction } from "../../../src/runtime/db/connection.js";
import { applyMigrations, lockMigrations } from "../../../src/runtime/db/migrate.js";
import { readMigrations } from "../../../src/runtime/db/migration-files.js";
import { createLog } from "../../../src/runtime/log.js";
import { untilNoJobsAreLeft } from "../../support/marked-class.js";
import { useSchool } from "../../support/school.js";

/** Di's grade was held for a due date that has now passed, on a prediction that ignored notation. */
const HOLD_A_GRADE = `
  CREATE TEMP TABLE held ON COMMIT DROP AS
    SELECT s.* FROM "Submission" s JOIN "Person" p ON p.id = s."studentId" WHERE p."externalId" = 'di';
  UPDATE "Submission" SET state = 'HELD', "gradeId" = NULL, "countedGradeId" = NULL WHERE id IN (SELECT id FROM held);
  DELETE FROM "Grade" WHERE "submissionId" IN (SELECT id FROM held);
  UPDATE "Assignment" SET "releasePolicy" = 'WHEN_CONFIDENT' WHERE id IN (SELECT "assignmentId" FROM held);
  UPDATE "Answer" SET text = 'AABB', state = 'ACCEPTED', "markId" = NULL WHERE "submissionId" IN (SELECT id FROM held);
  UPDATE "Prediction" p SET confidence = 0.9997, "needsReview" = false, flags = '{}', "modelId" = q."servingModelId"
  FROM "Answer" a JOIN "Question" q ON q.id = a."questionId" WHERE a.text = 'AABB' AND p.id = a."predictionId"`;

const SIGN_IN = "https://sso.canvaslms.com";
const SITES = {
  hosted: { site: "https://school.instructure.com", signIn: SIGN_IN },
  own: { site: "https://canvas.school.example", signIn: "https://canvas.school.example" },
};

const dataDir = mkdtempSync(join(tmpdir(), "comarker-test-"));
let connection, gradesBefore;
const grades = async () =>
  (await connection.pool.query('SELECT id, points, "withdrawnAt" FROM "Grade" ORDER BY id')).rows;

beforeAll(async () => {
  connection = await connect({ dataDir, databaseConnections: 2 }, createLog("silent"));
  const { batches } = await openBackup(packagePath("test/runtime/db/edited-questions.0001.backup"));
  await inTransaction(connection.pool, async (client) => {
    await lockMigrations(client);
    await applyMigrations(client, readMigrations().slice(0, 1));
    const tables = (await listTables(client)).map(({ name }) => name);
    await withoutForeignKeys(client, tables, async () => {
      for await (const batch of batches) {
        if ("jobs" in batch) continue;
        const name = `"${batch.table}"`;
        await client.query(`INSERT INTO ${name} SELECT * FROM unnest($1::text[]::${name}[])`, [
          batch.rows,
        ]);
      }
    });
    await client.query(HOLD_A_GRADE);
    for (const [id, { site, signIn }] of Object.entries(SITES)) {
      await client.query('INSERT INTO "Tenant" (id, name) VALUES ($1, $1)', [id]);
      await client.query(
        `INSERT INTO "Platform" ("tenantId", "clientId", dialect, issuer, enabled, "authorizationUrl", "tokenUrl", "keysUrl")
         VALUES ($1, $1, 'canvas', 'https://canvas.instructure.com', false, $2, $3, $4)`,
        [
          id,
          `${signIn}/api/lti/authorize_redirect`,
          `${site}/login/oauth2/token`,
          `${signIn}/api/lti/security/jwks`,
        ],
      );
    }
  });
  gradesBefore = await grades();
});
afterAll(async () => {
  await connection.close();
  rmSync(dataDir, { recursive: true });
});
const school = useSchool({ COMARKER_DATA_DIR: dataDir });

test("a prediction that was not yet a grade is made again, and no grade changes", async () => {
  await untilNoJobsAreLeft(school.app);
  const { submission, prediction, predictions, question } =
    await school.app.db.answer.findFirstOrThrow({
      where: { text: "AABB" },
      include: { submission: true, prediction: true, predictions: true, question: true },
    });
  expect(predictions, "the old one met the policy").toContainEqual(
    expect.objectContaining({ confidence: 0.9997, versionId: question.versionId }),
  );
  expect(submission.state).toBe("WAITING");
  expect(prediction).toMatchObject({ outdated: false, needsReview: true });
  expect(await grades()).toEqual(gradesBefore);
});

test("the feed opens with each grade that stood before it existed", async () => {
  const { db } = school.app;
  const standing = await db.grade.findMany({ where: { standsFor: { isNot: null } } });
  const events = await db.event.findMany({ where: { type: "GRADE_RELEASED" } });
  expect(standing).not.toEqual([]);
  expect(new Map(events.map(({ gradeId, points }) => [gradeId, points]))).toEqual(
    new Map(standing.map(({ id, points }) => [id, points])),
  );
});

test("a Canvas that Instructure hosts gets its tokens from the sign-in host, and no other does", async () => {
  expect(await school.app.db.platform.findMany({ orderBy: { tenantId: "asc" } })).toMatchObject([
    { tokenUrl: `${SIGN_IN}/login/oauth2/token`, origins: [SITES.hosted.site] },
    { tokenUrl: `${SITES.own.site}/login/oauth2/token` },
  ]);
});
