import { z } from "zod";
import { id } from "../../fields.js";
import { LmsError } from "../../lms-error.js";
import type { GivenMark, Work } from "../coursework.js";
import { fingerprint } from "../fingerprint.js";
import { type GradingForm, type Settings, WHOLE } from "./assignment-settings.js";
import { checkRights, rights } from "./client.js";
import type { MoodleCourse } from "./course.js";
import { asFile, asText, file, inSeconds, seconds } from "./fields.js";

export interface Assignment {
  course: MoodleCourse;
  settings: Settings;
  form: GradingForm | undefined;
}

export const plugins = z
  .array(
    z.object({
      type: z.string(),
      fileareas: z.array(z.object({ files: z.array(file).default([]) })).default([]),
      editorfields: z.array(z.object({ text: z.string(), format: z.number() })).default([]),
    }),
  )
  .default([]);

export const submissionSchema = z.object({
  id,
  userid: id,
  groupid: id,
  attemptnumber: z.number(),
  status: z.string(),
  timemodified: seconds,
  plugins,
});
type Submission = z.infer<typeof submissionSchema>;

export function contentOf({ plugins }: Submission) {
  const typed = plugins.find(({ type }) => type === "onlinetext")?.editorfields[0];
  const areas = plugins.find(({ type }) => type === "file")?.fileareas ?? [];
  const files = areas.flatMap(({ files }) => files);
  const stamps = files.map((each) => [each.filename, each.filesize, each.timemodified].join(" "));
  return {
    text: asText(typed?.text, typed?.format),
    files: files.map(asFile),
    version: fingerprint([typed?.text ?? "", stamps.sort()]),
  };
}

/** No call is split further than this. */
const SHORTEST_SPAN_SECONDS = 60;
const MOST_SPLITS = 12;

/**
 * Moodle has no pages for this list. One that is too long to send in time is asked for by periods,
 * split nearer to the present, where most of the work is.
 */
async function submissionsIn(
  assignment: Assignment,
  [since, before]: [number, number],
  splits = 0,
): Promise<Submission[]> {
  const { course, settings } = assignment;
  try {
    const { assignments, warnings } = await course.client.call(
      "mod_assign_get_submissions",
      { assignmentids: [settings.id], status: "submitted", since, before },
      z.object({
        assignments: z.array(z.object({ submissions: z.array(submissionSchema) })),
        warnings: rights,
      }),
    );
    checkRights("mod_assign_get_submissions", warnings);
    return assignments.flatMap(({ submissions }) => submissions);
  } catch (error) {
    const now = inSeconds(new Date());
    const end = before || now;
    const isTooLong = error instanceof LmsError && (error.code === "TIMEOUT" || error.isTooLarge);
    if (!isTooLong || splits === MOST_SPLITS || end - since < SHORTEST_SPAN_SECONDS) throw error;
    const middle = Math.floor(now - Math.sqrt((now - since) * Math.max(now - end, 1)));
    const earlier = await submissionsIn(assignment, [since, middle], splits + 1);
    return [...earlier, ...(await submissionsIn(assignment, [middle + 1, before], splits + 1))];
  }
}

export const gradeSchema = z.object({
  id,
  userid: id,
  attemptnumber: z.number(),
  timemodified: seconds,
  /** Whoever saved it last. It is negative until someone has. */
  grader: id,
  grade: z
    .string()
    .transform((grade) => (grade === "" || Number(grade) < 0 ? null : Number(grade))),
});

/** Each student's grade for their latest attempt. */
export async function readGrades({ course, settings }: Assignment) {
  const { assignments, warnings } = await course.client.call(
    "mod_assign_get_grades",
    { assignmentids: [settings.id] },
    z.object({
      assignments: z.array(z.object({ grades: z.array(gradeSchema) })),
      warnings: rights,
    }),
  );
  checkRights("mod_assign_get_grades", warnings);
  return assignments.flatMap(({ grades }) => grades);
}

/** A rubric or a marking guide as someone has filled it in. Each save has a new id. */
interface Filling {
  id: string;
  raterid: string;
  criteria: GivenMark["criteria"];
}

/** By the id of the grade that each adds up to. */
export async function readFillings({ course, form }: Assignment): Promise<Map<string, Filling>> {
  if (!form) return new Map();
  const row = z.object({ criterionid: id, levelid: id.nullish(), score: z.number().optional() });
  const filling = z.object({ criteria: z.array(row).default([]) }).optional();
  const instance = z.object({ id, raterid: id, itemid: id, rubric: filling, guide: filling });
  const { instances } = await course.client.call(
    "core_grading_get_gradingform_instances",
    { definitionid: form.id },
    z.object({ instances: z.array(instance) }),
  );
  const levels = form.criteria.flatMap(({ levels }) => levels);
  return new Map(
    instances.map(({ id, raterid, itemid, rubric, guide }) => {
      const scored = ((rubric ?? guide)?.criteria ?? []).flatMap((each) => {
        const score = each.score ?? levels.find(({ key }) => key === each.levelid)?.score;
        return score === undefined ? [] : [[each.criterionid, { score }] as const];
      });
      return [itemid, { id, raterid, criteria: Object.fromEntries(scored) }];
    }),
  );
}

/** Students who are in no group, or in several, hand in together as group 0. */
export async function readMembers({ course, settings }: Assignment, groupid = "0") {
  return course.client.call(
    "mod_assign_list_participants",
    { assignid: settings.id, groupid, filter: "", onlyids: true },
    z.array(z.object({ id, groupid: id.default("0") })),
  );
}

export async function readWork(assignment: Assignment, since: Date | null): Promise<Work[]> {
  const { course, settings } = assignment;
  const isTeams = settings.teamsubmission;
  // A group's members each have an empty row of their own beside the group's.
  const submissions = (await submissionsIn(assignment, [inSeconds(since), 0])).filter(
    ({ userid }) => (userid === "0") === isTeams,
  );
  const members = isTeams && submissions.length > 0 ? await readMembers(assignment) : [];
  members.sort((a, b) => Number(a.id) - Number(b.id));

  const readMarks = () => Promise.all([readGrades(assignment), readFillings(assignment)]);
  let marks: ReturnType<typeof readMarks> | undefined;
  async function markOf(authors: string[], { attemptnumber, timemodified }: Submission) {
    const [grades, fillings] = await (marks ??= readMarks());
    const [given, ...others] = authors.map((userId) =>
      grades.find(
        (row) =>
          row.userid === userId &&
          row.attemptnumber === attemptnumber &&
          row.timemodified > timemodified,
      ),
    );
    // A grade is a group's only when every member has it.
    if (given?.grade == null || others.some((row) => row?.grade !== given.grade)) return undefined;
    return {
      share: given.grade / settings.grade,
      criteria: fillings.get(given.id)?.criteria ?? {},
      isAutomatic: given.grader === course.service.accountId,
    };
  }

  return submissions
    .sort((a, b) => Number(a.timemodified) - Number(b.timemodified))
    .flatMap((submission) => {
      const { id, groupid, timemodified } = submission;
      const authors = isTeams
        ? members.filter((one) => one.groupid === groupid).map((one) => one.id)
        : [submission.userid];
      const [userId] = authors;
      if (userId === undefined) return [];
      const { version, ...content } = contentOf(submission);
      const attempt = String(submission.attemptnumber);
      return {
        id: [id, inSeconds(timemodified), version].join(" "),
        place: { userId, attempt, version, groupId: isTeams ? groupid : undefined },
        submittedAt: timemodified,
        changedAt: timemodified,
        answers: async () => [
          { question: WHOLE, ...content, mark: await markOf(authors, submission) },
        ],
      };
    });
}
