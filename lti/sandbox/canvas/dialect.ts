import { randomUUID } from "node:crypto";
import { STATUS_CODES } from "node:http";
import { z } from "zod";
import type { Dialect, Paged } from "../dialect.js";
import { placeOf } from "../records.js";
import type { Role } from "../records.js";
import { parseOrRefuse, Refusal } from "../refusal.js";
import { registrationRequest, toolConfiguration } from "../registration-request.js";
import type { Service } from "../traffic.js";
import { role, SCOPES, TOOL_CONFIGURATION } from "../vocabulary.js";
import { dateVariables } from "./due-dates.js";
import { groupVariables } from "./groups.js";
import { editGrade, recordScore, result } from "./scores.js";

const EXTENSIONS = "https://canvas.instructure.com/lti/";
const PRIVACY_LEVEL = `${EXTENSIONS}privacy_level` as const;
const PLACEMENTS = ["assignment_selection", "link_selection"];
const COURSE = "/api/lti/courses/:course";

const COURSE_ROLES: Record<Role, string[]> = {
  instructor: [role("membership#Instructor")],
  assistant: [role("membership#Instructor"), role("membership/Instructor#TeachingAssistant")],
  learner: [role("membership#Learner")],
  observer: [role("membership#Mentor")],
  testStudent: [
    role("membership#Learner"),
    "http://purl.imsglobal.org/vocab/lti/system/person#TestUser",
  ],
};
const ENROLMENT_NAMES: Record<Role, string> = {
  instructor: "TeacherEnrollment",
  assistant: "TaEnrollment",
  learner: "StudentEnrollment",
  observer: "ObserverEnrollment",
  testStudent: "StudentEnrollment",
};
const INSTITUTION_ROLES: Partial<Record<Role, string>> = {
  instructor: role("institution/person#Instructor"),
  assistant: role("institution/person#Instructor"),
  learner: role("institution/person#Student"),
};

const canvasRegistration = registrationRequest.extend({
  application_type: z.literal("web"),
  grant_types: z
    .array(z.string())
    .refine((types) => types.includes("implicit") && types.includes("client_credentials")),
  scope: z
    .string()
    .refine((scopes) =>
      scopes.split(" ").every((scope) => ["openid", ...Object.values(SCOPES)].includes(scope)),
    ),
  [TOOL_CONFIGURATION]: toolConfiguration.extend({
    claims: z.array(z.string()),
    messages: toolConfiguration.shape.messages
      .unwrap()
      .refine((messages) => messages.every(({ type }) => type !== "LtiSubmissionReviewRequest")),
    [PRIVACY_LEVEL]: z.enum(["public", "name_only", "email_only", "anonymous"]).optional(),
  }),
});

function page<T>(items: T[], url: URL, service: Service): Paged<T> {
  const asked = Number(url.searchParams.get("limit") ?? url.searchParams.get("per_page"));
  const size = service === "roster" ? Math.min(asked || 50, 50) : Math.min(asked || 10, 100);
  const current = Number(url.searchParams.get("page") ?? 1);
  const last = Math.max(1, Math.ceil(items.length / size));
  const pages = { current, ...(current < last && { next: current + 1 }), first: 1, last };
  const links = Object.entries(pages).map(([relation, number]) => {
    const target = new URL(url);
    target.searchParams.set("page", String(number));
    return `<${target.href}>; rel="${relation}"`;
  });
  return { items: items.slice((current - 1) * size, current * size), link: links.join(",") };
}

export const canvas: Dialect = {
  name: "canvas",
  label: "Canvas",
  paths: {
    configuration: "/api/lti/security/openid-configuration",
    registration: "/api/lti/registrations",
    authorization: "/api/lti/authorize_redirect",
    token: "/login/oauth2/token",
    keys: "/api/lti/security/jwks",
    lineItems: `${COURSE}/line_items`,
    lineItem: `${COURSE}/line_items/:column`,
    roster: `${COURSE}/names_and_roles`,
  },
  publicId: () => randomUUID(),

  platformConfiguration: {
    product_family_code: "canvas",
    version: "vCloud",
    messages_supported: ["LtiResourceLinkRequest", "LtiDeepLinkingRequest"].map((type) => ({
      type,
      placements: PLACEMENTS.map((placement) => EXTENSIONS + placement),
    })),
    variables: [
      "Canvas.user.id",
      "Context.id.history",
      "ResourceLink.submission.endDateTime",
      "ResourceLink.available.endDateTime",
      "Canvas.assignment.dueAt.iso8601",
      "Canvas.assignment.lockAt.iso8601",
      "Canvas.assignment.allDueAts.iso8601",
      "Canvas.assignment.allowedAttempts",
      "Canvas.membership.roles",
    ],
  },
  acceptRegistration(body) {
    const request = parseOrRefuse(canvasRegistration, body, 422);
    const privacy = request[TOOL_CONFIGURATION][PRIVACY_LEVEL];
    return { request, sendsNames: privacy === "public" || privacy === "name_only" };
  },
  deepLinkingMessage: (request) =>
    request[TOOL_CONFIGURATION].messages?.find(
      ({ type, placements = [] }) =>
        type === "LtiDeepLinkingRequest" &&
        placements.some((name) => name.replace(EXTENSIONS, "") === "assignment_selection"),
    ),

  /** Roles held anywhere in the institution arrive beside those held in the course. */
  launchRoles(site, target) {
    const { user } = target;
    const elsewhere = [...site.courses.values()].flatMap(({ members }) => {
      const member = members.get(user.id);
      return (member && INSTITUTION_ROLES[member.role]) ?? [];
    });
    const here = placeOf(target).course.members.get(user.id);
    return [
      ...(user.administrator ? [role("institution/person#Administrator")] : []),
      ...new Set(elsewhere),
      ...(here?.active ? COURSE_ROLES[here.role] : []),
      role("system/person#User"),
    ];
  },
  variables(target) {
    const { user, activity } = target;
    const { history, members } = placeOf(target).course;
    const here = members.get(user.id);
    return {
      "Canvas.user.id": String(user.serial),
      ...dateVariables(activity, user),
      ...groupVariables(placeOf(target).course, user),
      "Context.id.history": history.join(","),
      "Canvas.assignment.allowedAttempts": activity?.allowedAttempts?.toString(),
      "Canvas.membership.roles": [
        ...(here?.active ? [ENROLMENT_NAMES[here.role]] : []),
        ...(user.administrator === true ? ["Account Admin"] : []),
      ].join(","),
    };
  },
  /** SpeedGrader makes an ordinary launch to the URL that came with the latest attempt. */
  review(activity, studentId) {
    const url = activity.column?.cells.get(studentId)?.attempts.at(-1)?.url;
    if (!url) throw new Refusal(404, "The student's submission has no link to open");
    return { url, claims: {} };
  },

  serviceQuery: () => "",
  recordScore,
  editGrade,
  checkCourse({ explainsEndedCourses }, { ended }) {
    if (!ended) return;
    throw explainsEndedCourses
      ? new Refusal(422, "This course has concluded.")
      : new Refusal(404, "The specified resource does not exist.");
  },
  result,
  rosterRoles: (member) => COURSE_ROLES[member.role],
  page,
  refuse(response, { status, message }) {
    const type = STATUS_CODES[status]?.toLowerCase().replaceAll(" ", "_");
    response.status(status).json({ errors: { type, message } });
  },
  concurrentCalls: 12,
};
