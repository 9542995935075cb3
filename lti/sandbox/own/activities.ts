import { randomBytes } from "node:crypto";
import { groupsOf } from "../records.js";
import type { Course, User } from "../records.js";
import type { Site } from "../site.js";
import { isQuiz, noMark, workOf } from "./records.js";
import type { OwnActivity, OwnFile, OwnMark } from "./records.js";

const secret = () => randomBytes(16).toString("hex");

/** What people do in the LMS's own activities, and the credentials that its API takes. */
export class OwnActivities {
  readonly activities: OwnActivity[] = [];
  readonly files: OwnFile[] = [];
  /** Moodle's web service. */
  readonly service = { token: secret(), hasPlugin: true };
  /** Canvas's API developer key. */
  readonly key = {
    ...{ clientId: "10000000000001", secret: secret(), redirectUri: "" },
    ...{ scopes: [] as string[], allowsIncludes: true },
  };
  /** Canvas's "Approved Integrations". */
  grants: { user: User; scopes: string[]; access: string; refresh: string; expiresAt: number }[] =
    [];
  #serial = 0;

  constructor(private readonly site: Site) {}

  add(course: Course, settings: Partial<OwnActivity> = {}): OwnActivity {
    const serial = ++this.#serial;
    const activity: OwnActivity = {
      ...{ serial, course, title: `Work ${serial}`, description: "", points: 10 },
      ...{ rubric: [], essays: [], published: true, work: new Map(), ...settings },
    };
    this.activities.push(activity);
    return activity;
  }

  /** Those who share a student's work and grade, with the student. */
  teamOf(activity: OwnActivity, student: User): User[] {
    const [group] = activity.inGroups ? groupsOf(activity.course, student, "group") : [];
    return group ? [...group.members] : [student];
  }

  handIn(
    activity: OwnActivity,
    student: User,
    texts: string[],
    given: Omit<OwnFile, "serial">[] = [],
  ) {
    const files = given.map((file) => ({ ...file, serial: ++this.#serial }));
    this.files.push(...files);
    const submittedAt = this.stamp();
    for (const member of this.teamOf(activity, student)) {
      const marks = activity.essays.map(noMark);
      const attempt = { serial: ++this.#serial, submittedAt, texts, files, marks };
      workOf(activity, member).attempts.push(attempt);
    }
  }

  /** The assignment's mark, or those of the essays in one attempt at a quiz. */
  marksOf(activity: OwnActivity, student: User, attempt = -1): OwnMark[] {
    const { attempts, mark } = workOf(activity, student);
    return isQuiz(activity) ? (attempts.at(attempt)?.marks ?? []) : [mark];
  }

  /** A teacher types a score into the LMS's own screen. */
  grade(activity: OwnActivity, student: User, grader: User, score: number, essay = 0): void {
    const attempt = workOf(activity, student).attempts.length;
    const given = { score, grader, attempt, gradedAt: new Date(+this.stamp() + 1000) };
    Object.assign(this.marksOf(activity, student)[essay] ?? {}, given);
  }

  /** Both LMSs give times in whole seconds. */
  stamp(): Date {
    return new Date(Math.floor(this.site.now() / 1000) * 1000);
  }
}
