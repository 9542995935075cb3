import { z } from "zod";
import { id } from "../../fields.js";
import { LmsError } from "../../lms-error.js";
import type { Activity } from "../coursework.js";
import { describe, readAssignments, readGradingForm } from "./assignment-settings.js";
import { slotsOf } from "./assignment-slots.js";
import { type Assignment, readWork } from "./assignment-work.js";
import { checkRights, rights } from "./client.js";
import { accessOf, holds, membersWho, type MoodleCourse, reachByGroup, watcher } from "./course.js";
import { optionalSeconds } from "./fields.js";

async function readFlags({ course, settings }: Assignment) {
  const flags = z.object({ userid: id, extensionduedate: optionalSeconds, allocatedmarker: id });
  const { assignments, warnings } = await course.client.call(
    "mod_assign_get_user_flags",
    { assignmentids: [settings.id] },
    z.object({ assignments: z.array(z.object({ userflags: z.array(flags) })), warnings: rights }),
  );
  checkRights("mod_assign_get_user_flags", warnings);
  return assignments.flatMap(({ userflags }) => userflags);
}

async function students(assignment: Assignment) {
  const flags = await readFlags(assignment);
  const extensions = new Map(flags.map((row) => [row.userid, row.extensionduedate]));
  return (await membersWho(assignment.course, "mod/assign:submit")).map((student) => ({
    ...student,
    dueAt: extensions.get(student.id) ?? undefined,
  }));
}

/** Undefined when they may not grade it at all. */
async function rightsOf({ course, settings }: Assignment, userId: string) {
  if (course.service.hasPlugin) {
    return (await accessOf(course, userId)).find(({ cmid }) => cmid === settings.cmid);
  }
  if (!(await holds(course, userId, "mod/assign:grade"))) return undefined;
  return { canallocate: await holds(course, userId, "mod/assign:manageallocations") };
}

async function reach(assignment: Assignment, userId: string): ReturnType<Activity["reach"]> {
  const { course, settings } = assignment;
  const own = await rightsOf(assignment, userId);
  if (!own) return "nothing";
  const byGroup = await reachByGroup(course, settings.cmid, userId, {
    students: () => students(assignment),
  });
  if (!settings.markingworkflow || !settings.markingallocation || own.canallocate) return byGroup;
  return (await readFlags(assignment))
    .filter(({ allocatedmarker }) => allocatedmarker === userId)
    .map(({ userid }) => userid)
    .filter((student) => byGroup === "everyone" || byGroup.includes(student));
}

export async function openAssignment(course: MoodleCourse, id: string): Promise<Activity> {
  const settings = (await readAssignments(course)).find((each) => each.id === id);
  if (!settings) throw new LmsError("ACTIVITY_GONE", "Moodle lists no such assignment.");
  const assignment = { course, settings, form: await readGradingForm(course, settings) };
  return {
    description: describe(settings, assignment.form),
    reach: (userId) => reach(assignment, userId),
    students: () => students(assignment),
    work: (since) => readWork(assignment, since),
    download: (file) => course.client.download(file),
    slots: (place) => slotsOf(assignment, place),
    watch: watcher(course, settings.cmid),
  };
}
