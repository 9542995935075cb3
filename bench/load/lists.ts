import type pg from "pg";
import { inTransaction } from "../../src/runtime/db/connection.js";
import type { Campus } from "./campus.js";
import { milliseconds, percentile } from "./measuring.js";

const COPIED =
  "Assignment Question QuestionVersion ModelVersion Placement GradebookCell Submission Answer Prediction Grade Delivery AuditEvent";
/** The copies stay in one course, with the same students. */
const SHARED_IDS = ["tenantId", "courseId", "studentId"];
const REPEATS = 20;

const PAGE = "nodes { id state student { name } grade { points } deliveries { state } } totalCount";
const ofAssignment = (fields: string) => `query ($id: ID!) { assignment(id: $id) { ${fields} } }`;

const LISTS = {
  Assignments: "{ assignments { nodes { id title maxPoints } totalCount } }",
  Submissions: ofAssignment(`submissions { ${PAGE} }`),
  "Submissions, newest first, with explanations": ofAssignment(
    "submissions(order: NEWEST_FIRST) { nodes { answers { text prediction { explanation { spans { start end contribution } } } } } }",
  ),
  "Submissions that are flagged": ofAssignment(
    `submissions(filter: { flagged: true }) { ${PAGE} }`,
  ),
  "Submissions with a failed delivery": ofAssignment(
    `submissions(filter: { deliveryStates: [FAILED] }) { ${PAGE} }`,
  ),
  "Submissions, searched by word": ofAssignment(
    `submissions(filter: { search: "temperature" }) { ${PAGE} }`,
  ),
  Students: ofAssignment(
    "students { nodes { student { name } submissions { state } } totalCount }",
  ),
  Overview: ofAssignment(
    "overview { students submissions { count } deliveries { count } distribution { count } }",
  ),
  "Marking queue": ofAssignment("questions { markingQueue { reason answer { text } } }"),
  "Audit trail": ofAssignment("auditTrail(order: NEWEST_FIRST) { nodes { action createdAt } }"),
};

/** Copies the assignment with all its work, giving each copy's ids a suffix. */
async function multiply(client: pg.ClientBase, copies: number): Promise<void> {
  // The tables refer to each other in circles, so their foreign keys are not checked.
  await client.query("SET LOCAL session_replication_role = replica");
  for (const table of COPIED.split(" ")) {
    const { fields } = await client.query(`SELECT * FROM "${table}" LIMIT 0`);
    const values = fields.map(({ name }) => {
      const isOwnId = /^id$|Id$/.test(name) && !SHARED_IDS.includes(name);
      return isOwnId ? `"${name}" || '-' || copy` : `"${name}"`;
    });
    await client.query(
      `INSERT INTO "${table}" SELECT ${values.join(", ")} FROM generate_series(1, $1) copy, "${table}"`,
      [copies],
    );
  }
}

/** Times an instructor's lists once the database holds `total` submissions like those it has. */
export async function timeLists({ pool, room }: Campus, total: number) {
  const count = async () =>
    (await pool.query<{ count: number }>('SELECT count(*)::int FROM "Submission"')).rows[0]!.count;
  const copies = Math.ceil(total / (await count())) - 1;
  await inTransaction(pool, (client) => multiply(client, copies));
  await pool.query("VACUUM ANALYZE");

  const lists = [];
  for (const [name, query] of Object.entries(LISTS)) {
    const times = [];
    while (times.length < REPEATS) {
      times.push(await milliseconds(() => room.teacher.ask(query, { id: room.assignmentId })));
    }
    lists.push({ name, medianMs: percentile(times, 0.5), p95Ms: percentile(times, 0.95) });
  }
  return { submissions: await count(), lists };
}
