/** Canvas's JSON, as read in lib/api/v1/assignment.rb, submission.rb and quiz_question.rb. */
import { groupsOf } from "../records.js";
import type { User } from "../records.js";
import { isQuiz, workOf } from "./records.js";
import type { Attempt, OwnActivity, OwnMark } from "./records.js";

export interface Viewer {
  user: User;
  include: string[];
  siteUrl: string;
}

/** A quiz's id is not its assignment's. */
export const quizIdOf = ({ serial }: OwnActivity) => serial + 5000;

const time = (date?: Date) => date?.toISOString().replace(/\.\d+/, "") ?? null;

export function assignmentJson(activity: OwnActivity) {
  const rubric = activity.rubric.map(({ name, scores }, place) => ({
    ...{ id: `_${place + 1}`, description: name, long_description: "" },
    points: Math.max(...scores),
    ratings: scores.map((points) => ({
      ...{ id: `_${place + 1}_${points}`, points },
      ...{ description: `Worth ${points}`, long_description: "" },
    })),
  }));
  return {
    id: activity.serial,
    name: activity.title,
    description: activity.description,
    due_at: time(activity.dueAt),
    points_possible: activity.points,
    grading_type: "points",
    submission_types: isQuiz(activity) ? ["online_quiz"] : ["online_text_entry", "online_upload"],
    published: activity.published,
    post_manually: Boolean(activity.postsManually ?? activity.anonymous ?? activity.moderated),
    anonymize_students: Boolean(activity.anonymous),
    moderated_grading: Boolean(activity.moderated),
    grades_published: !activity.moderated,
    group_category_id: activity.inGroups ? 1 : null,
    grade_group_students_individually: false,
    ...(isQuiz(activity) && { quiz_id: quizIdOf(activity), anonymous_submissions: false }),
    ...(rubric.length > 0 && { rubric, use_rubric_for_grading: true }),
  };
}

export function questionsJson({ essays }: OwnActivity) {
  const question = (id: number, question_type: string, text: string, points: number) => ({
    ...{ id, question_type, question_text: text, points_possible: points, quiz_group_id: null },
  });
  return [
    ...essays.map(({ text, points }, place) => question(place + 1, "essay_question", text, points)),
    question(essays.length + 1, "true_false_question", "Canvas marks this one.", 1),
  ];
}

const commentsJson = ({ comments }: OwnMark) =>
  comments.map(({ author, text, attempt, at }) => ({
    author_id: author.serial,
    comment: text,
    attempt,
    created_at: time(at),
  }));

/** One quiz submission has all of a student's attempts, as its versions. */
function quizHistory(attempts: Attempt[]) {
  const versions = attempts.map(({ submittedAt, texts, marks, fudge = 0 }, place) => ({
    ...{ id: attempts[0]?.serial, attempt: place + 1, submitted_at: time(submittedAt) },
    score: marks.reduce((sum, { score }) => sum + (score ?? 0), fudge),
    submission_data: marks.map(({ score, comments }, essay) => ({
      ...{ question_id: essay + 1, text: texts[essay], points: score ?? 0 },
      correct: score === null ? "undefined" : "defined",
      more_comments: comments[0]?.text,
    })),
  }));
  return versions.reverse();
}

export function submissionJson(activity: OwnActivity, student: User, viewer: Viewer) {
  const { attempts, mark, provisional, excused, postedAt } = workOf(activity, student);
  const latest = attempts.at(-1);
  const files = latest?.files ?? [];
  const type = files.length > 0 ? "online_upload" : "online_text_entry";
  const own = provisional.get(viewer.user);
  const [group] = activity.inGroups ? groupsOf(activity.course, student, "group") : [];
  const assessed = Object.entries(mark.criteria).map(
    ([place, { score, comment }]) =>
      [`_${place}`, { points: score ?? undefined, comments: comment }] as const,
  );
  const included = {
    submission_comments: commentsJson(mark),
    rubric_assessment: assessed.length > 0 ? Object.fromEntries(assessed) : undefined,
    group: { id: group?.serial ?? null, name: group?.name ?? null },
    submission_history: isQuiz(activity) ? quizHistory(attempts) : [],
    provisional_grades: own && [
      {
        ...{ scorer_id: viewer.user.serial, score: own.score, final: false },
        submission_comments: commentsJson(own),
      },
    ],
  };
  return {
    id: activity.serial * 100_000 + student.serial,
    user_id: student.serial,
    attempt: attempts.length || null,
    submitted_at: time(latest?.submittedAt),
    cached_due_date: time(activity.dueAt),
    submission_type: latest ? (isQuiz(activity) ? "online_quiz" : type) : null,
    body: files.length > 0 ? null : (latest?.texts[0] ?? null),
    ...(files.length > 0 && {
      attachments: files.map(({ serial, name, bytes }) => ({
        ...{ id: serial, display_name: name, size: bytes.length },
        url: `${viewer.siteUrl}/files/${serial}/download?download_frd=1&verifier=v${serial}`,
      })),
    }),
    ...{ score: mark.score, entered_score: mark.score, grader_id: mark.grader?.serial ?? null },
    grade_matches_current_submission: mark.score === null || mark.attempt === attempts.length,
    ...{ excused, posted_at: time(postedAt) },
    ...Object.fromEntries(Object.entries(included).filter(([key]) => viewer.include.includes(key))),
  };
}

/** What "application/json+canvas-string-ids" asks for: lib/stringify_ids.rb. */
export function withStringIds(value: object): object {
  const text = JSON.stringify(value, (key, inner: unknown) =>
    /(^|_)id$/.test(key) && typeof inner === "number" ? String(inner) : inner,
  );
  return JSON.parse(text) as object;
}
