const SPEC = "https://purl.imsglobal.org/spec";

export const SCOPE = {
  columns: `${SPEC}/lti-ags/scope/lineitem`,
  readColumns: `${SPEC}/lti-ags/scope/lineitem.readonly`,
  readResults: `${SPEC}/lti-ags/scope/result.readonly`,
  scores: `${SPEC}/lti-ags/scope/score`,
  roster: `${SPEC}/lti-nrps/scope/contextmembership.readonly`,
} as const;

/** What a registration asks for. */
export const WANTED_SCOPES = [SCOPE.columns, SCOPE.readResults, SCOPE.scores, SCOPE.roster];

export const CLAIM = {
  messageType: `${SPEC}/lti/claim/message_type`,
  version: `${SPEC}/lti/claim/version`,
  deployment: `${SPEC}/lti/claim/deployment_id`,
  target: `${SPEC}/lti/claim/target_link_uri`,
  link: `${SPEC}/lti/claim/resource_link`,
  course: `${SPEC}/lti/claim/context`,
  roles: `${SPEC}/lti/claim/roles`,
  lis: `${SPEC}/lti/claim/lis`,
  custom: `${SPEC}/lti/claim/custom`,
  presentation: `${SPEC}/lti/claim/launch_presentation`,
  forUser: `${SPEC}/lti/claim/for_user`,
  gradebook: `${SPEC}/lti-ags/claim/endpoint`,
  roster: `${SPEC}/lti-nrps/claim/namesroleservice`,
  deepLinking: `${SPEC}/lti-dl/claim/deep_linking_settings`,
  platformConfiguration: `${SPEC}/lti-platform-configuration`,
  toolConfiguration: `${SPEC}/lti-tool-configuration`,
} as const;

/** What says which sections and groups a person is in. lti/groups.ts reads them. */
export const GROUP_PARAMETERS = {
  moodle: { moodle_group_ids: "$Moodle.Person.userGroupIds" },
  canvas: {
    canvas_section_ids: "$Canvas.course.sectionIds",
    canvas_section_names: "$com.instructure.User.sectionNames",
    canvas_section_restricted: "$Canvas.course.sectionRestricted",
    canvas_group_ids: "$Canvas.group.contextIds",
  },
};

/** Substitution variables that the LMS fills in at each launch, where it knows them. */
export const CUSTOM_PARAMETERS = {
  canvas_user_id: "$Canvas.user.id",
  context_history: "$Context.id.history",
  link_history: "$ResourceLink.id.history",
  due_at: "$ResourceLink.submission.endDateTime",
  canvas_due_at: "$Canvas.assignment.dueAt.iso8601",
  canvas_all_due_at: "$Canvas.assignment.allDueAts.iso8601",
  closes_at: "$ResourceLink.available.endDateTime",
  canvas_roles: "$Canvas.membership.roles",
  ...GROUP_PARAMETERS.moodle,
  ...GROUP_PARAMETERS.canvas,
};

/** Custom parameters as an LMS's form takes them. */
export function parameterLines(parameters: Record<string, string>): string {
  return Object.entries(parameters)
    .map(([name, variable]) => `${name}=${variable}`)
    .join("\n");
}

/** The value of the custom parameter `comarker_page` on a link to the course's own work. */
export const COURSEWORK_PAGE = "coursework";
