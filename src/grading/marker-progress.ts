import { mean } from "../../models/evaluation/moments.js";
import type { Principal } from "../access/principal.js";
import { answersWithin, reachesStudent } from "../access/reach.js";
import { convert } from "../questions/conversion.js";
import type { AssignmentWithQuestions, Question } from "../questions/lookup.js";
import { type Mark, Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { sharesOf } from "../teams/allocation.js";
import { staffOf } from "../teams/staff.js";
import { NEEDS_A_MARKER } from "./marking-queue.js";
import { comparisons } from "./second-marks/compare.js";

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
  const answers = {
    questionId: { in: questions.map(({ id }) => id) },
    ...answersWithin(principal),
  };
  const [staff, shares, pairs, marks] = await Promise.all([
    staffOf(app.db, assignment.courseId),
    sharesOf(app.db, principal, assignment),
    comparisons(app, answers),
    tallyMarks(app, principal, questions),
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
      marked: countOf(own),
      left: share ? await app.db.answer.count({ where: { ...share.answers, ...UNMARKED } }) : null,
      averages: questions.flatMap(({ id: questionId, current }) => {
        const given = own.filter(({ version }) => version.questionId === questionId);
        const marked = countOf(given);
        const sum = given.reduce((all, mark) => all + mark.count * convert(mark, current).score, 0);
        return marked > 0
          ? { questionId, marked, score: sum / marked, maxScore: current.scaleMax }
          : [];
      }),
      secondMarks: pairs.filter(({ second }) => second.markedBy === markerId).length,
      compared: gaps.length,
      leniency: gaps.length > 0 ? mean(gaps) : null,
    };
  }
  return Promise.all((only ? [only] : [...new Set(everyone)]).map(progressOf));
}

const countOf = (tallies: { count: number }[]) =>
  tallies.reduce((sum, { count }) => sum + count, 0);

/** The marks in force. A large class has few distinct ones, so each is counted and converted once. */
async function tallyMarks(app: Needs<"db">, principal: Principal, questions: Question[]) {
  const questionIds = questions.map(({ id }) => id);
  type Tally = Pick<Mark, "markedBy" | "versionId" | "score" | "itemScores"> & { count: number };
  const tallies = await app.db.$queryRaw<Tally[]>`
    SELECT m."markedBy", m."versionId", m.score, m."itemScores", count(*)::int
    FROM "Answer" a JOIN "Mark" m ON m.id = a."markId" JOIN "Submission" s ON s.id = a."submissionId"
    WHERE a."questionId" = ANY(${questionIds}) AND ${reachesStudent(principal, Prisma.sql`s."studentId"`)}
    GROUP BY 1, 2, 3, 4 ORDER BY 1`;
  const versions = await app.db.questionVersion.findMany({
    where: { id: { in: [...new Set(tallies.map(({ versionId }) => versionId))] } },
  });
  return versions.flatMap((version) =>
    tallies.flatMap((tally) => (tally.versionId === version.id ? { ...tally, version } : [])),
  );
}
