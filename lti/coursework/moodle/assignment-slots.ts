import { z } from "zod";
import { id } from "../../fields.js";
import { LmsError } from "../../lms-error.js";
import type { Held, Mark, Place, Slot } from "../coursework.js";
import { fingerprint, gist } from "../fingerprint.js";
import { type GradingForm, isBlind, takesComments, WHOLE } from "./assignment-settings.js";
import {
  type Assignment,
  contentOf,
  gradeSchema,
  plugins,
  readFillings,
  readGrades,
  readMembers,
  submissionSchema,
} from "./assignment-work.js";
import { commentAsHtml, commentAsWritten, FORMAT_HTML, inSeconds } from "./fields.js";

/** A mark that has got this far in the workflow stays there when it is changed, as in Moodle's form. */
const PAST_MARKING = ["readyforreview", "inreview", "readyforrelease", "released"];

const statusSchema = z.object({
  lastattempt: z
    .object({
      submission: submissionSchema.optional(),
      teamsubmission: submissionSchema.optional(),
      gradingstatus: z.string(),
    })
    .optional(),
  feedback: z.object({ grade: gradeSchema.optional(), plugins }).optional(),
  previousattempts: z
    .array(
      z.object({
        submission: submissionSchema.optional(),
        grade: gradeSchema.optional(),
        feedbackplugins: plugins,
      }),
    )
    .default([]),
});

async function readAttempt(assignment: Assignment, userid: string, attempt: number) {
  const { course, settings } = assignment;
  const { lastattempt, feedback, previousattempts } = await course.client
    .call("mod_assign_get_submission_status", { assignid: settings.id, userid }, statusSchema)
    .catch((error: unknown) => {
      // The work was read with the same rights, so what has changed is the student's enrolment.
      if (!(error instanceof LmsError) || error.code !== "CAPABILITY_MISSING") throw error;
      throw new LmsError("NOT_GRADABLE", error.message);
    });
  const state = lastattempt?.gradingstatus ?? "";
  const earlier = previousattempts.find(({ submission }) => submission?.attemptnumber === attempt);
  if (earlier) return { ...earlier, state, isLatest: false, hidesComment: false };
  // Moodle leaves out feedback that the student cannot see yet.
  const mayBeHidden = settings.markingworkflow || isBlind(settings);
  const grades = mayBeHidden && !feedback?.grade ? await readGrades(assignment) : [];
  return {
    submission: settings.teamsubmission ? lastattempt?.teamsubmission : lastattempt?.submission,
    grade: feedback?.grade ?? grades.find((row) => row.userid === userid),
    feedbackplugins: feedback?.plugins ?? [],
    state,
    isLatest: true,
    hidesComment: settings.markingworkflow && state !== "released" && !feedback?.grade,
  };
}

/**
 * Signs of a person's work that a write would replace. The grade's `grader` is the last resort:
 * "Revert to draft" sets it, and a comment that is imported from a worksheet does not.
 */
async function editsIn(
  assignment: Assignment,
  { grade, hidesComment }: Awaited<ReturnType<typeof readAttempt>>,
  theirComments: string[],
): Promise<string | undefined> {
  const { accountId } = assignment.course.service;
  const edits = theirComments.map(gist).filter(Boolean);
  if (grade && grade.grader !== accountId) {
    const filling = (await readFillings(assignment)).get(grade.id);
    if (filling && filling.raterid !== accountId) edits.push(`rubric ${filling.id}`);
    if (hidesComment && takesComments(assignment.settings) && Number(grade.grader) > 0) {
      edits.push(`${grade.grader} ${inSeconds(grade.timemodified)}`);
    }
  }
  return edits.length > 0 ? fingerprint(edits) : undefined;
}

/** Where the cell is locked or overridden, Moodle saves the comment, drops the grade and says nothing. */
async function readGradebook({ course, settings }: Assignment, userid: string) {
  const item = z.object({
    cmid: id.nullish(),
    itemnumber: z.number().nullish(),
    graderaw: z.number().nullish(),
    gradeislocked: z.boolean().nullish(),
    gradeisoverridden: z.boolean().nullish(),
  });
  const { usergrades } = await course.client.call(
    "gradereport_user_get_grade_items",
    { courseid: course.id, userid },
    z.object({ usergrades: z.array(z.object({ gradeitems: z.array(item) })) }),
  );
  return usergrades[0]?.gradeitems.find((row) => row.cmid === settings.cmid && !row.itemnumber);
}

function fill({ criteria, method }: GradingForm, mark: Mark | null) {
  return criteria.map(({ key, levels }) => {
    const criterionid = key;
    if (!mark && method === "guide") {
      throw new LmsError("CANNOT_WITHDRAW", "Moodle's marking guide takes no empty score.");
    }
    if (!mark) return { criterionid, remark: "" };
    const given = mark.criteria[key];
    const level = levels.find(({ score }) => Math.abs(score - (given?.score ?? NaN)) < 1e-6);
    if (!given || (method === "rubric" && !level)) {
      throw new LmsError("RUBRIC_MISMATCH", "The mark does not fill in Moodle's rubric.");
    }
    const scored = level ? { levelid: level.key } : { score: given.score };
    return { criterionid, remark: given.comment ?? "", ...scored };
  });
}

function slotOf(assignment: Assignment, userid: string, place: Place): Slot {
  const { course, settings, form } = assignment;
  const attemptnumber = Number(place.attempt);
  let gradebook: ReturnType<typeof readGradebook> | undefined;
  let workflowstate = "";
  return {
    key: `${userid} ${place.attempt}`,
    question: WHOLE,
    appendsComments: false,

    async read(ours): Promise<Held> {
      const attempt = await readAttempt(assignment, userid, attemptnumber);
      const { submission, grade, feedbackplugins, state, isLatest } = attempt;
      const cell = await (gradebook ??= readGradebook(assignment, userid));
      if (settings.markingworkflow) {
        workflowstate = PAST_MARKING.includes(state) ? state : "readyforreview";
      }
      const comment = feedbackplugins.find(({ type }) => type === "comments")?.editorfields[0];
      const isHidden =
        (settings.markingworkflow && workflowstate !== "released") ||
        (isBlind(settings) && !settings.markinganonymous);
      const comments = comment ? [commentAsWritten(comment.text)] : [];
      const theirs = comments.filter((shown) => !ours.some((own) => gist(own) === gist(shown)));
      const held = {
        score: grade?.grade ?? null,
        maximum: settings.grade,
        comments,
        detail: await editsIn(assignment, attempt, theirs),
        isReplaced:
          submission?.status !== "submitted" ||
          submission.attemptnumber !== attemptnumber ||
          contentOf(submission).version !== place.version,
        caveat: isLatest ? (isHidden ? "HELD_BY_LMS" : undefined) : "NOT_IN_GRADEBOOK",
      } satisfies Held;
      if (cell?.gradeislocked) return { ...held, refusal: "LOCKED_IN_LMS" };
      if (!cell?.gradeisoverridden) return held;
      const score = cell.graderaw ?? null;
      return { ...held, score, detail: "overridden", refusal: "OVERRIDDEN_IN_LMS" };
    },

    expect(mark) {
      if (!form) return { share: mark.share, detail: "" };
      const detail = fingerprint(fill(form, mark));
      const top = form.criteria.reduce((sum, { maximum }) => sum + maximum, 0);
      const scores = form.criteria.map(({ key }) => mark.criteria[key]?.score ?? 0);
      const share = scores.reduce((sum, score) => sum + score, 0) / top;
      // A total that was adjusted, or a rubric that has changed on one side, would give another grade.
      if (Math.abs(share - mark.share) > 1e-4) {
        throw new LmsError("RUBRIC_MISMATCH", "The mark is not the sum of Moodle's criteria.");
      }
      return { share, detail };
    },

    async write(mark, comment, deadline) {
      const criteria =
        form && fill(form, mark).map((row) => ({ criterionid: row.criterionid, fillings: [row] }));
      const text = commentAsHtml(comment);
      await course.client.call(
        "mod_assign_save_grade",
        {
          ...{ assignmentid: settings.id, userid, attemptnumber, workflowstate },
          ...{ addattempt: false, applytoall: false },
          grade: mark ? (mark.share * settings.grade).toFixed(5) : -1,
          plugindata: takesComments(settings)
            ? { assignfeedbackcomments_editor: { text, format: FORMAT_HTML } }
            : undefined,
          advancedgradingdata: form && { [form.method]: { criteria } },
        },
        z.unknown(),
        deadline,
      );
    },
  };
}

/** Each member of a group is written to alone, so that one member's own grade can stay. */
export async function slotsOf(assignment: Assignment, place: Place): Promise<Slot[]> {
  const { userId, groupId } = place;
  if (groupId === undefined) return [slotOf(assignment, userId, place)];
  return (await readMembers(assignment, groupId))
    .filter(({ groupid }) => groupid === groupId)
    .map(({ id }) => slotOf(assignment, id, place));
}
