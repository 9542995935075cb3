/** Canvas's variables for sections and groups, as read in its lti/variable_expander.rb. */
import { createHash } from "node:crypto";
import { groupsOf } from "../records.js";
import type { Course, User } from "../records.js";

export function groupVariables(course: Course, user: User): Record<string, string> {
  const member = course.members.get(user.id);
  const own = groupsOf(course, user, "section");
  const usual = member ? [{ serial: 0, name: course.title }] : [];
  const sections = own.length > 0 ? own : usual;
  return {
    "Canvas.course.sectionIds": sections.map(({ serial }) => serial).join(","),
    "com.instructure.User.sectionNames": JSON.stringify(sections.map(({ name }) => name)),
    // It asks whether all of a person's enrolments are limited, which holds when they have none.
    "Canvas.course.sectionRestricted": String(!member || member.limitedToSections === true),
    "Canvas.group.contextIds": groupsOf(course, user, "group")
      .map(({ serial }) => createHash("sha1").update(`group ${serial}`).digest("hex"))
      .join(","),
  };
}
