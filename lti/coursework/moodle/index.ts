import type { Coursework, Listing } from "../coursework.js";
import { obstacleTo, readAssignments } from "./assignment-settings.js";
import { openAssignment } from "./assignment.js";
import { accessOf, holds, type MoodleCourse } from "./course.js";
import { openQuiz } from "./quiz.js";

const NO_PLUGIN =
  "Quizzes are listed once your Moodle administrator has installed Comarker's plugin.";

async function list(course: MoodleCourse, userId: string): Promise<Listing> {
  const assignments = (await readAssignments(course)).map((settings) => ({
    kind: "ASSIGNMENT" as const,
    id: settings.id,
    title: settings.name,
    obstacle: obstacleTo(settings),
  }));
  if (!course.service.hasPlugin) {
    const mayGrade = await holds(course, userId, "mod/assign:grade");
    return { activities: mayGrade ? assignments : [], note: NO_PLUGIN };
  }
  const activities = (await accessOf(course, userId)).flatMap<Listing["activities"][number]>(
    ({ modname, instance, name }) =>
      modname === "quiz"
        ? { kind: "QUIZ", id: instance, title: name }
        : assignments.filter(({ id }) => id === instance),
  );
  return { activities };
}

export function moodleCoursework(course: MoodleCourse): Coursework {
  return {
    list: (userId) => list(course, userId),
    open: ({ kind, id }) => (kind === "QUIZ" ? openQuiz(course, id) : openAssignment(course, id)),
  };
}
