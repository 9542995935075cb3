/** The claims of a launch's id_token (LTI Core 1.3, section 5.3). */
import { placeOf } from "./records.js";
import type { Course, LaunchTarget, Tool, User } from "./records.js";
import { found } from "./refusal.js";
import type { Site } from "./site.js";
import { claim, deepLinkingClaim, GRADES_CLAIM, ROSTER_CLAIM, SCOPES } from "./vocabulary.js";

export type Claims = Record<string, unknown>;

const LIFETIME_SECONDS = 60;

export function deploymentOf(course: Course, tool: Tool): string {
  return course.deploymentId ?? tool.deploymentId;
}

export function targetLinkUri(site: Site, target: LaunchTarget): string {
  if (!target.activity) return found(target.tool.deepLinkingUrl, "A placement for picking content");
  const { activity, student } = target;
  return student ? site.dialect.review(activity, student.id).url : activity.url;
}

export function nameClaims(tool: Tool, { name }: User): Claims {
  const [given, ...family] = name.split(" ");
  return tool.sendsNames ? { name, given_name: given, family_name: family.join(" ") } : {};
}

export function launchClaims(site: Site, target: LaunchTarget, nonce: string): Claims {
  const { course, tool } = placeOf(target);
  const issuedAt = Math.floor(site.now() / 1000);
  return {
    iss: site.issuer,
    aud: tool.clientId,
    azp: site.dialect.name === "canvas" ? tool.clientId : undefined,
    sub: target.user.id,
    iat: issuedAt,
    exp: issuedAt + LIFETIME_SECONDS,
    nonce,
    ...nameClaims(tool, target.user),
    [claim("lis")]: { person_sourcedid: target.user.sisId ?? "" },
    [claim("version")]: "1.3.0",
    [claim("deployment_id")]: deploymentOf(course, tool),
    [claim("target_link_uri")]: targetLinkUri(site, target),
    [claim("roles")]: site.dialect.launchRoles(site, target),
    [claim("context")]: { id: course.id, title: course.title, type: ["CourseSection"] },
    [claim("tool_platform")]: {
      guid: site.url,
      name: "Sandbox LMS",
      product_family_code: site.dialect.name,
    },
    [claim("launch_presentation")]: {
      document_target: "iframe",
      locale: target.user.locale ?? "en",
    },
    [claim("custom")]: customClaim(site, target),
    ...serviceClaims(site, target),
    ...messageClaims(site, target),
  };
}

export function customClaim(site: Site, target: LaunchTarget): Record<string, string> {
  const { activity, student } = target;
  const variables = site.dialect.variables(target);
  const review = student && activity.column?.submissionReview?.custom;
  const written = Object.entries({
    ...placeOf(target).tool.custom,
    ...activity?.custom,
    ...review,
  });
  const expand = (value: string) => (value.startsWith("$") ? variables[value.slice(1)] : value);
  return Object.fromEntries(written.map(([name, value]) => [name, expand(value) ?? value]));
}

function serviceClaims(site: Site, target: LaunchTarget): Claims {
  const { course, tool } = placeOf(target);
  const column = target.activity?.column;
  const gradeScopes = tool.scopes.filter((scope) => scope !== SCOPES.roster);
  const claims: Claims = {};
  if (gradeScopes.length > 0) {
    claims[GRADES_CLAIM] = {
      scope: gradeScopes,
      lineitems: site.serviceUrl("lineItems", course) + site.dialect.serviceQuery(tool),
      lineitem: column && site.columnUrl(column),
    };
  }
  if (tool.scopes.includes(SCOPES.roster)) {
    claims[ROSTER_CLAIM] = {
      context_memberships_url: site.serviceUrl("roster", course),
      service_versions: ["2.0"],
    };
  }
  return claims;
}

function messageClaims(site: Site, target: LaunchTarget): Claims {
  if (target.activity) {
    const { activity, student } = target;
    return {
      [claim("message_type")]: "LtiResourceLinkRequest",
      [claim("resource_link")]: { id: activity.id, title: activity.title, description: null },
      ...(student && site.dialect.review(activity, student.id).claims),
    };
  }
  const { course, tool, user } = target;
  return {
    [claim("message_type")]: "LtiDeepLinkingRequest",
    [deepLinkingClaim("deep_linking_settings")]: {
      deep_link_return_url: `${site.url}/courses/${course.id}/tools/${tool.id}/return?user=${user.id}`,
      accept_types: ["ltiResourceLink"],
      accept_presentation_document_targets: ["iframe", "window"],
      accept_multiple: site.dialect.name === "moodle",
      auto_create: false,
    },
  };
}
