/** Puts steps, confidence, flags and explanations around a blend of members. */
import { constant, sumWithin } from "../blend/attribution.js";
import { blend, withDefault } from "../blend/blend.js";
import type { Estimator, ExplainedEstimate } from "../blend/estimator.js";
import { throughLine } from "../blend/line.js";
import { Confidence } from "../calibration/confidence.js";
import { stepFor } from "../calibration/cut-points.js";
import {
  confidenceWith,
  openMarkRecord,
  UNPROVEN_CONFIDENCE,
  type MarkRecord,
} from "../calibration/mark-record.js";
import type { Ruling } from "../calibration/precedents.js";
import { JUDGED_CURVE } from "../calibration/proven-judge.js";
import { damagedFile, ModelError } from "../errors.js";
import { SimilarExamples } from "../feedback/similar-examples.js";
import { summarise } from "../feedback/summary.js";
import { createFlagger } from "../flags/index.js";
import { Guards, type Scored } from "../guards/guards.js";
import type { Language } from "../language/index.js";
import { writeModelFile, type ModelFacts } from "../model-file/index.js";
import {
  DEFAULT_CONFIDENCE_THRESHOLD,
  marksBeforeTrust,
  type Model,
  type ModelInfo,
  type ScoreOptions,
} from "../model.js";
import type { Attribution, ExplainedPrediction, Flag, Prediction } from "../prediction.js";
import { asAnswer, Batch } from "../readings/batch.js";
import type { SubmittedText } from "../readings/read.js";
import { attributeCriteria, residualsOf, scoreCriteria } from "../rubric/criteria.js";
import { criteriaIn, rubricOf, type RubricItem } from "../rubric/items.js";
import { verdictOn } from "../rubric/verdicts.js";
import { lazy } from "../text/lazy.js";
import type { Aids } from "./aids.js";
import { findItems, hasLearnedPoints, pointsOf } from "./item-findings.js";
import { type JudgeReview, judgeReviewer } from "./judge-part.js";
import { estimatorOf, middleOf, type OpenMember } from "./open-member.js";
import { restated } from "./restated.js";
import { checkLength } from "./train-options.js";

/** Small enough that what one member has measured of a text is still cached for the next. */
const TEXTS_PER_BATCH = 64;
/** An explanation may miss its estimate by this much. */
const ROUNDING = 1e-5;
/** With fewer, a difference between criteria is as likely to be one student's as a pattern. */
const MARKS_TO_TELL_CRITERIA_APART = 10;

interface Request {
  submitted: string[];
  batch: Batch;
  threshold: number;
}

export class TrainedModel implements Model {
  readonly info: ModelInfo;
  private readonly rubric: RubricItem[];
  private readonly rawScores: Estimator<null>;
  private readonly criterionResiduals: Estimator[];
  private readonly confidence: Confidence;
  private readonly record: MarkRecord;
  private readonly guards: Guards;
  private readonly reviewsOf: (batch: Batch) => Promise<JudgeReview[]>;
  private readonly similarExamples = lazy(
    () => new SimilarExamples(this.facts.answers, this.language),
  );

  private constructor(
    private readonly facts: ModelFacts,
    private readonly language: Language,
    private readonly members: readonly OpenMember[],
    private readonly flagsOf: (text: string) => Flag[],
    private readonly aids: Aids,
  ) {
    const { info, stretch } = facts;
    const { scale } = info.question;
    this.info = info;
    this.rubric = rubricOf(info.question);
    const terms = info.members
      .filter(({ weight }) => weight > 0)
      .map(({ name, weight }) => {
        const open = members.find(({ member }) => member.name === name);
        if (!open) throw damagedFile();
        return [weight, estimatorOf(open, scale)] as const;
      });
    this.rawScores = throughLine(blend(terms), stretch);
    this.reviewsOf = judgeReviewer(info, members);
    const residuals = members
      .map(({ runs }) => runs[0]!.criterionResiduals)
      .find((each) => each?.length);
    this.criterionResiduals = (residuals ?? []).map((each) =>
      throughLine(each, { ...stretch, offset: 0 }),
    );
    const curve = info.judge?.isProven ? JUDGED_CURVE : undefined;
    this.confidence = new Confidence(scale, facts.heldOutEstimates, facts.caution, curve);
    this.record = openMarkRecord(facts.markRecord, info.question, facts.answers, language);
    this.guards = new Guards(facts.guardProfile, { ...aids, question: info.question, language });
  }

  static async open(
    facts: ModelFacts,
    language: Language,
    members: readonly OpenMember[],
    aids: Aids,
  ): Promise<TrainedModel> {
    const flagsOf = await createFlagger(facts.info.question, facts.flagProfile, language);
    return new TrainedModel(facts, language, members, flagsOf, aids);
  }

  predict(texts: readonly string[], options: ScoreOptions = {}): Promise<Prediction[]> {
    return inBatches(texts, options, async (request) => {
      const items = hasLearnedPoints(this.members)
        ? await findItems(this.members, this.rubric, request.batch)
        : [];
      return (await this.predictBatch(request)).map(({ prediction }, index) =>
        items[index] ? { ...prediction, points: pointsOf(items[index]) } : prediction,
      );
    });
  }

  explain(texts: readonly string[], options: ScoreOptions = {}): Promise<ExplainedPrediction[]> {
    return inBatches(texts, options, (request) => this.explainBatch(request));
  }

  save(): Uint8Array {
    const members = this.members.map(({ member, inPrior, runs }) => ({
      name: member.name,
      inPrior,
      runs: runs.map((run) => run.save()),
    }));
    return writeModelFile({ ...this.facts, members });
  }

  private async predictBatch(request: Request) {
    const { batch } = request;
    const scored = await this.scoreBatch(request);
    const guarded = await this.guards.check(batch, restated(batch, this.aids.values), scored);
    return scored.map(({ prediction: own }, index) => {
      const { flags, ...findings } = guarded[index]!;
      const needsReview = own.needsReview || flags.length > 0;
      return { prediction: { ...own, flags: [...flags, ...own.flags], needsReview }, findings };
    });
  }

  /** Why an answer gets the lowest score whatever the members make of it, if it does. */
  private emptiness({ text, submitted }: SubmittedText): string | null {
    if (text === "") return "Blank answer";
    return this.guards.isUncorrected(submitted) ? "Same as in the question" : null;
  }

  private async scoreBatch({
    submitted,
    batch,
    threshold,
  }: Request): Promise<(Scored & { prediction: Prediction })[]> {
    const { question, markCount, heldOut } = this.info;
    const { scale } = question;
    const { cutPoints } = this.facts;
    const estimates = await this.rawScores.predict(batch);
    const residuals = await Promise.all(this.criterionResiduals.map((each) => each.predict(batch)));
    const reviews = await this.reviewsOf(batch);

    return batch.entries.map((entry, index) => {
      const isEmpty = this.emptiness(entry) !== null;
      // If every member abstained the score means nothing, so no threshold may let it through.
      const isEstimated = isEmpty || estimates[index] !== null;
      const estimate = isEmpty ? scale.min : (estimates[index] ?? middleOf(scale));
      const ruling = this.rulingOn(submitted[index]!);
      const isOverruled =
        ruling !== null &&
        (ruling.criteria !== undefined || ruling.score !== stepFor(scale, cutPoints, estimate));
      const rawScore = isOverruled ? ruling.score : estimate;
      const step = stepFor(scale, cutPoints, rawScore);
      const criteria = scoreCriteria(
        criteriaIn(this.rubric),
        { score: step, rawScore },
        this.residualsBy(ruling) ?? residuals.map((each) => each[index]!),
      );
      const score = criteria.length > 0 ? sumOfScores(criteria) : step;
      const isUnproven = () => this.record.isUnproven(submitted[index]!, score);
      const confidence = Math.min(
        isEstimated ? confidenceWith(this.confidence.of(estimate, score), ruling, isUnproven) : 0,
        heldOut.length > 0 ? 1 : UNPROVEN_CONFIDENCE,
        reviews[index]?.mostConfidence ?? 1,
      );
      const flags = [
        ...this.flagsOf(submitted[index]!),
        ...(reviews[index]?.flagsGiven(estimate, ruling) ?? []),
      ];
      const needsReview =
        !isEstimated ||
        markCount < marksBeforeTrust(this.info) ||
        flags.length > 0 ||
        confidence < threshold;
      const prediction = { score, rawScore, confidence, needsReview, flags, criteria };
      return { prediction, score, isMarked: ruling !== null && ruling.agreeing > 0 };
    });
  }

  private async explainBatch(request: Request): Promise<ExplainedPrediction[]> {
    const { submitted, batch } = request;
    const { language, rubric } = this;
    const { question } = this.info;
    const predictions = await this.predictBatch(request);
    const wholes = await withDefault(this.rawScores, middleOf(question.scale)).explain(batch);
    const residuals = await Promise.all(this.criterionResiduals.map((each) => each.explain(batch)));
    const items = await findItems(this.members, rubric, batch);
    const reviews = await this.reviewsOf(batch);
    const notes = await Promise.all(
      predictions.map(async ({ prediction }, index) =>
        question.kind === "essay" && !prediction.flags.includes("WRONG_LANGUAGE")
          ? language.writingNotes(submitted[index]!, question)
          : [],
      ),
    );

    return predictions.map(({ prediction, findings }, index) => {
      const text = batch.texts[index]!;
      const ruling = this.rulingOn(submitted[index]!);
      const emptiness = this.emptiness(batch.entries[index]!);
      const estimated = emptiness ? asEmpty(emptiness, wholes[index]!, prediction) : wholes[index]!;
      const whole = ruling ? asMarked(estimated, prediction.rawScore) : estimated;
      const byCriterion = attributeCriteria(
        criteriaIn(rubric),
        whole,
        this.residualsBy(ruling)?.map((marked, place) =>
          asMarked(residuals[place]?.[index] ?? constant(0), marked),
        ) ?? residuals.map((each) => each[index]!),
      );
      const { byMember, keyPoints, deductions } = items[index]!;
      const isLearned = ruling?.criteria !== undefined || this.tellsCriteriaApart();
      const details = {
        ...whole,
        ...findings,
        sentences: sumWithin(language.splitSentences(submitted[index]!), whole.spans),
        keyPoints,
        ...(deductions.length > 0 && { deductions }),
        criteria: prediction.criteria.map((criterion, place) => {
          const verdict = verdictOn(criterion.id, byMember);
          return { ...criterion, ...byCriterion[place]!, isLearned, ...(verdict && { verdict }) };
        }),
        notes: notes[index] ?? [],
        similarExamples: this.similarExamples().nearest(text),
      };
      const summary = summarise(question, prediction, details);
      const feedbackDraft = reviews[index]?.draftFor(prediction);
      const explanation = { ...details, summary, ...(feedbackDraft && { feedbackDraft }) };
      const learned = hasLearnedPoints(this.members) && { points: pointsOf(items[index]!) };
      return { ...prediction, ...learned, explanation };
    });
  }

  private tellsCriteriaApart(): boolean {
    const { markRecord } = this.facts;
    const marked = markRecord.kind === "written" ? markRecord.precedents : [];
    return (
      criteriaIn(this.rubric).length === 1 ||
      (this.criterionResiduals.length > 0 &&
        marked.filter(({ criteria }) => criteria).length >= MARKS_TO_TELL_CRITERIA_APART)
    );
  }

  private rulingOn(submitted: string): Ruling | null {
    return submitted.trim() === "" ? null : this.record.rulingOn(submitted);
  }

  private residualsBy(ruling: Ruling | null): number[] | undefined {
    return ruling?.criteria && residualsOf(criteriaIn(this.rubric), ruling.criteria);
  }
}

function asEmpty(
  name: string,
  { baseline }: ExplainedEstimate,
  { rawScore }: Prediction,
): ExplainedEstimate {
  const blank = { name, value: 1, contribution: rawScore - baseline };
  return { baseline, spans: [], features: [blank], attention: [] };
}

/** Names what the marks of the same answer added to the members' estimate. */
function asMarked<T extends Attribution>(attribution: T, total: number): T {
  const { baseline, spans, features } = attribution;
  const estimate = [...spans, ...features].reduce((sum, each) => sum + each.contribution, baseline);
  if (Math.abs(total - estimate) < ROUNDING) return attribution;
  const marked = { name: "Same as a marked answer", value: 1, contribution: total - estimate };
  return { ...attribution, features: [marked, ...features] };
}

function sumOfScores(criteria: Prediction["criteria"]): number {
  return Number(criteria.reduce((sum, { score }) => sum + score, 0).toFixed(10));
}

async function inBatches<Result>(
  texts: readonly string[],
  { threshold = DEFAULT_CONFIDENCE_THRESHOLD, readings }: ScoreOptions,
  score: (request: Request) => Promise<Result[]>,
): Promise<Result[]> {
  if (!(threshold >= 0 && threshold <= 1)) {
    throw new ModelError("INVALID_OPTION", `The threshold (${threshold}) must be from 0 to 1.`);
  }
  texts.forEach((text, index) => checkLength(text, `Answer ${index + 1}`));
  const results: Result[] = [];
  for (let start = 0; start < texts.length; start += TEXTS_PER_BATCH) {
    const submitted = texts.slice(start, start + TEXTS_PER_BATCH);
    const batch = new Batch(submitted.map(asAnswer), readings);
    results.push(...(await score({ submitted, batch, threshold })));
  }
  return results;
}
