import { randomBytes } from "node:crypto";
import type { Dialect } from "./dialect.js";
import { cellOf } from "./records.js";
import type {
  Activity,
  Cell,
  Column,
  Course,
  Group,
  LineItem,
  Role,
  Tool,
  User,
} from "./records.js";
import { found } from "./refusal.js";
import { SCOPES } from "./vocabulary.js";

type NewTool = Pick<Tool, "loginUrl" | "launchUrl"> & Partial<Omit<Tool, "id">>;
type NewActivity = Pick<Activity, "course" | "tool"> &
  Partial<Omit<Activity, "id" | "column">> & { lineItem?: LineItem };

export interface Addresses {
  url: string;
  /** Hosted Canvas authorizes launches and issues tokens on a domain of its own. */
  authorizationOrigin: string;
  issuer: string;
}

/** The LMS's contents, and what its administrators and teachers can do to them. */
export class Site {
  readonly url: string;
  readonly issuer: string;
  readonly endpoints: { authorization: string; token: string; keys: string };
  readonly tools: Tool[] = [];
  readonly users = new Map<string, User>();
  readonly courses = new Map<string, Course>();
  /** How far the site's clock runs ahead of the tool's. */
  clockOffsetMs = 0;
  /** Canvas says that a course has concluded only under a feature flag. */
  explainsEndedCourses = false;
  readonly #serials = { user: 0, course: 0, activity: 0, column: 0, group: 0 };

  constructor(
    readonly dialect: Dialect,
    { url, authorizationOrigin, issuer }: Addresses,
  ) {
    this.url = url;
    this.issuer = issuer;
    this.endpoints = {
      authorization: authorizationOrigin + dialect.paths.authorization,
      token: authorizationOrigin + dialect.paths.token,
      keys: url + dialect.paths.keys,
    };
  }

  now(): number {
    return Date.now() + this.clockOffsetMs;
  }

  addTool(settings: NewTool): Tool {
    const serial = this.tools.length + 1;
    const tool = {
      id: String(serial),
      name: "External tool",
      clientId: randomBytes(8).toString("hex"),
      deploymentId: this.dialect.publicId(serial),
      redirectUris: [settings.launchUrl],
      deepLinkingUrl: settings.launchUrl,
      scopes: Object.values(SCOPES),
      custom: {},
      sendsNames: true,
      enabled: true,
      ...settings,
    };
    this.tools.push(tool);
    return tool;
  }

  addCourse({ title }: { title?: string } = {}): Course {
    const serial = ++this.#serials.course;
    const course: Course = {
      id: this.dialect.publicId(serial),
      title: title ?? `Course ${serial}`,
      members: new Map(),
      groups: [],
      activities: [],
      columns: [],
      history: [],
      ended: false,
    };
    this.courses.set(course.id, course);
    return course;
  }

  addUser(settings: Partial<Omit<User, "id">> & { course?: Course; role?: Role } = {}): User {
    const serial = ++this.#serials.user;
    const { name = `User ${serial}`, course, role = "learner", administrator = false } = settings;
    const user = {
      id: this.dialect.publicId(serial),
      serial,
      name,
      administrator,
      locale: settings.locale,
    };
    this.users.set(user.id, user);
    if (course) this.enrol(user, course, role);
    return user;
  }

  enrol(user: User, course: Course, role: Role): void {
    course.members.set(user.id, { user, role, active: true });
  }

  addGroup(course: Course, name: string, members: User[] = [], kind?: Group["kind"]): Group {
    const usual = this.dialect.name === "canvas" ? "section" : "group";
    const serial = ++this.#serials.group;
    const group: Group = { serial, kind: kind ?? usual, name, members: new Set(members) };
    course.groups.push(group);
    return group;
  }

  addActivity({ lineItem, ...settings }: NewActivity): Activity {
    const serial = ++this.#serials.activity;
    const activity: Activity = {
      ...settings,
      id: this.dialect.publicId(serial),
      title: settings.title ?? `Activity ${serial}`,
      url: settings.url ?? settings.tool.launchUrl,
      custom: { ...settings.custom },
      published: settings.published ?? true,
    };
    const { course, tool } = activity;
    activity.column = lineItem && this.addColumn({ course, tool, activity }, lineItem);
    course.activities.push(activity);
    return activity;
  }

  addColumn(owner: Pick<Column, "course" | "tool" | "activity">, lineItem: LineItem): Column {
    const column = {
      ...lineItem,
      ...owner,
      id: String(++this.#serials.column),
      label: lineItem.label ?? owner.activity?.title ?? owner.tool.name,
      locked: false,
      cells: new Map<string, Cell>(),
    };
    owner.course.columns.push(column);
    return column;
  }

  deleteColumn(column: Column): void {
    column.course.columns = column.course.columns.filter((other) => other !== column);
    if (column.activity?.column === column) column.activity.column = undefined;
  }

  /** New course, link and column ids. Custom parameters survive; people and grades do not. */
  copyCourse(original: Course): Course {
    const course = this.addCourse({ title: `${original.title} (copy)` });
    course.history = [original.id, ...original.history];
    for (const activity of original.activities) {
      this.addActivity({ ...activity, course, ownDueDates: undefined, lineItem: activity.column });
    }
    return course;
  }

  grade(activity: Activity, student: User): Cell {
    return cellOf(found(activity.column, "The activity's column"), student.id);
  }

  /** A teacher types a grade into the gradebook, or clears it. */
  editGrade(activity: Activity, student: User, score: number | null): void {
    const column = found(activity.column, "The activity's column");
    this.dialect.editGrade(column, student.id, score, this.now());
  }

  /** Canvas's "Excused", which empties the score until the next grade. */
  excuse(activity: Activity, student: User): void {
    this.editGrade(activity, student, null);
    this.grade(activity, student).excused = true;
  }

  serviceUrl(path: "lineItems" | "lineItem" | "roster", course: Course, column?: Column): string {
    const pattern = this.dialect.paths[path];
    return this.url + pattern.replace(":course", course.id).replace(":column", column?.id ?? "");
  }

  columnUrl(column: Column): string {
    const address = this.serviceUrl("lineItem", column.course, column);
    return address + this.dialect.serviceQuery(column.tool);
  }
}
