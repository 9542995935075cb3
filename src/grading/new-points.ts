// A key point or deduction that is added in the middle of marking has no verdict in the earlier marks.
import type { Range } from "../../models/prediction.js";
import { audit, doneBy } from "../access/audit.js";
import type { Principal } from "../access/principal.js";
import { adjustmentOf, convert, type GivenScore } from "../questions/conversion.js";
import { itemTotal } from "../questions/item-total.js";
import { itemsOf, type Point, rubricOf, type Scaled } from "../questions/rubric.js";
import { tidy } from "../questions/scale.js";
import type { Answer } from "../runtime/db/generated/client.js";
import { AppError } from "../runtime/errors.js";
import type { Needs } from "../runtime/runtime.js";
import { annotationsOf, checkedAnnotations } from "./annotations.js";
import { changeMarks, type LockedAnswer } from "./mark-changes.js";
import { putInForce } from "./marks.js";
import type { SeenAnswer } from "./revisions.js";

export interface PointRequest {
  pointId: string;
  answers: (SeenAnswer & { met: boolean; evidence?: Range | null })[];
}

export function findPoint(version: Scaled, id: string): Point {
  const point = rubricOf(version).points.find((each) => each.id === id);
  if (point) return point;
  throw new AppError(
    "CONFLICT",
    "The question has no such key point or deduction. It may have been removed.",
  );
}

/** A mark with one more verdict. Null for a bare total, which has no verdicts for it to join. */
export function withVerdict(mark: GivenScore, version: Scaled, pointId: string, met: boolean) {
  const before = convert(mark, version);
  const rubric = rubricOf(version);
  const itemScores = { ...before.itemScores, [pointId]: Number(met) };
  const items = before.itemScores && itemTotal(rubric, itemScores);
  if (!items) return null;
  const { min, max } = rubric.scale;
  const score = items.total + adjustmentOf(before, version);
  return { score: tidy(Math.min(max, Math.max(min, score))), itemScores };
}

/** Gives one point a verdict in each answer's mark. The rest of the mark stays its marker's. */
export function judgePoint(
  app: Needs<"db" | "jobs" | "now">,
  principal: Principal,
  { pointId, answers: verdicts }: PointRequest,
): Promise<Answer[]> {
  const verdictOn = ({ id }: LockedAnswer) => verdicts.find((each) => each.id === id);
  const isDone = (_: unknown, answers: LockedAnswer[], { current }: { current: Scaled }) =>
    Promise.resolve(
      answers.every(
        (answer) =>
          answer.mark?.amendedBy === principal.id &&
          convert(answer.mark, current).itemScores?.[pointId] === Number(verdictOn(answer)?.met),
      ),
    );

  return changeMarks(
    app,
    principal,
    { answers: verdicts, isDone },
    async (tx, answers, question) => {
      const { current } = question;
      const items = itemsOf(current);
      findPoint(current, pointId);
      for (const answer of answers) {
        const { mark: standing } = answer;
        const { met = false, evidence: passage } = verdictOn(answer) ?? {};
        const numbers = standing && withVerdict(standing, current, pointId, met);
        if (!standing || !numbers) {
          throw new AppError(
            "CONFLICT",
            "An answer has no mark by item to add this verdict to. Mark it as a whole.",
          );
        }
        const evidence =
          met && passage ? [{ kind: "EVIDENCE" as const, itemId: pointId, passage }] : [];
        const { answerId, markedBy, byAssistant, comment, predictionId, createdAt } = standing;
        const mark = await tx.mark.create({
          data: {
            ...{ answerId, markedBy, byAssistant, comment, predictionId, createdAt },
            ...numbers,
            versionId: current.id,
            annotations: [
              ...annotationsOf(standing, items).filter(
                ({ kind, itemId }) => kind !== "EVIDENCE" || itemId !== pointId,
              ),
              ...checkedAnnotations(evidence, answer, items),
            ],
            amendedBy: principal.id,
            amendedAt: app.now(),
            answerWas: answer.state,
            replacesId: standing.id,
            blind: false,
          },
        });
        await putInForce(tx, question, answer, mark, answer.state);
        await audit(tx, {
          ...doneBy(principal, question.assignmentId),
          action: "ANSWER_MARKED",
          subjectId: answer.id,
          detail: { markId: mark.id, score: mark.score, pointId },
        });
      }
    },
  );
}
