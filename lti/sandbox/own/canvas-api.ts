/** Canvas's REST routes, as read in config/routes.rb and their controllers. */
import { Router } from "express";
import { groupsOf } from "../records.js";
import type { Course, User } from "../records.js";
import { found, Refusal } from "../refusal.js";
import type { Site } from "../site.js";
import type { Traffic } from "../traffic.js";
import { gradeSubmission, scoreQuestions } from "./canvas-grading.js";
import * as json from "./canvas-json.js";
import { authenticate, oauthRoutes } from "./canvas-oauth.js";
import { fileReply } from "./files.js";
import type { OwnActivities } from "./activities.js";
import { mayGrade, membersOf, workOf } from "./records.js";

const COURSE = "/api/v1/courses/:course_id";
const SUBMISSION = "assignments/:assignment_id/submissions/:user_id";

interface Asked extends json.Viewer {
  course: Course;
  params: Record<string, string | undefined>;
  query: URLSearchParams;
  body: unknown;
}

/** Someone who is limited to their sections is shown nobody else. */
function visibleTo({ course, user }: Asked, people: User[]): User[] {
  if (!course.members.get(user.id)?.limitedToSections) return people;
  const sections = groupsOf(course, user, "section");
  return people.filter((one) => one === user || sections.some(({ members }) => members.has(one)));
}

function endpoints(own: OwnActivities): Record<string, (asked: Asked) => object> {
  const inCourse = ({ course }: Asked) => own.activities.filter((one) => one.course === course);
  const assignment = (asked: Asked, id = asked.params.assignment_id) =>
    found(
      inCourse(asked).find(({ serial }) => String(serial) === id),
      "That assignment",
    );
  const quiz = (asked: Asked) =>
    found(
      inCourse(asked).find((one) => String(json.quizIdOf(one)) === asked.params.quiz_id),
      "That quiz",
    );
  function students(asked: Asked): User[] {
    if (!mayGrade(asked.course, asked.user)) throw new Refusal(401, "unauthorized");
    return visibleTo(asked, membersOf(asked.course, "learner", "testStudent"));
  }
  const student = (asked: Asked) =>
    found(
      students(asked).find(({ serial }) => String(serial) === asked.params.user_id),
      "That user",
    );
  const submission = (asked: Asked) =>
    json.submissionJson(assignment(asked), student(asked), asked);

  return {
    "GET permissions": ({ course, user }) => ({ manage_grades: mayGrade(course, user) }),
    "GET users"(asked) {
      const { course, query, include } = asked;
      const ids = query.getAll("user_ids[]");
      const staff = query.get("enrollment_type[]") === "student" ? [] : ["instructor", "assistant"];
      return visibleTo(asked, membersOf(course, "learner", ...staff))
        .filter(({ serial }) => ids.length === 0 || ids.includes(String(serial)))
        .map(({ id, serial, name }) => {
          const limited = course.members.get(id)?.limitedToSections ?? false;
          const enrollments = [{ limit_privileges_to_course_section: limited }];
          return { id: serial, name, ...(include.includes("enrollments") && { enrollments }) };
        });
    },
    "GET assignments": (asked) => inCourse(asked).map(json.assignmentJson),
    "GET assignments/:id": (asked) => json.assignmentJson(assignment(asked, asked.params.id)),
    "GET students/submissions"(asked) {
      const activity = assignment(asked, asked.query.get("assignment_ids[]") ?? "");
      if (!activity.published) throw new Refusal(403, "invalid assignment ids requested");
      const since = asked.query.get("submitted_since");
      const handedInAt = (one: User) => workOf(activity, one).attempts.at(-1)?.submittedAt;
      return students(asked)
        .filter((one) => since === null || Number(handedInAt(one)) > Date.parse(since))
        .map((one) => json.submissionJson(activity, one, asked));
    },
    [`GET ${SUBMISSION}`]: submission,
    [`PUT ${SUBMISSION}`](asked) {
      gradeSubmission(own, assignment(asked), [asked.user, student(asked)], asked.body);
      return submission(asked);
    },
    "GET quizzes/:quiz_id/questions": (asked) => json.questionsJson(quiz(asked)),
    "PUT quizzes/:quiz_id/submissions/:id"(asked) {
      const idOf = (one: User) => String(workOf(quiz(asked), one).attempts[0]?.serial);
      const author = found(
        students(asked).find((one) => idOf(one) === asked.params.id),
        "That attempt",
      );
      scoreQuestions(quiz(asked), asked.user, author, asked.body);
      return { quiz_submissions: [{ id: Number(asked.params.id) }] };
    },
  };
}

export function canvasApi(site: Site, own: OwnActivities, traffic: Traffic): Router {
  const router = Router().use(oauthRoutes(site, own, traffic));
  for (const [route, answer] of Object.entries(endpoints(own))) {
    const isRead = route.startsWith("GET");
    const path = `${COURSE}/${route.slice(4)}`;
    const handler = traffic.serve(isRead ? "api" : "mark", (request) => {
      const caller = authenticate(site, own, request, `url:${request.method}|${path}`);
      if ("refusal" in caller) return caller.refusal;
      const { params } = request;
      const [, contextId = ""] = /^lti_context_id:(.+)/.exec(params.course_id ?? "") ?? [];
      const course = found(site.courses.get(contextId), "That course");
      if (!course.members.get(caller.user.id)?.active) throw new Refusal(401, "unauthorized");
      const url = new URL(request.originalUrl, site.url);
      const query = url.searchParams;
      const include = own.key.allowsIncludes ? query.getAll("include[]") : [];
      const viewer = { user: caller.user, include, siteUrl: site.url };
      const whole = answer({ ...viewer, course, params, query, body: request.body });
      const page = Array.isArray(whole) ? site.dialect.page(whole, url, "api") : undefined;
      const body = page?.items ?? whole;
      const wantsStrings = request.get("accept")?.includes("canvas-string-ids");
      return { link: page?.link, body: wantsStrings ? json.withStringIds(body) : body };
    });
    router[isRead ? "get" : "put"](path, handler);
  }
  return router.get(
    "/files/:id/download",
    traffic.serve("file", ({ params: { id }, query }) => {
      if (query.verifier !== `v${id}`) throw new Refusal(401, "unauthorized");
      return fileReply(own, id);
    }),
  );
}
