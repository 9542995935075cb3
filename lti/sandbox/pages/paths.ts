import { placeOf } from "../records.js";
import type { Course, LaunchTarget, User } from "../records.js";

/** The viewer is named in the URL, so that two tabs can be two people. */
export function coursePath(course: Course, user: User, page = ""): string {
  return `/courses/${course.id}${page}?user=${user.id}`;
}

export function launchPath(target: LaunchTarget): string {
  const { course, tool } = placeOf(target);
  const { user, activity, student } = target;
  const path = coursePath(
    course,
    user,
    activity ? `/activities/${activity.id}` : `/tools/${tool.id}`,
  );
  return student ? `${path}&student=${student.id}` : path;
}
