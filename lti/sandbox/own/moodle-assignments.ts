/** Moodle's functions for assignments, as read in mod/assign/externallib.php and grading_external.php. */
import { z } from "zod";
import type { User } from "../records.js";
import { parseOrRefuse } from "../refusal.js";
import { type MoodleCall, MoodleException, type MoodleFunctions, seconds } from "./moodle-call.js";
import { groupIdOf, isQuiz, rubricTop, workOf } from "./records.js";
import type { OwnActivity } from "./records.js";

/** A level's id holds its criterion's place and its score. */
const LEVELS_PER_CRITERION = 1000;
const methodOf = ({ isGuide }: OwnActivity) => (isGuide ? "guide" : "rubric");
const editor = (type: string, text: string) => ({ type, editorfields: [{ text, format: 1 }] });

/** By default a student has one attempt, which they edit. */
function submissionOf({ siteUrl }: MoodleCall, activity: OwnActivity, student: User) {
  const latest = workOf(activity, student).attempts.at(-1);
  const timemodified = seconds(latest?.submittedAt);
  const files = (latest?.files ?? []).map(({ serial, name, bytes }) => ({
    ...{ filename: name, filesize: bytes.length, timemodified },
    fileurl: `${siteUrl}/webservice/pluginfile.php/${serial}/${encodeURIComponent(name)}`,
  }));
  const groupid = groupIdOf(activity, student);
  const userid = activity.inGroups ? 0 : student.serial;
  return {
    ...{ id: userid || groupid, userid, groupid, attemptnumber: 0, timemodified },
    status: latest ? "submitted" : "new",
    plugins: [
      editor("onlinetext", latest?.texts[0] ?? ""),
      { type: "file", fileareas: [{ files }] },
    ],
  };
}

function gradeOf(activity: OwnActivity, student: User) {
  const { score, grader, gradedAt, comments } = workOf(activity, student).mark;
  const whose = { id: student.serial, userid: student.serial, attemptnumber: 0 };
  const grade = (score ?? -1).toFixed(5);
  if (!grader && comments.length === 0) return undefined;
  return { ...whose, grade, grader: grader?.serial ?? -1, timemodified: seconds(gradedAt) };
}

const filling = z.object({
  criterionid: z.string(),
  levelid: z.coerce.number().optional(),
  score: z.string().optional(),
  remark: z.string().default(""),
});
const saving = z.object({
  grade: z.coerce.number(),
  plugindata: z.object({ assignfeedbackcomments_editor: z.object({ text: z.string() }) }),
  advancedgradingdata: z
    .record(z.string(), z.object({ criteria: z.array(z.object({ fillings: z.tuple([filling]) })) }))
    .optional(),
});

/** With a rubric the grade that is sent counts for nothing, and a locked one is dropped in silence. */
function saveGrade(call: MoodleCall): null {
  const { grade, plugindata, advancedgradingdata } = parseOrRefuse(saving, call.fields, 400);
  const activity = call.activity("assignmentid");
  const { mark, locked } = workOf(activity, call.user("userid"));
  const filled = advancedgradingdata?.[methodOf(activity)]?.criteria ?? [];
  // A guide's score is a required PARAM_FLOAT.
  if (activity.isGuide && filled.some(({ fillings: [row] }) => !row.score)) {
    throw new MoodleException("invalidparameter");
  }
  const { text } = plugindata.assignfeedbackcomments_editor;
  mark.comments = [{ author: call.account, text }];
  if (locked) return null;
  const rows = filled.map(({ fillings: [row] }) => {
    const level = row.levelid === undefined ? null : row.levelid % LEVELS_PER_CRITERION;
    const score = row.score ? Number(row.score) : level;
    return [row.criterionid, { score, comment: row.remark }] as const;
  });
  const sum = rows.reduce((total, [, { score }]) => total + (score ?? NaN), 0);
  const given = activity.rubric.length > 0 ? (sum / rubricTop(activity)) * activity.points : grade;
  const score = given >= 0 ? given : null;
  const criteria = Object.fromEntries(rows);
  Object.assign(mark, { score, criteria, grader: call.account, gradedAt: call.now });
  mark.filling = { serial: mark.writes.length + 1, rater: call.account };
  mark.writes.push({ score, comment: text });
  return null;
}

const settingsOf = ({
  serial,
  title,
  description,
  dueAt,
  points,
  anonymous,
  inGroups,
}: OwnActivity) => ({
  ...{ id: serial, cmid: serial, name: title, intro: description, introformat: 1 },
  ...{ duedate: seconds(dueAt), grade: points, blindmarking: Number(anonymous ?? 0) },
  teamsubmission: Number(inGroups ?? 0),
  ...{ revealidentities: 0, markingworkflow: 0, markingallocation: 0 },
  configs: ["onlinetext", "file", "comments"].map((plugin) => ({
    ...{ plugin, name: "enabled", value: "1" },
    subtype: plugin === "comments" ? "assignfeedback" : "assignsubmission",
  })),
});

export const assignmentFunctions: MoodleFunctions = {
  mod_assign_get_assignments(call) {
    const course = call.course("courseids");
    const own = call.activities.filter((one) => one.course === course && !isQuiz(one));
    return { courses: [{ assignments: own.map(settingsOf) }], warnings: [] };
  },
  mod_assign_get_submissions(call) {
    const activity = call.activity("assignmentids");
    const [since, before] = [Number(call.fields.since), Number(call.fields.before) || Infinity];
    const submissions = [...activity.work.keys()]
      .map((student) => submissionOf(call, activity, student))
      .filter(({ id }, place, all) => all.findIndex((one) => one.id === id) === place)
      .filter(({ status }) => status === call.fields.status)
      .filter(({ timemodified }) => timemodified >= since && timemodified <= before);
    return { assignments: [{ submissions }], warnings: [] };
  },
  mod_assign_get_grades(call) {
    const activity = call.activity("assignmentids");
    const grades = [...activity.work.keys()].flatMap((one) => gradeOf(activity, one) ?? []);
    return { assignments: [{ grades }], warnings: [] };
  },
  mod_assign_get_user_flags: () => ({ assignments: [], warnings: [] }),
  mod_assign_get_submission_status(call) {
    const [activity, student] = [call.activity("assignid"), call.user("userid")];
    const grade = gradeOf(activity, student);
    const plugins = workOf(activity, student).mark.comments.map(({ text }) =>
      editor("comments", text),
    );
    const submission = submissionOf(call, activity, student);
    const lastattempt = {
      [activity.inGroups ? "teamsubmission" : "submission"]: submission,
      gradingstatus: grade ? "graded" : "notgraded",
    };
    return { lastattempt, feedback: grade && { grade, plugins } };
  },
  mod_assign_save_grade: saveGrade,
  gradereport_user_get_grade_items(call) {
    const gradeitems = call.activities.map((activity) => {
      const { mark, locked } = workOf(activity, call.user("userid"));
      return { cmid: activity.serial, itemnumber: 0, graderaw: mark.score, gradeislocked: locked };
    });
    return { usergrades: [{ gradeitems }] };
  },
  core_grading_get_definitions(call) {
    const activity = call.activity("cmids");
    const { serial, rubric, isGuide } = activity;
    const rubric_criteria = rubric.map(({ name, scores }, place) => ({
      ...{ id: place + 1, description: name },
      levels: scores.map((score) => ({
        ...{ id: (place + 1) * LEVELS_PER_CRITERION + score, score, definition: `Worth ${score}` },
      })),
    }));
    const guide_criteria = rubric.map(({ name, scores }, place) => ({
      id: place + 1,
      shortname: name,
      maxscore: Math.max(...scores),
    }));
    const method = methodOf(activity);
    const form = isGuide ? { guide_criteria } : { rubric_criteria };
    const area = {
      activemethod: method,
      definitions: [{ id: serial, method, status: 20, [method]: form }],
    };
    return { areas: rubric.length > 0 ? [area] : [], warnings: [] };
  },
  core_grading_get_gradingform_instances(call) {
    const activity = call.activity("definitionid");
    const instances = [...activity.work].flatMap(([{ serial }, { mark }]) => {
      if (!mark.filling) return [];
      const criteria = Object.entries(mark.criteria).map(([criterionid, { score }]) => ({
        criterionid,
        ...(activity.isGuide
          ? { score }
          : {
              levelid: score === null ? null : Number(criterionid) * LEVELS_PER_CRITERION + score,
            }),
      }));
      const { serial: id, rater } = mark.filling;
      return { id, raterid: rater.serial, itemid: serial, [methodOf(activity)]: { criteria } };
    });
    return { instances };
  },
};
