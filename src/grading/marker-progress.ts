import { mean } from "../../models/evaluation/moments.js";
import type { Principal } from "../access/principal.js";
import { answersWithin } from "../access/reach.js";
import { convert } from "../questions/conversion.js";
import type { AssignmentWithQuestions } from "../questions/lookup.js";
import type { Needs } from "../runtime/runtime.js";
import { sharesOf } from "../teams/allocation.js";
import { staffOf } from "../teams/staff.js";
import { NEEDS_A_MARKER } from "./marking-queue.js";
import { comparisons } from "./second-marks/compare.js";
import { AS_GIVEN } from "./suggestions.js";

export interface MarkerProgress {
  markerId: string;
  allocation: { questionIds: string[]; groupIds: string[] } | null;
  marked: number;
  /** Of their allocation. Null when they have none. */
  left: number | null;
  averages: { questionId: string; marked: number; score: number; maxScore: number }[];
  secondMarks: number;
  /** How their marks stand to a colleague's on the same answers, whoever marked first. */
  compared: number;
  leniency: number | null;
}

const UNMARKED = { OR: [NEEDS_A_MARKER.REVIEW, NEEDS_A_MARKER.BLIND_SAMPLE] };

/** The course's staff, and anyone else whose mark is in force. An assistant gets only their own. */
export async function progressOfMarkers(
  app: Needs<"db">,
  principal: Principal,
  assignment: AssignmentWithQuestions,
): Promise<MarkerProgress[]> {
  const { questions } = assignment;
  const only = principal.session?.role === "ASSISTANT" ? principal.id : undefined;
  const answers = { questionId: { in: questions.map(({ id }) => id) }, ...answersWithin(principal) };
  const [staff, shares, pairs, marks] = await Promise.all([
    staffOf(app.db, assignment.courseId),
    sharesOf(app.db, assignment),
    comparisons(app, answers),
    app.db.mark.findMany({
      where: { currentFor: answers, markedBy: only },
      select: {
        ...{ markedBy: true, score: true, itemScores: true, ...AS_GIVEN.include },
        answer: { select: { questionId: true } },
      },
    }),
  ]);
  const everyone = [...staff.map(({ personId }) => personId), ...marks.map((m) => m.markedBy)];

  async function progressOf(markerId: string): Promise<MarkerProgress> {
    const own = marks.filter(({ markedBy }) => markedBy === markerId);
    const share = shares.find((each) => each.markerId === markerId);
    const gaps = pairs.flatMap(({ first, second, maxScore }) => {
      const gap = (first.score - second.score) / maxScore;
      if (first.markedBy === markerId) return gap;
      return second.markedBy === markerId ? -gap : [];
    });
    return {
      markerId,
      allocation: share ?? null,
      marked: own.length,
      left: share ? await app.db.answer.count({ where: { ...share.answers, ...UNMARKED } }) : null,
      averages: questions.flatMap(({ id: questionId, current }) => {
        const scores = own
          .filter(({ answer }) => answer.questionId === questionId)
          .map((mark) => convert(mark, current).score);
        if (scores.length === 0) return [];
        return { questionId, marked: scores.length, score: mean(scores), maxScore: current.scaleMax };
      }),
      secondMarks: pairs.filter(({ second }) => second.markedBy === markerId).length,
      compared: gaps.length,
      leniency: gaps.length > 0 ? mean(gaps) : null,
    };
  }
  return Promise.all((only ? [only] : [...new Set(everyone)]).map(progressOf));
}
