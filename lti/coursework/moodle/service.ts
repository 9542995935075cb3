// What Comarker needs of the web service that its token belongs to.
import { z } from "zod";
import { id } from "../../fields.js";
import type { MoodleClient } from "./client.js";

/** moodle/db/services.php and docs/moodle.md list the same, and a test keeps it so. */
export const CORE_FUNCTIONS = [
  "core_enrol_get_enrolled_users",
  "core_grading_get_definitions",
  "core_grading_get_gradingform_instances",
  "core_group_get_activity_allowed_groups",
  "core_group_get_activity_groupmode",
  "core_webservice_get_site_info",
  "gradereport_user_get_grade_items",
  "mod_assign_get_assignments",
  "mod_assign_get_grades",
  "mod_assign_get_submission_status",
  "mod_assign_get_submissions",
  "mod_assign_get_user_flags",
  "mod_assign_list_participants",
  "mod_assign_save_grade",
];

export const PLUGIN_FUNCTIONS = [
  "local_comarker_get_access",
  "local_comarker_get_essay_answers",
  "local_comarker_get_quiz",
  "local_comarker_mark_essay",
  "local_comarker_watch",
];

const siteInfo = z
  .object({
    userid: id,
    siteurl: z.string(),
    downloadfiles: z.coerce.boolean(),
    functions: z.array(z.object({ name: z.string() })),
  })
  .transform(({ userid, siteurl, downloadfiles, functions }) => {
    const has = (name: string) => functions.some((each) => each.name === name);
    return {
      /** The token's own account. */
      accountId: userid,
      siteUrl: siteurl,
      servesFiles: downloadfiles,
      missing: CORE_FUNCTIONS.filter((name) => !has(name)),
      hasPlugin: PLUGIN_FUNCTIONS.every(has),
    };
  });

export type MoodleService = z.infer<typeof siteInfo>;

export function readService(client: MoodleClient): Promise<MoodleService> {
  return client.call("core_webservice_get_site_info", {}, siteInfo);
}
