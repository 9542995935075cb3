// The administrator's commands, as the built program has them, beside a running server.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { runCommand } from "../support/processes.js";
import { GOOD, useSchool } from "../support/school.js";

const school = useSchool({}, { worker: false });
const comarker = (...args) => runCommand(args, { COMARKER_DATA_DIR: school.app.settings.dataDir });

test("a policy is set, and the trail is exported with filters", async () => {
  const room = await school.classroom(await school.register());
  const { tenantId } = await school.app.db.platform.findFirstOrThrow();
  await comarker("platform", "policy", tenantId, "--least-confidence", "0.9", "--no-judge");
  const policy = "{ viewer { policy { requiresPerson leastConfidence judgeAllowed } } }";
  expect(await room.teacher.one(policy)).toEqual({
    policy: { requiresPerson: false, leastConfidence: 0.9, judgeAllowed: false },
  });

  const elsewhere = await school.key();
  const key = await school.key({ tenantId, name: "=cmd()" });
  for (const [caller, { id }] of [
    [key, room.assignment],
    [elsewhere, await elsewhere.create()],
  ])
    await caller.run(`{ exportGrades(assignmentId: "${id}", format: CSV) { name } }`);
  const csv = await comarker(
    ...["audit", "--tenant", tenantId, "--since", "2020-01-01", "--format", "csv"],
    ...["--action", "POLICY_CHANGED", "GRADES_EXPORTED"],
  );
  expect(parse(csv, { columns: true })).toMatchObject([
    { action: "POLICY_CHANGED", actorId: "" },
    { action: "GRADES_EXPORTED", assignmentId: room.assignment.id, actorName: "'=cmd()" },
  ]);
  const own = await school.app.db.auditEvent.findMany({ where: { action: "AUDIT_EXPORTED" } });
  expect(own).toMatchObject([
    { tenantId, detail: { count: 2, since: "2020-01-01T00:00:00.000Z" } },
  ]);
});

test("a backup shows in the metric, and verifying changes and leaves nothing", async () => {
  const { dataDir } = school.app.settings;
  const key = await school.key({ scopes: ["MANAGE", "AUDIT"] });
  await key.mark(await key.submit(await key.create(), GOOD, { student: "ada" }), 2);
  const age = async () =>
    (await school.app.metrics.registry.getSingleMetric("comarker_backup_age_seconds").get())
      .values[0].value;
  const [file, TMPDIR] = [join(dataDir, "backup"), join(dataDir, "tmp")];
  mkdirSync(TMPDIR);
  expect(await age()).toBe(Infinity);
  await comarker("backup", file);
  expect(await age()).toBeLessThan(Infinity);

  const bytes = readFileSync(file);
  const verify = () => runCommand(["backup", "--verify", file], { TMPDIR });
  await verify();
  expect(readFileSync(file)).toEqual(bytes);
  writeFileSync(file, bytes.subarray(0, -4));
  await expect(verify()).rejects.toMatchObject({
    code: 1,
    stderr: expect.stringContaining("BACKUP_DAMAGED"),
  });
  expect(readdirSync(TMPDIR)).toEqual([]);
});
