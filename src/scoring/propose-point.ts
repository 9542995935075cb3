import type { Range } from "../../models/prediction.js";
import type { Principal } from "../access/principal.js";
import type { WithEngine } from "../engine/engine.js";
import { isAssistant } from "../grading/mark-changes.js";
import { findPoint, withVerdict } from "../grading/new-points.js";
import { settledAnswers } from "../grading/settled-answers.js";
import type { QuestionInAssignment } from "../questions/lookup.js";
import { AppError } from "../runtime/errors.js";
import { LIMITS } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { scoreTexts } from "./score-texts.js";

export interface Proposal {
  answerId: string;
  /** Null where the model has no view. */
  met: boolean | null;
  strength: number | null;
  evidence: (Range & { text: string }) | null;
  /** Both are null for a bare total and for a model's score, which need a mark of their own. */
  scoreWith: number | null;
  scoreWithout: number | null;
}

/**
 * The model's view of a point in the settled answers that have no verdict on it, the likeliest
 * first. An answer with no mark by item is listed only if it seems to have the point.
 */
export async function proposePoint(
  app: Needs<"db" | "jobs" | "log"> & WithEngine,
  principal: Principal,
  question: QuestionInAssignment,
  pointId: string,
): Promise<Proposal[]> {
  const { current } = question;
  findPoint(current, pointId);
  const open = (await settledAnswers(app, principal, question))
    .filter(({ given }) => given.itemScores?.[pointId] === undefined)
    .filter(({ mark }) => !isAssistant(principal) || mark?.byAssistant !== false)
    .map(({ id, mark }) => {
      const scoreIf = (met: boolean) =>
        (mark && withVerdict(mark, current, pointId, met))?.score ?? null;
      return { answerId: id, scoreWith: scoreIf(true), scoreWithout: scoreIf(false) };
    })
    .sort((a, b) => Number(a.scoreWith === null) - Number(b.scoreWith === null))
    .slice(0, LIMITS.pageSize);
  const rows = await app.db.answer.findMany({
    where: { id: { in: open.map(({ answerId }) => answerId) } },
    select: { id: true, text: true },
  });
  const texts = open.map(({ answerId }) => rows.find(({ id }) => id === answerId)?.text ?? "");
  const scored = await scoreTexts(app, question, texts);

  const proposals: Proposal[] = [];
  for (const [place, each] of open.entries()) {
    const result = scored[place];
    const { keyPoints = [], deductions = [] } =
      result && !(result instanceof AppError) ? await result.explain() : {};
    const found = [...keyPoints, ...deductions].find(({ id }) => id === pointId);
    const passage = found?.met ? found.evidence : null;
    proposals.push({
      ...each,
      met: found?.met ?? null,
      strength: found?.strength ?? null,
      evidence: passage && {
        ...passage,
        text: texts[place]?.slice(passage.start, passage.end) ?? "",
      },
    });
  }
  return proposals
    .filter(({ met, scoreWith }) => scoreWith !== null || met)
    .sort((a, b) => (b.strength ?? 0) - (a.strength ?? 0));
}
