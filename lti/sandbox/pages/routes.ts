import { Router } from "express";
import type { Request, Response } from "express";
import { z } from "zod";
import { acceptDeepLink } from "../deep-linking.js";
import type { Launches } from "../launches.js";
import { found, parseOrRefuse, refusing } from "../refusal.js";
import type { Registrations } from "../registrations.js";
import type { Site } from "../site.js";
import { gradebookPage, gradebookTable } from "./gradebook-page.js";
import { html, Html } from "./html.js";
import {
  authorizationPage,
  launchPage,
  ownGrade,
  selectionAcceptedPage,
  STORAGE_PATH,
  storagePage,
} from "./launch-pages.js";
import { layout } from "./layout.js";
import type { View } from "./layout.js";
import { coursePath } from "./paths.js";
import { adminPage, coursePage, homePage, registrationPage } from "./site-pages.js";

/** A page to show, or a path to redirect to. */
type Outcome = Html | string;

const COURSE = "/courses/:course";
const ACTIVITY = `${COURSE}/activities/:activity`;
const TOOL = `${COURSE}/tools/:tool`;

const registrationForm = z.object({ link: z.url({ protocol: /^https?$/ }) });
const gradeForm = z.object({
  score: z.union([z.literal("").transform(() => null), z.coerce.number().min(0)]),
});

export function pageRoutes(site: Site, launches: Launches, registrations: Registrations): Router {
  const router = Router();
  const route = (
    method: "get" | "post",
    path: string,
    answer: (request: Request, response: Response) => Outcome | Promise<Outcome>,
  ) => {
    const handler = refusing(
      (response, { status, message }) => {
        response.status(status).send(layout(site, "Refused", html`<p>${message}</p>`).text);
      },
      async (request, response) => {
        const outcome = await answer(request, response.set("Cache-Control", "no-store"));
        if (outcome instanceof Html) response.send(outcome.text);
        else response.redirect(303, outcome);
      },
    );
    router[method](path, handler);
  };

  const person = (id: unknown) => found(site.users.get(String(id)), "That user");
  const viewOf = ({ params, query }: Request): View => ({
    site,
    course: found(site.courses.get(params.course ?? ""), "That course"),
    user: person(query.user),
  });
  const toolOf = ({ params }: Request) =>
    found(
      site.tools.find(({ id }) => id === params.tool),
      "That tool",
    );
  const activityOf = (request: Request) =>
    found(
      viewOf(request).course.activities.find(({ id }) => id === request.params.activity),
      "That activity",
    );

  route("get", "/", () => homePage(site));
  route("get", "/admin", () => adminPage(site));
  route("post", "/admin/register", (request) => {
    const { link } = parseOrRefuse(registrationForm, request.body, 400);
    return registrationPage(site, registrations.begin(link));
  });
  route("post", "/admin/tools/:tool", (request) => {
    toolOf(request).enabled = true;
    return "/admin";
  });

  route("get", COURSE, (request) => coursePage(viewOf(request)));
  route("get", `${COURSE}/gradebook`, (request) => gradebookPage(viewOf(request)));
  route("get", `${COURSE}/gradebook/table`, (request) => gradebookTable(viewOf(request)));
  route("get", `${ACTIVITY}/grade`, (request) => ownGrade(viewOf(request), activityOf(request)));
  route("post", `${ACTIVITY}/grade`, (request) => {
    const { course, user } = viewOf(request);
    const { score } = parseOrRefuse(gradeForm, request.body, 400);
    site.editGrade(activityOf(request), person(request.query.student), score);
    return coursePath(course, user, "/gradebook");
  });
  route("post", `${ACTIVITY}/publish`, (request) => {
    const { course, user } = viewOf(request);
    activityOf(request).published = true;
    return coursePath(course, user);
  });

  route("get", ACTIVITY, (request) => {
    const view = viewOf(request);
    const activity = activityOf(request);
    const student = request.query.student ? person(request.query.student) : undefined;
    const login = launches.initiate({ user: view.user, activity, student }, true);
    return launchPage(view, login, activity);
  });
  route("get", TOOL, (request) => {
    const view = viewOf(request);
    return launchPage(view, launches.initiate({ ...view, tool: toolOf(request) }, true));
  });
  route("post", `${TOOL}/return`, async (request, response) => {
    const view = viewOf(request);
    const added = await acceptDeepLink(site, { ...view, tool: toolOf(request) }, request.body);
    response.set("Sandbox-Activities", added.map(({ id }) => id).join(","));
    return selectionAcceptedPage(view);
  });

  const authorize = async (parameters: unknown) =>
    authorizationPage(await launches.authorize(parameters));
  route("get", site.dialect.paths.authorization, (request) => authorize(request.query));
  route("post", site.dialect.paths.authorization, (request) => authorize(request.body));
  route("get", STORAGE_PATH, () => storagePage);
  return router;
}
