import DataLoader from "dataloader";
import type { ShownPerson } from "../access/anonymity.js";
import type { Principal } from "../access/principal.js";
import { awaitingSecondMarkBy, examplesInSight } from "../access/sight.js";
import { blindChecks } from "../grading/blind-sample.js";
import { earlierComments } from "../grading/comments.js";
import { loadFeedback } from "../grading/feedback/load.js";
import type { GradePart } from "../grading/grade-parts.js";
import { heldGrades } from "../grading/posting/held-grades.js";
import { AS_GIVEN, AS_SUGGESTION } from "../grading/suggestions.js";
import { IN_ORDER, WITH_VERSION } from "../questions/lookup.js";
import type { Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { atMostOne, byId, many } from "./batching.js";

const OLDEST_FIRST = { orderBy: { id: "asc" } } as const;
const ids = (keys: string[]) => ({ where: { id: { in: keys } } });

/** A key for a row that two ids name. */
export const pair = (first: string, second: string) => `${first} ${second}`;
const firsts = (keys: string[]) => ({ in: keys.map((key) => key.slice(0, key.indexOf(" "))) });
const seconds = (keys: string[]) => ({ in: keys.map((key) => key.slice(key.indexOf(" ") + 1)) });

export type Loaders = ReturnType<typeof createLoaders>;

/** Loaders follow links from rows that the caller has reached. Only those to others' work check anything. */
export function createLoaders(app: Needs<"db" | "now">, principal: Principal) {
  const { db } = app;
  const feedback = new DataLoader(
    (parts: readonly GradePart[]) => loadFeedback(db, parts, app.now()),
    { cache: false },
  );
  const ofSubmissions = (keys: string[]) => ({
    where: { submissionId: { in: keys } },
    ...OLDEST_FIRST,
  });
  const ofAnswers = (keys: string[]) => ({ where: { answerId: { in: keys } }, ...OLDEST_FIRST });
  const ofQuestions = (keys: string[]) => ({ where: { questionId: { in: keys } } });
  const submissionId = (row: { submissionId: string }) => row.submissionId;
  const answerId = (row: { answerId: string }) => row.answerId;
  const questionId = (row: { questionId: string }) => row.questionId;
  const awaitingSecondMarks = (where: Prisma.AnswerWhereInput) =>
    db.answer.findMany({
      where: { ...where, ...awaitingSecondMarkBy(principal) },
      select: { id: true, submissionId: true },
    });

  return {
    course: byId((keys) => db.course.findMany(ids(keys))),
    group: byId((keys) => db.group.findMany(ids(keys))),
    person: byId<ShownPerson>((keys) => db.person.findMany(ids(keys))),
    assignment: byId((keys) => db.assignment.findMany(ids(keys))),
    question: byId((keys) => db.question.findMany({ ...ids(keys), ...WITH_VERSION })),
    /** Versions never change, so one request reads each once. */
    version: byId((keys) => db.questionVersion.findMany(ids(keys)), { cache: true }),
    submission: byId((keys) => db.submission.findMany(ids(keys))),
    answer: byId((keys) => db.answer.findMany(ids(keys))),
    upload: byId((keys) => db.upload.findMany({ ...ids(keys), omit: { bytes: true } })),
    grade: byId((keys) => db.grade.findMany(ids(keys))),
    mark: byId((keys) => db.mark.findMany({ ...ids(keys), ...AS_GIVEN })),
    model: byId((keys) => db.modelVersion.findMany(ids(keys))),
    prediction: byId((keys) => db.prediction.findMany({ ...ids(keys), ...AS_SUGGESTION })),
    explanation: byId((keys) =>
      db.prediction.findMany({
        ...ids(keys),
        select: {
          id: true,
          modelId: true,
          versionId: true,
          explanation: true,
          answer: { select: { text: true } },
        },
      }),
    ),
    example: atMostOne(
      (keys) => db.example.findMany({ where: { id: { in: keys }, ...examplesInSight(principal) } }),
      ({ id }) => id,
    ),
    concern: atMostOne(
      (keys) => db.concern.findMany({ where: { answerId: { in: keys } } }),
      answerId,
    ),
    actor: atMostOne(
      async (keys) => {
        const named = { ...ids(keys), select: { id: true, name: true } };
        const [people, apiKeys] = await Promise.all([
          db.person.findMany(named),
          db.apiKey.findMany(named),
        ]);
        return [...people, ...apiKeys];
      },
      ({ id }) => id,
    ),
    modelFile: atMostOne(
      (keys) =>
        db.modelFile.findMany({ where: { modelId: { in: keys } }, select: { modelId: true } }),
      ({ modelId }) => modelId,
    ),
    placement: atMostOne(
      (keys) => db.placement.findMany({ where: { assignmentId: { in: keys } } }),
      ({ assignmentId }) => assignmentId ?? "",
    ),
    questions: many(
      (keys) => db.question.findMany({ where: { assignmentId: { in: keys } }, ...IN_ORDER }),
      ({ assignmentId }) => assignmentId,
    ),

    answers: many((keys) => db.answer.findMany(ofSubmissions(keys)), submissionId),
    grades: many((keys) => db.grade.findMany(ofSubmissions(keys)), submissionId),
    appeals: many((keys) => db.appeal.findMany(ofSubmissions(keys)), submissionId),
    deliveries: many((keys) => db.delivery.findMany(ofSubmissions(keys)), submissionId),
    heldGrade: atMostOne((keys) => heldGrades(app, keys), submissionId),
    awaitingSecondMark: atMostOne(
      (keys) => awaitingSecondMarks({ id: { in: keys } }),
      ({ id }) => id,
    ),
    awaitingSecondMarks: many(
      (keys) => awaitingSecondMarks({ submissionId: { in: keys } }),
      submissionId,
    ),
    marks: many((keys) => db.mark.findMany({ ...ofAnswers(keys), ...AS_GIVEN }), answerId),
    notes: many((keys) => db.privateNote.findMany(ofAnswers(keys)), answerId),
    feedback: (part: GradePart) => feedback.load(part),
    predictions: many(
      (keys) => db.prediction.findMany({ ...ofAnswers(keys), ...AS_SUGGESTION }),
      answerId,
    ),

    versions: many(
      (keys) => db.questionVersion.findMany({ ...ofQuestions(keys), orderBy: { number: "asc" } }),
      questionId,
    ),
    savedComments: many(
      (keys) => db.savedComment.findMany({ ...ofQuestions(keys), ...OLDEST_FIRST }),
      questionId,
    ),
    earlierComments: many((keys) => earlierComments(app, principal, keys), questionId),
    latestRun: atMostOne(
      (keys) =>
        db.trainingRun.findMany({
          ...ofQuestions(keys),
          orderBy: { id: "desc" },
          distinct: "questionId",
        }),
      questionId,
    ),
    blindChecks: byId((keys) => blindChecks(db, keys)),

    /** By `pair(assignmentId, personId)`. */
    extension: atMostOne(
      (keys) =>
        db.extension.findMany({ where: { assignmentId: firsts(keys), personId: seconds(keys) } }),
      (row) => pair(row.assignmentId, row.personId),
    ),
    /** By `pair(assignmentId, personId)`. */
    attempts: many(
      (keys) =>
        db.submission.findMany({
          where: { assignmentId: firsts(keys), studentId: seconds(keys), absence: null },
          orderBy: { attempt: "asc" },
        }),
      (row) => pair(row.assignmentId, row.studentId),
    ),
    /** By `pair(assignmentId, personId)`. */
    absence: atMostOne(
      (keys) =>
        db.submission.findMany({
          where: { assignmentId: firsts(keys), studentId: seconds(keys), attempt: 0 },
        }),
      (row) => pair(row.assignmentId, row.studentId),
    ),
    /** By `pair(assignmentId, personId)`. */
    textsSetAside: many(
      (keys) =>
        db.textSetAside.findMany({
          where: { assignmentId: firsts(keys), personId: seconds(keys) },
          orderBy: { savedAt: "desc" },
        }),
      (row) => pair(row.assignmentId, row.personId),
    ),
    /** By `pair(questionId, personId)`. */
    draft: atMostOne(
      (keys) => db.draft.findMany({ where: { questionId: firsts(keys), personId: seconds(keys) } }),
      (row) => pair(row.questionId, row.personId),
    ),
  };
}
