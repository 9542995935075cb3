// Every cycle in the schema, followed as deep as a query may go, against a server with little memory.
import { getNamedType, isObjectType, isRequiredArgument } from "graphql";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startSandbox } from "../../../lti/sandbox/index.js";
import { ROLE_PERMISSIONS } from "../../../src/access/permissions.js";
import { ruleOf } from "../../../src/graphql/rules.js";
import { schema } from "../../../src/graphql/schema.js";
import { LIMITS } from "../../../src/runtime/limits.js";
import { Caller } from "../../support/classroom.js";
import { freshDataDir } from "../../support/data-dir.js";
import { graphqlClient } from "../../support/graphql.js";
import { freePort } from "../../support/ports.js";
import { runCommand, Service } from "../../support/processes.js";
import { GOOD, QUESTION } from "../../support/school.js";
import { subscribe } from "../../support/subscription.js";

const QUESTIONS = 24;
let server, dataDir, lms, callers, submissionId;

beforeAll(async () => {
  dataDir = await freshDataDir();
  const PORT = String(await freePort());
  const variables = {
    PORT,
    COMARKER_DATA_DIR: dataDir.path,
    COMARKER_ENCODER: "none",
    COMARKER_READER: "none",
    COMARKER_PRIVATE_LMS_HOSTS: "127.0.0.1",
  };
  server = new Service(["serve", "--no-worker"], {
    ...variables,
    NODE_OPTIONS: "--max-old-space-size=512",
  });
  await server.start();
  lms = await startSandbox({ dialect: "moodle" });
  const tool = await lms.register(await runCommand(["platform", "invite"], variables));
  const launch = async (target) =>
    graphqlClient(`http://localhost:${PORT}`, (await Caller.launch(lms, target)).token);
  const course = lms.addCourse();
  const teacher = lms.addUser({ course, role: "instructor" });
  const author = await launch({ user: teacher, course, tool });
  const {
    createAssignment: { id, questions },
  } = await author.run(
    "mutation ($input: CreateAssignmentInput!) { createAssignment(input: $input) { id questions { id } } }",
    { input: { title: "Quiz", questions: Array(QUESTIONS).fill(QUESTION) } },
  );
  const { linkAssignment: link } = await author.run(
    `mutation { linkAssignment(assignmentId: "${id}") { returnUrl jwt } }`,
  );
  const [activity] = await lms.returnDeepLink(link.returnUrl, link.jwt);
  callers = {
    LEARNER: await launch({ user: lms.addUser({ course }), activity }),
    INSTRUCTOR: await launch({ user: teacher, activity }),
  };
  const { submit } = await callers.LEARNER.run(
    "mutation ($input: SubmitInput!) { submit(input: $input) { id answers { id } } }",
    {
      input: {
        assignmentId: id,
        answers: questions.map(({ id }) => ({ questionId: id, text: GOOD })),
      },
    },
  );
  submissionId = submit.id;
  for (const answer of submit.answers) {
    await callers.INSTRUCTOR.run(
      `mutation { markAnswers(input: { answers: [{ id: "${answer.id}", revision: 0 }], score: 1 }) { id } }`,
    );
  }
});
afterAll(async () => {
  await Promise.all([server.stop(), lms.close()]);
  await dataDir.remove();
});

function linksFrom(type, role) {
  return Object.values(type.getFields())
    .filter(
      (field) => isObjectType(getNamedType(field.type)) && !field.args.some(isRequiredArgument),
    )
    .filter((field) => ruleOf(type, field).some((each) => ROLE_PERMISSIONS[role].includes(each)))
    .map((field) => ({
      field: field.args.some(({ name }) => name === "first")
        ? `${field.name}(first: 1)`
        : field.name,
      to: getNamedType(field.type),
    }));
}

/** The shortest path of fields to each type that can be reached. */
function pathsFrom(start, role) {
  const paths = new Map([[start, []]]);
  for (const [type, path] of paths) {
    for (const { field, to } of linksFrom(type, role))
      if (!paths.has(to)) paths.set(to, [...path, field]);
  }
  return paths;
}

/** For each field that is on a cycle, the way there and the shortest way round. */
function cyclesFor(role) {
  return [...pathsFrom(schema.getType("Submission"), role)].flatMap(([type, approach]) =>
    linksFrom(type, role).flatMap(({ field, to }) => {
      const back = pathsFrom(to, role).get(type);
      return back ? [{ approach, round: [field, ...back] }] : [];
    }),
  );
}

function selection({ approach, round }) {
  const path = [...approach, ...Array(LIMITS.queryDepth).fill(round).flat()].slice(
    0,
    LIMITS.queryDepth - 2,
  );
  return `{ ${path.map((field) => `${field} { `).join("")}__typename${" }".repeat(path.length)} }`;
}

test.each([
  ["LEARNER", "studentResultSize"],
  ["INSTRUCTOR", "resultSize"],
])("for the role %s, every cycle gives a bounded result or names a limit", async (role, limit) => {
  const refusals = [];
  for (const cycle of cyclesFor(role)) {
    const query = `{ submission(id: "${submissionId}") ${selection(cycle)} }`;
    const body = await (await callers[role].post(query)).text();
    expect(body.length, query).toBeLessThan(50 * LIMITS[limit]);
    const { errors } = JSON.parse(body);
    if (!errors) continue;
    expect(errors, query).toMatchObject([{ extensions: { code: "LIMIT_EXCEEDED" } }]);
    refusals.push(errors[0].message);
  }
  expect(refusals.join()).toContain(`(${limit})`);
});

const times = (count, text) => Array.from({ length: count }, (_, index) => text(index)).join(" ");
const wide = (field) => times(100, (index) => `a${index}: ${field}`);

test.each([
  ["forbidden fields", `answers { submission { answers { ${wide("scoringError")} } } }`],
  ["counts of words", `answers { submission { answers { ${wide("wordCount")} } } }`],
  [
    "skipped fragments",
    "id ...f0 @skip(if: true)",
    `${times(40, (n) => `fragment f${n} on Submission { ...f${n + 1} ...f${n + 1} }`)} fragment f40 on Submission { id }`,
  ],
])("a student's %s are bounded", async (_what, fields, fragments = "") => {
  const { errors } = await callers.LEARNER.send(
    `{ submission(id: "${submissionId}") { ${fields} } } ${fragments}`,
  );
  expect(errors).toMatchObject([{ message: expect.stringContaining("(studentResultSize)") }]);
});

test("an event of a subscription is bounded too", async () => {
  const cycle = selection({ approach: [], round: ["answers", "submission"] });
  const query = `subscription { submissionChanged(id: "${submissionId}") ${cycle} }`;
  const events = subscribe(callers.LEARNER, query);
  const { value: first } = await events.next();
  await events.return();
  expect(first.errors).toMatchObject([{ message: expect.stringContaining("(studentResultSize)") }]);
});
