/** Moodle's REST server, as read in webservice/rest/locallib.php, with its functions for courses. */
import { Router } from "express";
import type { Request } from "express";
import { z } from "zod";
import { groupsOf } from "../records.js";
import type { Site } from "../site.js";
import type { Reply, Traffic } from "../traffic.js";
import { fileReply } from "./files.js";
import { assignmentFunctions } from "./moodle-assignments.js";
import { type MoodleCall, MoodleException, type MoodleFunctions } from "./moodle-call.js";
import { pluginFunctions } from "./moodle-plugin.js";
import type { OwnActivities } from "./activities.js";
import { groupIdOf, membersOf } from "./records.js";

const ACCOUNT = { id: "0", serial: 999_999, name: "Web service", administrator: false };
const WRITES = ["mod_assign_save_grade", "local_comarker_mark_essay"];

const HOLDERS: Record<string, string[]> = {
  "mod/assign:grade": ["instructor", "assistant"],
  "mod/assign:manageallocations": ["instructor"],
  "mod/assign:submit": ["learner"],
  "mod/quiz:attempt": ["learner"],
};

const options = z.array(z.object({ name: z.string(), value: z.string() }));
const groupJson = ({ serial, name }: { serial: number; name: string }) => ({ id: serial, name });

const courseFunctions: MoodleFunctions = {
  core_enrol_get_enrolled_users(call) {
    const course = call.course("courseid");
    const asked = new Map(options.parse(call.fields.options).map((one) => [one.name, one.value]));
    const from = Number(asked.get("limitfrom"));
    return membersOf(course, ...(HOLDERS[asked.get("withcapability") ?? ""] ?? []))
      .slice(from, from + Number(asked.get("limitnumber")))
      .map((user) => ({ id: user.serial, groups: groupsOf(course, user, "group").map(groupJson) }));
  },
  core_group_get_activity_groupmode: (call) => ({
    groupmode: Number(call.activity("cmid").separatesGroups ?? 0),
  }),
  core_group_get_activity_allowed_groups(call) {
    const [{ course }, user] = [call.activity("cmid"), call.user("userid")];
    const canaccessallgroups = course.members.get(user.id)?.role === "instructor";
    return { groups: groupsOf(course, user, "group").map(groupJson), canaccessallgroups };
  },
  mod_assign_list_participants: (call) => {
    const activity = call.activity("assignid");
    return membersOf(activity.course, "learner").map((student) => ({
      id: student.serial,
      groupid: groupIdOf(activity, student),
    }));
  },
};

const fieldsOf = (request: Request) => request.body as Record<string, unknown>;
const exception = (errorcode: string): Reply => ({
  body: { exception: "moodle_exception", errorcode, message: errorcode },
});

function callOf(
  site: Site,
  { activities }: OwnActivities,
  fields: MoodleCall["fields"],
  now: Date,
) {
  const finder =
    <T>(find: (id: string) => T | undefined) =>
    (field: string) => {
      const record = find(String(fields[field]));
      if (record === undefined) throw new MoodleException("invalidrecord");
      return record;
    };
  return {
    ...{ fields, now, activities, account: ACCOUNT, siteUrl: site.url },
    course: finder((id) => site.courses.get(id)),
    user: finder((id) => site.users.get(id)),
    activity: finder((id) => activities.find(({ serial }) => String(serial) === id)),
  };
}

export function moodleApi(site: Site, own: OwnActivities, traffic: Traffic): Router {
  function answer(request: Request): Reply {
    const fields = fieldsOf(request);
    if (fields.wstoken !== own.service.token) return exception("invalidtoken");
    const functions: MoodleFunctions = {
      ...{ ...courseFunctions, ...assignmentFunctions },
      ...(own.service.hasPlugin && pluginFunctions),
      core_webservice_get_site_info: () => ({
        ...{ userid: ACCOUNT.serial, siteurl: site.url, downloadfiles: 1 },
        functions: Object.keys(functions).map((name) => ({ name })),
      }),
    };
    try {
      const run = functions[String(fields.wsfunction)];
      if (!run) throw new MoodleException("accessexception");
      return { body: run(callOf(site, own, fields, own.stamp())) };
    } catch (error) {
      if (!(error instanceof MoodleException)) throw error;
      return exception(error.message);
    }
  }

  return Router()
    .post("/webservice/rest/server.php", (request, response, next) => {
      const service = WRITES.includes(String(fieldsOf(request).wsfunction)) ? "mark" : "api";
      traffic.serve(service, answer)(request, response, next);
    })
    .post(
      "/webservice/pluginfile.php/:id/:name",
      traffic.serve("file", (request) =>
        fieldsOf(request).token === own.service.token
          ? fileReply(own, request.params.id)
          : exception("invalidtoken"),
      ),
    );
}
