// A Classic Quiz's essay questions: quiz_submissions_api_controller.rb and quiz_submission.rb.
import { z } from "zod";
import { id } from "../../fields.js";
import { LmsError } from "../../lms-error.js";
import { asWritten, disarmMarkup } from "../../plain-text.js";
import type { Activity, Place, Question, Slot, Work } from "../coursework.js";
import { fingerprint, gist } from "../fingerprint.js";
import { included } from "./client.js";
import { type CanvasCourse, reachOf, readStudents } from "./course.js";
import {
  type CanvasAssignment,
  type CanvasSubmission,
  postingNotes,
  type QuizAnswer,
  readSubmissions,
  submissionPath,
  submissionSchema,
} from "./records.js";

interface Quiz {
  course: CanvasCourse;
  assignment: CanvasAssignment;
  id: string;
  questions: Question[];
}

async function readEssays({ client }: CanvasCourse, quizId: string): Promise<Question[]> {
  const listed = await client.list(
    `quizzes/${quizId}/questions`,
    {},
    z.object({
      id,
      question_type: z.string().nullish(),
      question_text: z.string().nullish(),
      points_possible: z.number().nullish(),
      quiz_group_id: id.nullish(),
    }),
  );
  const essays = listed.filter(({ question_type }) => question_type === "essay_question");
  // A question in a group is worth the group's points, and not its own.
  const worth = new Map<string, number | null>();
  for (const groupId of new Set(essays.flatMap(({ quiz_group_id }) => quiz_group_id ?? []))) {
    const group = z.object({ question_points: z.number().nullable() });
    const path = `quizzes/${quizId}/groups/${groupId}`;
    worth.set(groupId, (await client.get(path, {}, group)).question_points);
  }
  return essays
    .map(({ id, question_text, points_possible, quiz_group_id }) => ({
      key: id,
      text: { text: question_text ?? "", isHtml: true },
      maximum: (quiz_group_id ? worth.get(quiz_group_id) : points_possible) ?? 0,
      criteria: [],
    }))
    .filter(({ maximum }) => maximum > 0);
}

/** The history has the newest version first, and may hold several of one attempt. */
function finishedAttempts({ submission_history }: CanvasSubmission) {
  const finished = included(submission_history).flatMap((entry) =>
    entry?.submitted_at && entry.submission_data.length > 0
      ? { ...entry, submitted_at: entry.submitted_at, attempt: String(entry.attempt) }
      : [],
  );
  return finished
    .filter((entry, place) => finished.findIndex((one) => one.attempt === entry.attempt) === place)
    .sort((a, b) => Number(a.attempt) - Number(b.attempt));
}

/** An essay has 0 points until it is marked. */
const scoreOf = ({ correct, points }: QuizAnswer) =>
  correct === "undefined" ? null : (points ?? null);

/** Canvas may round a total to two decimals. */
const ROUNDING = 0.011;

/** A total that is typed into the gradebook is kept as "fudge points", which are added to the answers'. */
function fudgeOf({ score, submission_data }: ReturnType<typeof finishedAttempts>[number]): number {
  const sum = submission_data.reduce((total, { points }) => total + (points ?? 0), 0);
  const fudge = (score ?? sum) - sum;
  return Math.abs(fudge) < ROUNDING ? 0 : fudge;
}

async function readWork(quiz: Quiz, since: Date | null): Promise<Work[]> {
  const { course, assignment, questions } = quiz;
  const submissions = await readSubmissions(course, assignment, since, ["submission_history"]);
  return submissions
    .filter(({ excused }) => !excused)
    .flatMap((submission) =>
      finishedAttempts(submission).flatMap(({ id, attempt, submitted_at, submission_data }) => {
        const answers = questions.flatMap(({ key, maximum }) => {
          const given = submission_data.find(({ question_id }) => question_id === key);
          if (!given) return [];
          const score = scoreOf(given);
          const comment = { text: given.more_comments ?? "", isHtml: false };
          const mark =
            score === null ? undefined : { share: score / maximum, criteria: {}, comment };
          return { question: key, text: { text: given.text ?? "", isHtml: true }, files: [], mark };
        });
        if (answers.length === 0) return [];
        return {
          id: `${id} ${attempt}`,
          place: { userId: submission.user_id, attempt, version: id },
          submittedAt: submitted_at,
          changedAt: submitted_at,
          dueAt: submission.cached_due_date,
          answers: () => Promise.resolve(answers),
        };
      }),
    );
}

function slotOf({ course, assignment, id }: Quiz, place: Place, { key, maximum }: Question): Slot {
  return {
    key: `${place.attempt} ${key}`,
    question: key,
    appendsComments: false,

    async read() {
      const path = submissionPath(assignment, place.userId);
      const query = { include: ["submission_history"] };
      const submission = await course.client.get(path, query, submissionSchema);
      const attempt = finishedAttempts(submission).find(
        (entry) => entry.id === place.version && entry.attempt === place.attempt,
      );
      const given = attempt?.submission_data.find(({ question_id }) => question_id === key);
      const fudge = attempt ? fudgeOf(attempt) : 0;
      const comment = asWritten(given?.more_comments ?? "");
      const remark = gist(comment) ? fingerprint(gist(comment)) : undefined;
      return {
        score: given ? scoreOf(given) : null,
        maximum,
        comments: [comment],
        detail: fudge ? fingerprint([remark, fudge.toFixed(2)]) : remark,
        isExcused: submission.excused,
        isReplaced: !given,
        caveat: assignment.post_manually && !submission.posted_at ? "HELD_BY_LMS" : undefined,
      };
    },

    expect: ({ share }, comment) => ({ share, detail: fingerprint(gist(comment)) }),

    async write(mark, comment = "", deadline) {
      if (!mark) throw new LmsError("CANNOT_WITHDRAW", "Canvas reads an empty score as no change.");
      const score = Number((mark.share * maximum).toFixed(4));
      const questions = { [key]: { score, comment: disarmMarkup(comment) } };
      // Fudge points are a conflict, so any that are here now were chosen to go. Without the field,
      // Canvas would also add the latest attempt's to an earlier one.
      const scores = { attempt: Number(place.attempt), fudge_points: 0, questions };
      const body = { quiz_submissions: [scores] };
      await course.client.put(`quizzes/${id}/submissions/${place.version}`, body, deadline);
    },
  };
}

export async function openQuiz(
  course: CanvasCourse,
  assignment: CanvasAssignment,
  id: string,
): Promise<Activity> {
  const questions = await readEssays(course, id);
  const quiz = { course, assignment, id, questions };
  return {
    description: {
      title: assignment.name,
      dueAt: assignment.due_at,
      isAnonymous: assignment.anonymize_students,
      marksEachAttempt: true,
      questions,
      notes: [
        "Only the essay questions are marked here, and not those that the quiz draws from a question bank. Canvas adds the others, and decides which attempt counts.",
        ...postingNotes(assignment),
      ],
      obstacle: questions.length === 0 ? "It has no essay question with points." : undefined,
    },
    reach: (userId) => reachOf(course, userId),
    students: () => readStudents(course),
    work: (since) => readWork(quiz, since),
    download: (file) => course.client.download(file),
    slots: (place, keys) =>
      Promise.resolve(
        questions.filter(({ key }) => keys.includes(key)).map((one) => slotOf(quiz, place, one)),
      ),
  };
}
