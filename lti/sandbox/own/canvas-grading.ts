/** Canvas's writes, as read in submissions_api_controller.rb and quiz_submission.rb. */
import { z } from "zod";
import type { User } from "../records.js";
import { found, parseOrRefuse, Refusal } from "../refusal.js";
import type { OwnActivities } from "./activities.js";
import { noMark, workOf } from "./records.js";
import type { OwnActivity } from "./records.js";

const points = z.union([z.literal("").transform(() => null), z.coerce.number()]);

const gradeRequest = z.object({
  submission: z.object({ posted_grade: points, provisional: z.boolean().optional() }).optional(),
  rubric_assessment: z
    .record(z.string(), z.object({ points: points.optional(), comments: z.string().optional() }))
    .optional(),
  comment: z
    .object({
      text_comment: z.string(),
      attempt: z.number().optional(),
      group_comment: z.boolean().optional(),
    })
    .optional(),
});

/** The grade, then the rubric, then the comment. A refusal leaves the steps before it done. */
export function gradeSubmission(
  own: OwnActivities,
  activity: OwnActivity,
  [grader, student]: [User, User],
  body: unknown,
): void {
  const { submission, rubric_assessment, comment } = parseOrRefuse(gradeRequest, body, 400);
  const isProvisional = Boolean(activity.moderated && submission?.provisional);
  if (activity.moderated && submission && !isProvisional) throw new Refusal(401, "unauthorized");
  for (const member of own.teamOf(activity, student)) {
    const work = workOf(activity, member);
    if (work.locked) throw new Refusal(401, "Cannot grade this submission at this time");
    const mark = isProvisional ? (work.provisional.get(grader) ?? noMark()) : work.mark;
    if (isProvisional) work.provisional.set(grader, mark);
    const give = (score: number | null) => {
      Object.assign(mark, { score, grader, gradedAt: own.stamp(), attempt: work.attempts.length });
      if (isProvisional || score === null) return;
      work.excused = false;
      if (!activity.postsManually && !activity.anonymous) work.postedAt = own.stamp();
    };
    if (submission) give(submission.posted_grade);
    if (rubric_assessment && activity.rubric.length > 0) {
      const rows = Object.entries(rubric_assessment).filter(
        ([id]) => activity.rubric[Number(id.slice(1)) - 1],
      );
      if (rows.length === 0) throw new Refusal(400, "invalid rubric_assessment");
      mark.criteria = Object.fromEntries(
        rows.map(([id, row]) => [
          id.slice(1),
          { score: row.points ?? null, comment: row.comments ?? "" },
        ]),
      );
      const scores = rows.flatMap(([, row]) => row.points ?? []);
      give(scores.length > 0 ? scores.reduce((sum, score) => sum + score) : null);
    }
    const text = member === student || comment?.group_comment ? comment?.text_comment : undefined;
    const attempt = comment?.attempt ?? work.attempts.length;
    if (text) mark.comments.push({ author: grader, text, attempt, at: own.stamp() });
    mark.writes.push({ score: mark.score, comment: text });
  }
}

const scoresRequest = z.object({
  quiz_submissions: z.tuple([
    z.object({
      attempt: z.number(),
      fudge_points: z.number().optional(),
      questions: z.record(
        z.string(),
        z.object({ score: points.nullish(), comment: z.string().nullish() }),
      ),
    }),
  ]),
});

export function scoreQuestions(activity: OwnActivity, grader: User, student: User, body: unknown) {
  const [scores] = parseOrRefuse(scoresRequest, body, 400).quiz_submissions;
  const { attempt, fudge_points, questions } = scores;
  const version = workOf(activity, student).attempts[attempt - 1];
  if (!version) throw new Refusal(400, "invalid attempt");
  version.fudge = fudge_points ?? version.fudge;
  for (const [id, { score, comment }] of Object.entries(questions)) {
    const mark = found(version.marks[Number(id) - 1], "That question");
    if (score != null) Object.assign(mark, { score, grader });
    if (comment != null) mark.comments = [{ author: grader, text: comment }];
    mark.writes.push({ score: mark.score, comment: comment ?? undefined });
  }
}
