import { createHash } from "node:crypto";
import { type Briefing, MARKS_BEFORE_EXAMPLES } from "../../models/judge/briefing.js";
import { examplesToShow } from "../../models/members/judge/examples.js";
import type { Question as Content, Example, Scale } from "../../models/question.js";
import type { WithEngine } from "../engine/engine.js";
import type { CourseJudge } from "../engine/judge-desk.js";
import type { TrainingRequest } from "../engine/protocol.js";
import type { StoredText } from "../engine/readings.js";
import { byCriterion, byPoint, convert, type GivenScore } from "../questions/conversion.js";
import type { Question } from "../questions/lookup.js";
import { criteriaOf } from "../questions/rubric.js";
import { tidy } from "../questions/scale.js";
import { contentOf } from "../questions/versions.js";
import type { QuestionVersion } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";
import { loadExamples } from "./example-pages.js";
import { judgeFor } from "./judge-use.js";
import { keptFromJudge } from "./kept-from-judge.js";

/** A question and its examples as they stood at one moment. */
export interface TrainingSet {
  questionId: string;
  version: QuestionVersion;
  question: Content & { scale: Scale };
  examples: Example[];
  /** Whose each text is, so that what is read from it goes with it. */
  texts: StoredText[];
  authorIds: string[];
  /** Null unless the question uses the judge. */
  judging: { judge: CourseJudge; briefing: Briefing; examplesFrom: number; kept: string[] } | null;
  /** Equal for two sets that would give the same model. */
  digest: string;
}

export async function loadTrainingSet(
  app: Needs<"db"> & WithEngine,
  row: Question,
): Promise<TrainingSet> {
  const { id: questionId, current } = row;
  const rows = await loadExamples(app, row);
  const question = contentOf(current);
  const examples = rows.map((each) => ({
    id: each.id,
    text: each.text,
    ...markFor(each, current),
  }));
  const hash = createHash("sha256").update(String(current.contentNumber));
  for (const { id, score, criteria, points } of examples)
    hash.update(JSON.stringify([id, score, criteria, ...(points ? [points] : [])]));
  const judge = await judgeFor(app, row);
  const examplesFrom = firstMarks(rows);
  const kept = judge ? await keptFromJudge(app, questionId) : [];
  const pool = examples.slice(0, examplesFrom);
  const shown = judge ? examplesToShow(question, pool, { keptFromJudge: kept }) : [];
  if (judge) hash.update(JSON.stringify([judge.name, shown]));
  return {
    judging: judge && { judge, briefing: { question, examples: shown }, examplesFrom, kept },
    questionId,
    version: current,
    question,
    examples,
    texts: rows.map(({ id, text, answerId }) =>
      answerId ? { text, answerId } : { text, exampleId: id },
    ),
    authorIds: [...new Set(rows.flatMap(({ authorId }) => authorId ?? []))],
    digest: hash.digest("hex"),
  };
}

/** How many the judge's examples are chosen from. Later marks add none, so nothing is read again. */
function firstMarks(rows: readonly { createdAt: Date }[]): number {
  const last = rows[MARKS_BEFORE_EXAMPLES - 1];
  // Those that were imported together are all among the first.
  const later = rows.findIndex(
    ({ createdAt }, place) => last && place >= MARKS_BEFORE_EXAMPLES && createdAt > last.createdAt,
  );
  return later < 0 ? rows.length : later;
}

export function requestToFit({
  question,
  version,
  examples,
  judging,
}: TrainingSet): TrainingRequest {
  return {
    question,
    language: version.language,
    examples,
    usesJudge: !!judging,
    judgeExamplesFrom: judging?.examplesFrom,
    keptFromJudge: judging?.kept,
  };
}

/** The marked answers that the judge must read before the set can be fitted. */
export async function unreadExamples(set: TrainingSet): Promise<StoredText[]> {
  return set.judging ? set.judging.judge.unread(set.judging.briefing, set) : [];
}

/** Marks by criterion count only where there is one for each. A model learns nothing below the scale. */
function markFor(example: GivenScore, version: QuestionVersion) {
  const converted = convert(example, version);
  const marks = criteriaOf(version).flatMap(({ id, name, scale }) => {
    const score = converted.itemScores?.[id];
    return score === undefined ? [] : [[name, Math.max(score, scale.min)] as const];
  });
  const isWhole = marks.length > 0 && marks.length === criteriaOf(version).length;
  const raised = isWhole
    ? byCriterion(converted, version).reduce(
        (sum, { score }, place) => sum + (marks[place]?.[1] ?? score) - score,
        0,
      )
    : 0;
  const verdicts = byPoint(converted, version).map(({ id, met }) => [id, met] as const);
  return {
    score: tidy(Math.min(version.scaleMax, Math.max(version.scaleMin, converted.score + raised))),
    criteria: isWhole ? Object.fromEntries(marks) : undefined,
    points: verdicts.length > 0 ? Object.fromEntries(verdicts) : undefined,
  };
}

export function canLearnFrom({ question, examples, judging }: TrainingSet): boolean {
  if (judging) return true;
  const { kind, references = [], keyPoints = [] } = question;
  return kind === "essay" || examples.length + references.length + keyPoints.length > 0;
}
