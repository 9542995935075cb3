import { parse } from "csv-parse/sync";
import { GOOD, QUESTION, until } from "../support/school.js";

export const RUBRIC = {
  ...QUESTION,
  scale: { max: 4 },
  keyPoints: [{ text: "The axis is tilted" }, { text: "Days are shorter" }],
};

export const codeOf = (call) =>
  call.then(
    () => "OK",
    (error) => error.code,
  );

/** A course with two sections, or in Moodle two groups, whose work waits for a person. */
export async function openCourse(school, site, settings = {}) {
  const { lms } = site;
  const room = await school.classroom(site, { questions: [RUBRIC], ...settings });
  const { teacher, assignment, activity } = room;
  const { course } = activity;
  // The teacher's launch has the roster read, which must not cross the launches that follow.
  const readings = () => school.app.db.$queryRaw`
    SELECT 1 FROM pgboss.job WHERE name = 'roster' AND state < 'completed'
    UNION ALL SELECT 1 FROM "JobLease" WHERE queue = 'roster'`;
  await until(readings, (rows) => rows.length === 0);
  const sections = {
    Monday: lms.addGroup(course, "Monday"),
    Tuesday: lms.addGroup(course, "Tuesday"),
  };
  const a = `assignmentId: "${assignment.id}"`;
  const on = (client, fields) => client.one(`{ assignment(id: "${assignment.id}") { ${fields} } }`);

  async function join(name, section?, { role = "learner", limited = false } = {}) {
    const user = lms.addUser({ course, name, role });
    sections[section]?.members.add(user);
    course.members.get(user.id).limitedToSections = limited;
    const client = await school.launch(lms, { user, activity });
    const { person } = await client.one("{ viewer { person { id } } }");
    return { ...client, personId: person.id };
  }

  async function handIn(name, section, text = `${GOOD} So says ${name}.`) {
    const student = await join(name, section);
    const answers = assignment.questions.map(({ id }) => ({ questionId: id, text }));
    const id = await student.submit(assignment, null, { answers });
    await school.app.db.answer.updateMany({ where: { submissionId: id }, data: { blind: false } });
    return { ...student, id };
  }

  const { course: ours } = await on(teacher, "course { id }");
  return {
    ...room,
    ...{ lms, course, sections, a, on, join, handIn, courseId: ours.id },
    async groupId(section) {
      const { groups } = (await on(teacher, "course { groups { id externalId } }")).course;
      return groups.find(({ externalId }) => externalId === String(sections[section].serial)).id;
    },
    setStaff: (by, { personId }, changes) =>
      by.change(
        "updateStaffMember",
        "StaffInput",
        { courseId: ours.id, personId, ...changes },
        "isAssistant",
      ),
    async queue(marker, place = 0) {
      const questionId = assignment.questions[place].id;
      const fields =
        "reason answer { id revision mark { score } prediction { score } submission { id } } alike { submission { id } }";
      return (await marker.one(`{ question(id: "${questionId}") { markingQueue { ${fields} } } }`))
        .markingQueue;
    },
    async exported(client, more = "") {
      const { base64 } = await client.one(
        `{ exportGrades(${a}, format: CSV, ${more}) { base64 } }`,
      );
      return parse(Buffer.from(base64, "base64"), { columns: true, bom: true });
    },
  };
}

/** The submissions that a queue offers, in order of id. */
export const offered = (queue) =>
  queue
    .flatMap(({ answer, alike }) => [answer, ...alike].map(({ submission }) => submission.id))
    .sort();
