import type { Dialect, Paged } from "../dialect.js";
import { groupsOf, placeOf } from "../records.js";
import type { Role } from "../records.js";
import { parseOrRefuse, Refusal } from "../refusal.js";
import { registrationRequest } from "../registration-request.js";
import type { Service } from "../traffic.js";
import { claim, role, TOOL_CONFIGURATION } from "../vocabulary.js";
import { editGrade, recordScore, result, ScoreRefusal } from "./scores.js";

const SERVICES = "/mod/lti/services.php";
const NAME_CLAIMS = ["name", "given_name", "family_name"];

/** An uncaught PHP exception, which Moodle shows as an HTML page with status 404. */
export class ExceptionPage extends Refusal {
  constructor(message: string) {
    super(404, `Exception - ${message}`);
  }
}

/** A launch says only whether a person can manage the activity, as a non-editing teacher can. */
const launchRole = (courseRole: Role | undefined) =>
  courseRole === "instructor" || courseRole === "assistant" ? "Instructor" : "Learner";

/** The roster asks instead whether they can edit the course, which a non-editing teacher cannot. */
const rosterRole = (courseRole: Role) => (courseRole === "instructor" ? "Instructor" : "Learner");

function page<T>(items: T[], url: URL, service: Service): Paged<T> {
  const limit = Number(url.searchParams.get("limit"));
  if (!limit) return { items };
  if (service === "results") throw new ExceptionPage("Call to a member function out() on null");

  const from = Number(url.searchParams.get("from"));
  const slice = items.slice(from, from + limit);
  if (from + limit >= items.length) return { items: slice };
  const next = new URL(url);
  next.searchParams.set("from", String(from + limit));
  if (service === "roster") return { items: slice, link: `<${next.href}>; rel="next"` };
  // The line item service really does send HTML entities and the UTF-8 bytes of curly quotes.
  const link = `<${next.href.replaceAll("&", "&amp;")}>; rel=“next”`;
  return { items: slice, link: Buffer.from(link).toString("latin1") };
}

export const moodle: Dialect = {
  name: "moodle",
  label: "Moodle",
  paths: {
    configuration: "/mod/lti/openid-configuration.php",
    registration: "/mod/lti/openid-registration.php",
    authorization: "/mod/lti/auth.php",
    token: "/mod/lti/token.php",
    keys: "/mod/lti/certs.php",
    lineItems: `${SERVICES}/:course/lineitems`,
    lineItem: `${SERVICES}/:course/lineitems/:column/lineitem`,
    roster: `${SERVICES}/CourseSection/:course/bindings/1/memberships`,
  },
  publicId: String,

  platformConfiguration: {
    product_family_code: "moodle",
    version: "5.1.3",
    messages_supported: [
      { type: "LtiResourceLinkRequest" },
      { type: "LtiDeepLinkingRequest", placements: ["ContentArea"] },
    ],
    variables: ["Context.id", "Context.id.history", "ResourceLink.id", "User.id"],
  },
  acceptRegistration(body) {
    const request = parseOrRefuse(registrationRequest, body, 400);
    const { domain, target_link_uri, claims = [] } = request[TOOL_CONFIGURATION];
    if (domain.replace(/^https?:\/\//, "") !== new URL(target_link_uri).host) {
      throw new Refusal(400, "domain_targetlinkuri_mismatch");
    }
    return { request, sendsNames: claims.some((name) => NAME_CLAIMS.includes(name)) };
  },
  deepLinkingMessage: (request) =>
    request[TOOL_CONFIGURATION].messages?.find(({ type }) => type === "LtiDeepLinkingRequest"),

  launchRoles(_site, target) {
    if (target.user.administrator) {
      return [
        role("membership#Instructor"),
        role("institution/person#Administrator"),
        role("system/person#Administrator"),
      ];
    }
    const member = placeOf(target).course.members.get(target.user.id);
    return [role(`membership#${launchRole(member?.role)}`)];
  },
  variables(target) {
    const { course } = placeOf(target);
    return {
      "Context.id": course.id,
      "Context.id.history": course.history.join(","),
      "ResourceLink.id": target.activity?.id,
      "User.id": target.user.id,
      "Moodle.Person.userGroupIds": groupsOf(course, target.user, "group")
        .map(({ serial }) => serial)
        .join(","),
    };
  },
  review(activity, studentId) {
    const review = activity.column?.submissionReview;
    if (!review) throw new Refusal(404, "The tool did not ask for submission review");
    return {
      url: review.url ?? activity.url,
      claims: {
        [claim("message_type")]: "LtiSubmissionReviewRequest",
        [claim("for_user")]: { user_id: studentId },
      },
    };
  },

  serviceQuery: (tool) => `?type_id=${tool.id}`,
  recordScore,
  editGrade,
  checkCourse: () => undefined,
  result,
  // A test student is a teacher who has switched role, and has no enrolment as a student.
  rosterRoles: (member) => (member.role === "testStudent" ? undefined : [rosterRole(member.role)]),
  page,
  refuse(response, refusal) {
    const { status, message: reason } = refusal;
    response.status(status);
    if (refusal instanceof ExceptionPage) {
      response.type("html").send(`<!DOCTYPE html><title>Error</title><p>${reason}</p>`);
      return;
    }
    response.statusMessage = reason.replace(/[^ -~]/g, " ").slice(0, 500);
    response.json(refusal instanceof ScoreRefusal ? [] : { status, reason });
  },
  concurrentCalls: Infinity,
};
