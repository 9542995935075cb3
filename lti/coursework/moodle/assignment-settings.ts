import { z } from "zod";
import { id } from "../../fields.js";
import type { Criterion, Description } from "../coursework.js";
import { obstacleInRubric } from "../rubric-obstacle.js";
import { checkRights, rights } from "./client.js";
import type { MoodleCourse } from "./course.js";
import { asText, optionalSeconds } from "./fields.js";

const flag = z.coerce.boolean();

const settingsSchema = z.object({
  id,
  cmid: id,
  name: z.string(),
  intro: z.string().optional(),
  introformat: z.number().optional(),
  activity: z.string().optional(),
  activityformat: z.number().optional(),
  duedate: optionalSeconds,
  /** The top grade. A scale is written as the negative of its id. */
  grade: z.number(),
  teamsubmission: flag,
  blindmarking: flag,
  revealidentities: flag,
  markinganonymous: flag.default(false),
  markingworkflow: flag,
  markingallocation: flag,
  /** It has rows only for the submission and feedback types that are switched on. */
  configs: z.array(z.object({ plugin: z.string(), subtype: z.string() })),
});
export type Settings = z.infer<typeof settingsSchema>;

export async function readAssignments({ client, id }: MoodleCourse): Promise<Settings[]> {
  const { courses, warnings } = await client.call(
    "mod_assign_get_assignments",
    { courseids: [id], includenotenrolledcourses: true },
    z.object({
      courses: z.array(z.object({ assignments: z.array(settingsSchema) })),
      warnings: rights,
    }),
  );
  const assignments = courses.flatMap((course) => course.assignments);
  if (assignments.length === 0) checkRights("mod_assign_get_assignments", warnings);
  return assignments;
}

function uses({ configs }: Settings, subtype: string, ...plugins: string[]): boolean {
  return configs.some((row) => row.subtype === subtype && plugins.includes(row.plugin));
}

export const takesComments = (settings: Settings) => uses(settings, "assignfeedback", "comments");
export const isBlind = (settings: Settings) => settings.blindmarking && !settings.revealidentities;

export function obstacleTo(settings: Settings): string | undefined {
  if (settings.grade <= 0) return 'Its grade is not in points. In Moodle, set its type to "Point".';
  if (uses(settings, "assignsubmission", "onlinetext", "file")) return undefined;
  return "It takes neither online text nor files.";
}

const text = z.string().nullish();
const definition = z.object({
  id,
  method: z.string(),
  status: z.number(),
  rubric: z
    .object({
      rubric_criteria: z.array(
        z.object({
          id,
          description: text,
          levels: z.array(z.object({ id, score: z.number(), definition: text })),
        }),
      ),
    })
    .optional(),
  guide: z
    .object({
      guide_criteria: z.array(
        z.object({
          id,
          shortname: z.string(),
          description: text,
          maxscore: z.number(),
        }),
      ),
    })
    .optional(),
});
const READY = 20;

/** A rubric or a marking guide. While one is in use, Moodle works the grade out from it alone. */
export interface GradingForm {
  id: string;
  method: string;
  criteria: Criterion[];
}

export async function readGradingForm(
  { client }: MoodleCourse,
  { cmid }: Settings,
): Promise<GradingForm | undefined> {
  const { areas, warnings } = await client.call(
    "core_grading_get_definitions",
    { cmids: [cmid], areaname: "submissions" },
    z.object({
      areas: z.array(z.object({ activemethod: text, definitions: z.array(definition) })),
      warnings: rights,
    }),
  );
  checkRights("core_grading_get_definitions", warnings);
  const [area] = areas;
  const used = area?.definitions.find(
    ({ method, status }) => method === area.activemethod && status === READY,
  );
  if (!used) return undefined;
  const criteria = [
    ...(used.rubric?.rubric_criteria ?? []).map(({ id, description, levels }) => ({
      key: id,
      name: description ?? "",
      maximum: Math.max(...levels.map(({ score }) => score)),
      levels: levels.map(({ id, score, definition }) => ({
        key: id,
        score,
        descriptor: definition ?? "",
      })),
      takesOnlyLevels: true,
    })),
    ...(used.guide?.guide_criteria ?? []).map(({ id, shortname, description, maxscore }) => ({
      key: id,
      name: shortname,
      description: description ?? undefined,
      maximum: maxscore,
      levels: [],
      takesOnlyLevels: false,
    })),
  ];
  return { id: used.id, method: used.method, criteria };
}

function obstacleIn({ criteria }: GradingForm): string | undefined {
  if (criteria.length === 0) return "Its grading method is neither a rubric nor a marking guide.";
  return obstacleInRubric(criteria);
}

/** An assignment is one question. */
export const WHOLE = "assignment";

export function describe(settings: Settings, form: GradingForm | undefined): Description {
  const { name, intro, introformat, activity, activityformat, grade } = settings;
  const [first, second] = [asText(intro, introformat), asText(activity, activityformat)];
  const asked = { ...first, text: [first.text, second.text].join(first.isHtml ? "<p>" : "\n\n") };
  const startsAboveZero = form?.criteria.some(
    ({ levels }) => levels.length > 0 && levels.every(({ score }) => score > 0),
  );
  const notes = [
    settings.markingworkflow &&
      'Marking workflow is on, so marks arrive as "Marking completed". Students see them once you release them in Moodle.',
    isBlind(settings) &&
      "Submissions are anonymous. Names are hidden here too, until you reveal them in Moodle.",
    settings.teamsubmission &&
      "A group's work is listed once, under one of its members. Every member gets its mark.",
    !takesComments(settings) &&
      '"Feedback comments" is off in its Moodle settings, so students get no comment.',
    startsAboveZero &&
      'Moodle works the grade out from the rubric. If the rubric\'s "Calculate grade having a minimum score of the minimum achievable grade" is off, that grade is lower than the one here.',
  ];
  return {
    title: name,
    dueAt: settings.duedate,
    isAnonymous: isBlind(settings),
    needsEveryCriterion: true,
    marksEachAttempt: false,
    questions: [{ key: WHOLE, text: asked, maximum: grade, criteria: form?.criteria ?? [] }],
    notes: notes.filter((note) => typeof note === "string"),
    obstacle: (form && obstacleIn(form)) ?? obstacleTo(settings),
  };
}
