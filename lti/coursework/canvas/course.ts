// Canvas limits each list to what the token's own teacher may see.
import { z } from "zod";
import { id } from "../../fields.js";
import type { Activity, Student } from "../coursework.js";
import { type CanvasClient, included } from "./client.js";

export interface CanvasCourse {
  client: CanvasClient;
  /** Whose token it is. */
  userId: string;
}

export function readStudents({ client }: CanvasCourse): Promise<Student[]> {
  const query = { enrollment_type: ["student"], enrollment_state: ["active"] };
  return client.list("users", query, z.object({ id }));
}

export async function mayGrade({ client }: CanvasCourse): Promise<boolean> {
  const query = { permissions: ["manage_grades"] };
  const rights = await client.get("permissions", query, z.object({ manage_grades: z.boolean() }));
  return rights.manage_grades;
}

export async function reachOf(course: CanvasCourse, userId: string): ReturnType<Activity["reach"]> {
  if (userId !== course.userId || !(await mayGrade(course))) return "nothing";
  const enrolment = z.object({ limit_privileges_to_course_section: z.boolean() });
  const [own] = await course.client.list(
    "users",
    { user_ids: [userId], include: ["enrollments"] },
    z.object({ enrollments: z.array(enrolment).optional() }),
  );
  const isLimited =
    own && included(own.enrollments).every((each) => each.limit_privileges_to_course_section);
  return isLimited ? (await readStudents(course)).map(({ id }) => id) : "everyone";
}
