import { CANVAS_SCOPES } from "../../lti/coursework/canvas/oauth.js";
import { type Role, type Sandbox, type User, Visitor } from "../../lti/sandbox/index.js";
import { Desk } from "./desk.js";
import { launch, type School } from "./quiz.js";

/** What the LMS's administrator makes, as `comarker platform connect` takes it. */
export function credentialsIn({ own, dialect, url }: Sandbox, toolUrl: string) {
  if (dialect.name === "moodle") return { secret: own.service.token };
  Object.assign(own.key, { scopes: CANVAS_SCOPES, redirectUri: `${toolUrl}/coursework/consent` });
  return { secret: own.key.secret, clientId: own.key.clientId, url };
}

/** Follows "Connect to Canvas", signed in as `user`. Moodle asks for nothing. */
export async function consent(desk: Desk, user: User) {
  const { consentUrl } = await desk.list();
  return consentUrl && new Visitor().get(`${consentUrl}&user=${user.id}`);
}

/** A course with a link to its own work, which its teacher has opened. */
export async function openNativeClass({ lms, tool }: School) {
  const course = lms.addCourse();
  const teacher = lms.addUser({ course, role: "instructor" });
  const picker = await launch(lms, { user: teacher, course, tool });
  const { returnUrl, jwt } = (await picker.run("mutation { addCourseworkLink { returnUrl jwt } }"))
    .addCourseworkLink;
  const [link] = await lms.returnDeepLink(returnUrl, jwt);
  const deskOf = async (user: User) => new Desk(await launch(lms, { user, activity: link }));
  const desk = await deskOf(teacher);
  await consent(desk, teacher);
  const join = (role: Role = "learner") => lms.addUser({ course, role });

  return {
    ...{ lms, course, link, teacher, desk, deskOf, join },
    /** An activity, and a new student's work in it for each list of texts. */
    add(settings = {}, ...answers: string[][]) {
      const activity = lms.own.add(course, settings);
      const students = answers.map(() => join());
      students.forEach((student, place) => lms.own.handIn(activity, student, answers[place]));
      const marks = (student: User, attempt?: number) =>
        lms.own.marksOf(activity, student, attempt);
      const scores = () => students.flatMap((student) => marks(student).map(({ score }) => score));
      return { activity, title: activity.title, students, marks, scores };
    },
  };
}
