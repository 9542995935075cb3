import { readFile } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { parse } from "csv-parse/sync";
import type { Sandbox, Tool } from "../../lti/sandbox/index.js";
import { packagePath } from "../../models/package-root.js";
import { CLASS_SIZE, DEMO_ASSIGNMENTS, type DemoAssignment } from "./assignments.js";
import { Visitor } from "./visitor.js";

const POLL_INTERVAL_MS = 500;

async function rowsOf({ file }: DemoAssignment) {
  const rows = parse<{ text: string; score: string }>(
    await readFile(packagePath("examples", file)),
    { columns: true },
  );
  return rows.map(({ text, score }) => ({ text, score: Number(score) }));
}

async function addToCourse(lms: Sandbox, author: Visitor, assignment: DemoAssignment) {
  const { title, question, isPractice } = assignment;
  const terms = isPractice && { releasePolicy: "ALWAYS" };
  const { id } = await author.send<{ id: string }>(
    "mutation ($input: CreateAssignmentInput!) { result: createAssignment(input: $input) { id } }",
    { input: { title, questions: [question], ...terms } },
  );
  if (isPractice) {
    await author.send(
      "mutation ($id: ID!, $examples: [ExampleInput!]!) { result: addExamples(assignmentId: $id, examples: $examples) { id } }",
      { id, examples: (await rowsOf(assignment)).slice(CLASS_SIZE) },
    );
  }
  const { returnUrl, jwt } = await author.send<{ returnUrl: string; jwt: string }>(
    "mutation ($id: ID!) { result: linkAssignment(assignmentId: $id) { returnUrl jwt } }",
    { id },
  );
  const [activity] = await lms.returnDeepLink(returnUrl, jwt);
  if (!activity) throw new Error(`The sandbox did not add "${title}".`);
  return { id, activity };
}

/** An answer that came while the models were downloading has no suggestion until they are there. */
async function untilRead(instructor: Visitor, id: string) {
  for (;;) {
    const { submissions, questions } = await instructor.send<{
      submissions: { totalCount: number };
      questions: [{ stalledBy: string | null }];
    }>(
      `query ($id: ID!) { result: assignment(id: $id) {
        submissions(filter: { states: [RECEIVED] }) { totalCount } questions { stalledBy }
      } }`,
      { id },
    );
    if (submissions.totalCount === 0 && questions[0].stalledBy !== "STILL_DOWNLOADING") return;
    await sleep(POLL_INTERVAL_MS);
  }
}

/** A class whose work waits. Gives the link at which its instructor starts marking. */
export async function setUpCourse(
  lms: Sandbox,
  tool: Tool,
  report: (step: string) => void,
): Promise<string> {
  const course = lms.addCourse({ title: "Demo course" });
  const user = lms.addUser({ name: "Instructor", course, role: "instructor" });
  const students = Array.from({ length: CLASS_SIZE }, (_, place) =>
    lms.addUser({ name: `Student ${place + 1}`, course }),
  );

  lms.addGroup(course, "Monday", students.slice(0, CLASS_SIZE / 2));
  lms.addGroup(course, "Thursday", students.slice(CLASS_SIZE / 2));

  let link: string | undefined;
  for (const assignment of DEMO_ASSIGNMENTS) {
    report(`Adding "${assignment.title}"`);
    const { id, activity } = await addToCourse(
      lms,
      await Visitor.launch(lms, { user, course, tool }),
      assignment,
    );
    const instructor = await Visitor.launch(lms, { user, activity });
    if (assignment.isPractice) continue;
    const rows = await rowsOf(assignment);
    for (const [place, student] of students.entries()) {
      await (
        await Visitor.launch(lms, { user: student, activity })
      ).send("mutation ($input: SubmitInput!) { result: submit(input: $input) { id } }", {
        input: { assignmentId: id, text: rows[place]?.text },
      });
    }
    if (link) continue;
    report("Reading the class's model-written answers. The first run downloads the models");
    await untilRead(instructor, id);
    link = `${instructor.page.href}&tab=Marking`;
  }
  return link ?? lms.url;
}
