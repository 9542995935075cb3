import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";
import type { Activity, Role } from "../../lti/sandbox/index.js";
import { refreshRoster } from "../../src/courses/roster.js";
import type { Assignment } from "../../src/runtime/db/generated/client.js";
import { startLtiTool, type ConnectedLms, type LtiTool } from "../support/lti-tool.js";

let comarker: LtiTool, site: ConnectedLms, assignment: Assignment, activity: Activity;
beforeAll(async () => {
  comarker = await startLtiTool();
  site = await comarker.connect("canvas");
});
beforeEach(async () => {
  ({ assignment, activity } = await site.addAssignment());
});
afterAll(() => comarker.close());

async function openAs(role: Role, link: Activity, user = site.lms.addUser()) {
  site.lms.enrol(user, link.course, role);
  const { placement } = await site.open({ user, activity: link });
  return comarker.app.db.assignment.findFirst({ where: { placement: { id: placement!.id } } });
}
const copyOf = (link: Activity) =>
  site.lms.copyCourse(link.course).activities.find(({ title }) => title === link.title)!;
const rename = ({ id }: Assignment, title: string) =>
  comarker.app.db.assignment.update({ where: { id }, data: { title } });

test("a copy of a copy starts from the latest term's edits", async () => {
  expect((await openAs("instructor", activity)).id).toBe(assignment.id);
  const second = copyOf(activity);
  await rename(await openAs("instructor", second), "Second term");
  expect((await openAs("learner", copyOf(second))).title).toBe("Second term");
  expect((await openAs("instructor", activity)).title).toBe("Quiz");
});

test("a class that opens a copied course at once makes one copy", async () => {
  const link = copyOf(activity);
  const opened = await Promise.all([1, 2, 3, 4].map(() => openAs("learner", link)));
  expect(await comarker.app.db.assignment.count({ where: { courseId: opened[0].courseId } })).toBe(
    1,
  );
  expect(opened[0].id).not.toBe(assignment.id);
  expect(
    await comarker.app.db.auditEvent.findMany({ where: { assignmentId: opened[0].id } }),
  ).toMatchObject([{ action: "ASSIGNMENT_CREATED", detail: { copiedFrom: assignment.id } }]);
});

test("a duplicated link gets its own assignment, and new content replaces a link's old", async () => {
  await openAs("instructor", activity);
  const duplicate = site.lms.addActivity({ ...activity, title: "Again" });
  expect(await openAs("instructor", duplicate)).toMatchObject({
    id: expect.not.stringMatching(assignment.id),
    title: "Quiz",
  });
  const other = await site.addAssignment();
  activity.custom = other.activity.custom;
  expect((await openAs("learner", activity)).id).toBe(other.assignment.id);
});

test("a link that was set up without deep linking is found again by its title", async () => {
  activity.custom = {};
  const { placementId } = await site.open({ user: site.teacher, activity });
  await comarker.app.db.placement.update({
    where: { id: placementId },
    data: { assignmentId: assignment.id },
  });
  await rename(assignment, "By hand");
  expect((await openAs("instructor", copyOf(activity), site.teacher)).title).toBe("By hand");
});

test("naming an assignment gives nothing to its own student, nor to another LMS", async () => {
  const student = site.lms.addUser();
  await openAs("learner", activity, student);
  const elsewhere = site.lms.addActivity({ ...activity, course: site.lms.addCourse() });
  expect(await openAs("instructor", elsewhere, student)).toBeNull();
  expect((await openAs("instructor", elsewhere, site.teacher)).title).toBe("Quiz");

  const { lms, course, tool, teacher, open } = await comarker.connect("canvas");
  const foreign = lms.addActivity({ course, tool, custom: activity.custom });
  expect((await open({ user: teacher, activity: foreign })).placement.assignmentId).toBeNull();
});

test("a roster that fails part way changes nothing", async () => {
  await openAs("learner", activity);
  for (let count = 0; count < 60; count++) site.lms.addUser({ course: site.course });
  const enrolled = () =>
    comarker.app.db.enrolment.count({ where: { courseId: assignment.courseId, active: true } });
  const before = await enrolled();
  const faults = [undefined, "error"];
  site.lms.chooseFault = ({ service }) => (service === "roster" ? faults.shift() : undefined);
  await expect(refreshRoster(comarker.app, assignment.courseId)).rejects.toMatchObject({
    code: "LMS_REFUSED",
    retryable: true,
  });
  expect(await enrolled()).toBe(before);
  await refreshRoster(comarker.app, assignment.courseId);
  expect(await enrolled()).toBe(site.course.members.size);
});
