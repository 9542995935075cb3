// Who is in a Moodle course, and what each of its staff may mark. The token may reach far more.
import { z } from "zod";
import { id, optionalText } from "../../fields.js";
import type { Activity, Student } from "../coursework.js";
import type { MoodleClient } from "./client.js";
import type { MoodleService } from "./service.js";

export interface MoodleCourse {
  client: MoodleClient;
  service: MoodleService;
  id: string;
}

const PEOPLE_PER_CALL = 500;
const SEPARATE_GROUPS = 1;

const people = z.array(
  z.object({ id, groups: z.array(z.object({ id, name: optionalText })).default([]) }),
);

/** The active members who hold a capability in the course. No name or address is asked for. */
export async function membersWho(course: MoodleCourse, capability: string): Promise<Student[]> {
  const members: Student[] = [];
  for (let limitfrom = 0; ; limitfrom += PEOPLE_PER_CALL) {
    const asked = { withcapability: capability, onlyactive: 1, userfields: "id,groups" };
    const options = Object.entries({ ...asked, limitfrom, limitnumber: PEOPLE_PER_CALL }).map(
      ([name, value]) => ({ name, value }),
    );
    const page = await course.client.call(
      "core_enrol_get_enrolled_users",
      { courseid: course.id, options },
      people,
    );
    for (const { id, groups } of page) {
      members.push({ id, groups: groups.map(({ id, name }) => ({ externalId: id, name })) });
    }
    if (page.length < PEOPLE_PER_CALL) return members;
  }
}

export async function holds(course: MoodleCourse, userId: string, capability: string) {
  return (await membersWho(course, capability)).some(({ id }) => id === userId);
}

const access = z.array(
  z.object({
    cmid: id,
    modname: z.string(),
    instance: id,
    name: z.string(),
    canallocate: z.boolean(),
  }),
);

/** Only the plugin can say what a person may do in one activity, as against the whole course. */
export function accessOf({ client, id: courseid }: MoodleCourse, userid: string) {
  return client.call("local_comarker_get_access", { courseid, userid }, access);
}

/** Under "Separate groups", someone who may not see every group marks only their own. */
export async function reachByGroup(
  { client }: MoodleCourse,
  cmid: string,
  userid: string,
  activity: Pick<Activity, "students">,
): Promise<"everyone" | string[]> {
  const { groupmode } = await client.call(
    "core_group_get_activity_groupmode",
    { cmid },
    z.object({ groupmode: z.number() }),
  );
  if (groupmode !== SEPARATE_GROUPS) return "everyone";
  const { groups, canaccessallgroups } = await client.call(
    "core_group_get_activity_allowed_groups",
    { cmid, userid },
    z.object({ groups: z.array(z.object({ id })), canaccessallgroups: z.boolean() }),
  );
  if (canaccessallgroups) return "everyone";
  const own = new Set(groups.map(({ id }) => id));
  return (await activity.students())
    .filter((student) => student.groups?.some(({ externalId }) => own.has(externalId)))
    .map(({ id }) => id);
}

export function watcher({ client, service }: MoodleCourse, cmid: string): Activity["watch"] {
  if (!service.hasPlugin) return undefined;
  return async (url) => {
    await client.call("local_comarker_watch", { cmid, url }, z.unknown());
  };
}
