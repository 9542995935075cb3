import type { Activity, Answer, Criterion, Description, Work } from "../coursework.js";
import { obstacleInRubric } from "../rubric-obstacle.js";
import {
  isProvisional,
  maximumOf,
  scoredRows,
  slotOf,
  versionOf,
  WHOLE,
} from "./assignment-slot.js";
import { included } from "./client.js";
import { type CanvasCourse, reachOf, readStudents } from "./course.js";
import {
  type CanvasAssignment,
  type CanvasSubmission,
  postingNotes,
  readSubmissions,
} from "./records.js";

const sharesGrades = (assignment: CanvasAssignment) =>
  Boolean(assignment.group_category_id) && !assignment.grade_group_students_individually;

function describe(assignment: CanvasAssignment): Description {
  const criteria = scoredRows(assignment).map((row): Criterion => ({
    key: row.id,
    name: row.description ?? "",
    description: row.long_description?.replace(/<br\s*\/?>/g, "\n"),
    maximum: row.points,
    levels: row.ratings.map(({ id, points, description, long_description }) => ({
      key: id,
      score: points,
      descriptor: [description, long_description].filter(Boolean).join(": "),
    })),
    takesOnlyLevels: false,
  }));
  const text = { text: assignment.description ?? "", isHtml: true };
  const notes = [
    isProvisional(assignment) &&
      "Grading is moderated. Marks arrive as the provisional grades of whoever connected this assignment, and without the rubric. They take one grader's place.",
    assignment.anonymize_students &&
      "Grading is anonymous. Names are hidden here too, until you post the grades in Canvas.",
    sharesGrades(assignment) &&
      "A group's work is listed once, under one of its members. Every member gets its mark.",
    criteria.length > 0 &&
      !assignment.use_rubric_for_grading &&
      "Canvas does not use its rubric for grading. The grade that is sent is the rubric's share of the assignment's points.",
  ];
  return {
    title: assignment.name,
    dueAt: assignment.due_at,
    isAnonymous: assignment.anonymize_students,
    marksEachAttempt: false,
    questions: [{ key: WHOLE, text, maximum: maximumOf(assignment), criteria }],
    notes: [...postingNotes(assignment), ...notes.filter((note) => typeof note === "string")],
    obstacle: obstacleInRubric(criteria),
  };
}

function answerIn(assignment: CanvasAssignment, submission: CanvasSubmission): Answer {
  const { submission_type: type, entered_score: score, grader_id: grader } = submission;
  const last = included(submission.submission_comments).findLast(
    ({ author_id }) => author_id === grader,
  );
  const isForEarlier = (last?.attempt ?? Infinity) < (submission.attempt ?? 0);
  // A grade that crossed with a resubmission is taken by Canvas for the new work's.
  const hasCrossed = isForEarlier && Number(last?.created_at) >= Number(submission.submitted_at);
  const comment = isForEarlier ? "" : last?.comment;
  const criteria = Object.entries(submission.rubric_assessment).flatMap(([key, { points }]) =>
    points == null ? [] : [[key, { score: points }] as const],
  );
  const isMarked = score != null && submission.grade_matches_current_submission && !hasCrossed;
  return {
    question: WHOLE,
    text: { text: type === "online_text_entry" ? (submission.body ?? "") : "", isHtml: true },
    files: (type === "online_upload" ? submission.attachments : []).map(
      ({ display_name: name, url, size }) => ({ name, url, size: size ?? 0 }),
    ),
    isOtherMedium: type !== "online_text_entry" && type !== "online_upload",
    mark: isMarked
      ? {
          share: score / maximumOf(assignment),
          criteria: Object.fromEntries(criteria),
          comment: { text: comment ?? "", isHtml: false },
          isAutomatic: !(Number(grader) > 0),
        }
      : undefined,
  };
}

async function readWork(course: CanvasCourse, assignment: CanvasAssignment, since: Date | null) {
  const include = ["submission_comments", "rubric_assessment", "group"];
  const work = new Map<string, Work>();
  for (const submission of await readSubmissions(course, assignment, since, include)) {
    const { user_id: userId, submitted_at: submittedAt, excused } = submission;
    if (!submittedAt || excused) continue;
    // Each member has a copy of the group's work, and a grade for one goes to all.
    const groupId = (sharesGrades(assignment) && included(submission.group).id) || undefined;
    const version = versionOf(submission);
    const id = groupId ? `group ${groupId} ${submittedAt.toISOString()}` : `${userId} ${version}`;
    if (work.has(id)) continue;
    work.set(id, {
      id,
      place: { userId, attempt: String(submission.attempt), version, groupId },
      submittedAt,
      changedAt: submittedAt,
      dueAt: submission.cached_due_date,
      answers: () => Promise.resolve([answerIn(assignment, submission)]),
    });
  }
  return [...work.values()].sort((a, b) => Number(a.submittedAt) - Number(b.submittedAt));
}

export function openAssignment(course: CanvasCourse, assignment: CanvasAssignment): Activity {
  return {
    description: describe(assignment),
    reach: (userId) => reachOf(course, userId),
    students: () => readStudents(course),
    work: (since) => readWork(course, assignment, since),
    download: (file) => course.client.download(file),
    slots: (place) => Promise.resolve([slotOf(course, assignment, place)]),
  };
}
