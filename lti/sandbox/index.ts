/** A small, strict LMS in a Moodle and a Canvas dialect, for the demo and the tests. */
export type { DialectName } from "./dialect.js";
export type { OwnActivity, OwnMark } from "./own/records.js";
export type { Activity, Cell, Course, Group, LaunchTarget, Role, Tool, User } from "./records.js";
export { startSandbox } from "./sandbox.js";
export type { Sandbox, Tampering } from "./sandbox.js";
export type { Call, Fault } from "./traffic.js";
export { Visitor } from "./visitor.js";
export type { Page } from "./visitor.js";
