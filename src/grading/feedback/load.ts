import type { Explanation } from "../../../models/prediction.js";
import { convert } from "../../questions/conversion.js";
import type { Transaction } from "../../runtime/db/database.js";
import { termsFor } from "../../submissions/terms.js";
import type { GradePart } from "../grade-parts.js";
import { AS_GIVEN, suggestedScore } from "../suggestions.js";
import { type Feedback, NO_REASONS, shown } from "./feedback.js";
import { feedbackFromMark } from "./from-mark.js";
import { feedbackFromPrediction } from "./from-prediction.js";

const byId = <Row extends { id: string }>(rows: Row[]) => new Map(rows.map((row) => [row.id, row]));
const among = (ids: (string | null)[]) => ({ id: { in: ids.flatMap((id) => id ?? []) } });

/** The reasons are in the units of the question's scale, and the grade may not be. */
function withPoints(
  feedback: Feedback,
  { score, maxScore, points, maxPoints }: GradePart,
): Feedback {
  if (maxScore === maxPoints) return feedback;
  const note = `A score of ${shown(score)} out of ${shown(maxScore)} is worth ${shown(points)} of ${shown(maxPoints)} points.`;
  return { ...feedback, scoreNotes: [...feedback.scoreNotes, note] };
}

/** Each part's reasons as its student may read them, whoever asks. `draft` is the judge's, if it is sent. */
export async function loadFeedback(
  db: Transaction,
  parts: readonly GradePart[],
  now: Date,
): Promise<(Feedback & { draft: string | null })[]> {
  const byModel = parts.filter(({ markId }) => markId === null);
  const answers = byId(
    await db.answer.findMany({
      where: among(parts.map(({ answerId }) => answerId)),
      select: {
        id: true,
        text: true,
        concern: { select: { answerId: true } },
        submission: { select: { studentId: true } },
        question: { include: { current: true, assignment: true } },
      },
    }),
  );
  const versions = byId(
    await db.questionVersion.findMany({ where: among(parts.map(({ versionId }) => versionId)) }),
  );
  const marks = byId(
    await db.mark.findMany({ where: among(parts.map(({ markId }) => markId)), ...AS_GIVEN }),
  );
  const predictions = byId(
    await db.prediction.findMany({
      where: among(byModel.map(({ predictionId }) => predictionId)),
      ...AS_GIVEN,
    }),
  );
  const keyIsOpen = await openKeys(db, [...answers.values()], now);

  return parts.map((part) => {
    const answer = answers.get(part.answerId);
    const released = versions.get(part.versionId);
    const mark = marks.get(part.markId ?? "");
    const prediction = predictions.get(part.predictionId ?? "");
    const given = mark ?? (prediction && suggestedScore(prediction));
    if (!answer || !released || !given) throw new Error("A grade's part has lost its source.");

    // A reworded item is read in its new words, for as long as the grade's numbers hold there.
    const { current, sendsDrafts } = answer.question;
    const holds =
      current.askedNumber === released.askedNumber &&
      current.scaleMax === part.maxScore &&
      convert(given, current).score === part.score;
    const reading = [answer.text, holds ? current : released, keyIsOpen(answer)] as const;
    if (mark) return { ...withPoints(feedbackFromMark(mark, ...reading), part), draft: null };
    // A writer who may be at risk should hear only from a person.
    if (!prediction || answer.concern) {
      return { ...NO_REASONS, author: "MODEL", text: answer.text, draft: null };
    }
    const explanation = prediction.explanation as unknown as Explanation;
    return {
      ...withPoints(feedbackFromPrediction({ ...prediction, explanation }, ...reading), part),
      draft: (sendsDrafts && explanation.feedbackDraft) || null,
    };
  });
}

interface Whose {
  submission: { studentId: string };
  question: { showsKeyPoints: boolean; assignment: Parameters<typeof termsFor>[0] };
}

/** Key points are shown only once they can no longer be pasted into another attempt. */
async function openKeys(db: Transaction, answers: Whose[], now: Date) {
  const showing = answers.filter(({ question }) => question.showsKeyPoints);
  if (showing.length === 0) return () => false;
  const assignmentId = { in: showing.map(({ question }) => question.assignment.id) };
  const people = { in: showing.map(({ submission }) => submission.studentId) };
  const extensions = await db.extension.findMany({ where: { assignmentId, personId: people } });
  const attempts = await db.submission.findMany({
    where: { assignmentId, studentId: people, absence: null },
    select: { assignmentId: true, studentId: true },
  });
  return ({ submission: { studentId }, question: { showsKeyPoints, assignment } }: Whose) => {
    const isOwn = (row: { assignmentId: string }, personId: string) =>
      row.assignmentId === assignment.id && personId === studentId;
    const { closed, attemptsLeft } = termsFor(
      assignment,
      extensions.find((row) => isOwn(row, row.personId)) ?? null,
      attempts.filter((row) => isOwn(row, row.studentId)).length,
      now,
    );
    return showsKeyPoints && (closed || attemptsLeft === 0);
  };
}
