/** Assignment and Grade Services 2.0, and Names and Role Provisioning Services 2.0. */
import { Router } from "express";
import type { Request } from "express";
import { z } from "zod";
import type { AccessTokens } from "./access-tokens.js";
import { lineItemSchema } from "./deep-linking.js";
import { customClaim, nameClaims } from "./launch-claims.js";
import { cellOf } from "./records.js";
import type { Column, Course, Tool, User } from "./records.js";
import { found, parseOrRefuse, Refusal } from "./refusal.js";
import type { Site } from "./site.js";
import type { Reply, Service, Traffic } from "./traffic.js";
import { claim, MEDIA_TYPES, SCOPES } from "./vocabulary.js";

interface ServiceCall {
  site: Site;
  tool: Tool;
  course: Course;
  url: URL;
  request: Request;
}

interface Endpoint {
  service: Service;
  method: "get" | "post" | "put";
  path: string;
  scopes: string[];
  type: string;
  answer: (call: ServiceCall) => Reply;
}

const namedLineItem = lineItemSchema.extend({
  label: z.string().min(1),
  resourceLinkId: z.string().optional(),
});

/** What is kept of a score that the dialect has accepted. */
const acceptedScore = z.object({
  userId: z.string(),
  gradingProgress: z.string(),
  scoreGiven: z.number().optional().catch(undefined),
  comment: z.string().optional().catch(undefined),
  submission: z.object({ submittedAt: z.string() }).optional().catch(undefined),
});

export function serviceRoutes(site: Site, tokens: AccessTokens, traffic: Traffic): Router {
  const router = Router();
  for (const { service, method, path, scopes, type, answer } of endpoints(site)) {
    const handler = traffic.serve(service, (request) => {
      const header = request.get(method === "get" ? "accept" : "content-type") ?? "";
      if (header.split(";")[0] !== type) {
        throw new Refusal(400, `No handler found for ${request.path} ${header}`);
      }
      const tool = tokens.authenticate(request, scopes);
      const url = new URL(request.originalUrl, site.url);
      if (service !== "roster" && !url.search.includes(site.dialect.serviceQuery(tool).slice(1))) {
        throw new Refusal(401, "Unauthorized");
      }
      const course = found(site.courses.get(request.params.course ?? ""), "Course");
      if (service !== "roster") site.dialect.checkCourse(site, course);
      return { type, ...answer({ site, tool, course, url, request }) };
    });
    router[method](path, handler);
  }
  return router;
}

function endpoints({ dialect: { paths } }: Site): Endpoint[] {
  const read = [SCOPES.lineItems, SCOPES.readLineItems];
  const write = [SCOPES.lineItems];
  const item = { service: "lineItems", type: MEDIA_TYPES.lineItem } as const;
  const plain = (service: "score" | "results" | "roster") => ({
    service,
    scopes: [SCOPES[service]],
    type: MEDIA_TYPES[service],
  });
  const list = { ...item, type: MEDIA_TYPES.lineItems };
  return [
    { ...list, method: "get", path: paths.lineItems, scopes: read, answer: listColumns },
    { ...item, method: "post", path: paths.lineItems, scopes: write, answer: createColumn },
    { ...item, method: "get", path: paths.lineItem, scopes: read, answer: showColumn },
    { ...item, method: "put", path: paths.lineItem, scopes: write, answer: updateColumn },
    { ...plain("score"), method: "post", path: `${paths.lineItem}/scores`, answer: postScore },
    { ...plain("results"), method: "get", path: `${paths.lineItem}/results`, answer: listResults },
    { ...plain("roster"), method: "get", path: paths.roster, answer: listMembers },
  ];
}

function columnOf({ course, tool, request }: ServiceCall): Column {
  const id = request.params.column ?? "";
  const column = course.columns.find((column) => column.id === id && column.tool === tool);
  return found(column, `Grade item ${id}`);
}

function lineItemOf(site: Site, column: Column) {
  const { label, scoreMaximum, resourceId, tag, submissionReview, activity } = column;
  const id = site.columnUrl(column);
  return {
    id,
    label,
    scoreMaximum,
    resourceId,
    tag,
    submissionReview,
    resourceLinkId: activity?.id,
  };
}

function listColumns({ site, course, tool, url }: ServiceCall): Reply {
  const matches = (name: string, value?: string) =>
    [null, value].includes(url.searchParams.get(name));
  const columns = course.columns.filter(
    (column) =>
      column.tool === tool &&
      matches("resource_link_id", column.activity?.id) &&
      matches("resource_id", column.resourceId) &&
      matches("tag", column.tag),
  );
  const { items, link } = site.dialect.page(columns, url, "lineItems");
  return { link, body: items.map((column) => lineItemOf(site, column)) };
}

function createColumn({ site, course, tool, request }: ServiceCall): Reply {
  const { resourceLinkId, ...lineItem } = parseOrRefuse(namedLineItem, request.body, 400);
  const linked = course.activities.find(({ id }) => id === resourceLinkId);
  const activity = resourceLinkId === undefined ? undefined : found(linked, "Resource link");
  const column = site.addColumn({ course, tool, activity }, lineItem);
  return { status: 201, body: lineItemOf(site, column) };
}

function showColumn(call: ServiceCall): Reply {
  return { body: lineItemOf(call.site, columnOf(call)) };
}

/** Canvas changes only the fields that are sent. Moodle wants them all, and empties the others. */
function updateColumn(call: ServiceCall): Reply {
  const { body } = call.request as { body: unknown };
  const changes =
    call.site.dialect.name === "canvas"
      ? parseOrRefuse(lineItemSchema.partial(), body, 400)
      : { resourceId: undefined, tag: undefined, ...parseOrRefuse(namedLineItem, body, 400) };
  Object.assign(columnOf(call), changes);
  return showColumn(call);
}

function postScore(call: ServiceCall): Reply {
  const { site, request } = call;
  const column = columnOf(call);
  const context = { now: site.now(), columnUrl: site.columnUrl(column) };
  const body = site.dialect.recordScore(column, request.body, context);
  const { userId, submission, ...post } = acceptedScore.parse(request.body);
  cellOf(column, userId).posts.push({ ...post, ...submission });
  return { body };
}

function listResults(call: ServiceCall): Reply {
  const { site, url } = call;
  const column = columnOf(call);
  const scoreOf = site.columnUrl(column);
  const only = url.searchParams.get("user_id");
  const results = (only === null ? [...column.cells.keys()] : [only]).flatMap((userId) => {
    const cell = column.cells.get(userId);
    const result = cell && site.dialect.result(column, cell);
    return result ? [{ id: `${scoreOf}#${userId}`, scoreOf, userId, ...result }] : [];
  });
  const { items, link } = site.dialect.page(results, url, "results");
  return { link, body: items };
}

/** With `rlid`, Canvas gives each member's custom claim. Moodle's message never has one. */
function messageFor({ site, course, tool, url }: ServiceCall, user: User) {
  const rlid = url.searchParams.get("rlid");
  if (rlid === null) return undefined;
  const activity = course.activities.find(({ id }) => id === rlid);
  const type = { [claim("message_type")]: "LtiResourceLinkRequest" };
  if (site.dialect.name === "moodle") return [type];
  if (!activity && rlid !== course.id) throw new Refusal(400, "Invalid 'rlid' parameter");
  const custom = customClaim(site, activity ? { user, activity } : { user, course, tool });
  return [{ ...type, [claim("custom")]: custom }];
}

function listMembers(call: ServiceCall): Reply {
  const { site, course, tool, url } = call;
  const members = [...course.members.values()].flatMap((member) => {
    const roles = member.active && site.dialect.rosterRoles(member);
    const { user } = member;
    const details = { ...nameClaims(tool, user), message: messageFor(call, user) };
    return roles ? [{ status: "Active", user_id: user.id, roles, ...details }] : [];
  });
  const { items, link } = site.dialect.page(members, url, "roster");
  const context = { id: course.id, title: course.title };
  return { link, body: { id: url.href, context, members: items } };
}
