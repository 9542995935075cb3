// Scoring for callers who store nothing.
import { type Evaluation, evaluate } from "../../models/evaluation/index.js";
import type { Explanation, Prediction } from "../../models/prediction.js";
import type { Principal } from "../access/principal.js";
import type { WithEngine } from "../engine/engine.js";
import { CRASHED, explainEach, modelFailure } from "../engine/failures.js";
import { defaultLanguage } from "../questions/language.js";
import type { QuestionInAssignment } from "../questions/lookup.js";
import { type QuestionChanges, questionFields } from "../questions/question-input.js";
import { checkWithin, scaleOf } from "../questions/scale.js";
import { contentOf, type VersionFields } from "../questions/versions.js";
import { AppError } from "../runtime/errors.js";
import { checkStorable } from "../runtime/input.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { currentModel } from "../training/current-model.js";
import { judgeBehind, judgeOf } from "../training/judge-use.js";
import { usableModel } from "../training/versions.js";
import { requestFor } from "./requests.js";

export interface ScoredText {
  /** Null for a question that is not saved. */
  modelId: string | null;
  text: string;
  rubric: Pick<VersionFields, "items">;
  prediction: Prediction;
  /** Explains the whole batch the first time that any of it is asked for. */
  explain: () => Promise<Explanation>;
}

/** One result for each text, in order. A text that cannot be scored fails alone. */
export async function scoreTexts(
  app: Needs<"db" | "jobs" | "log"> & WithEngine,
  question: QuestionInAssignment,
  texts: readonly string[],
  modelId?: string | null,
): Promise<(ScoredText | AppError)[]> {
  checkLimit("textsPerBatch", texts.length, "texts");
  const refusals = texts.map(refusalOf);
  const accepted = [...new Set(texts.filter((_, index) => !refusals[index]))];
  if (accepted.length === 0) return refusals.filter((refusal) => refusal !== undefined);

  const request = await requestOnceJudged(app, question, accepted, modelId);
  let explaining: ReturnType<typeof explainEach> | undefined;
  const explainAll = () => (explaining ??= explainEach(app, "live", request));
  const predictions = await app.engine.predict("live", request).catch((error: unknown) => {
    if (modelFailure(error) === CRASHED) return explainAll();
    throw error;
  });

  return texts.map((text, index) => {
    const position = accepted.indexOf(text);
    const prediction = predictions[position];
    if (typeof prediction !== "object") return refusals[index] ?? scoringFailed();
    const explain = async () => {
      const explained = (await explainAll())[position];
      if (typeof explained !== "object") throw scoringFailed();
      return explained.explanation;
    };
    return { modelId: request.modelId, text, rubric: question.current, prediction, explain };
  });
}

/** These callers wait for the judge, since there is no row for its queue to come back to. */
async function requestOnceJudged(
  app: Needs<"db" | "jobs"> & WithEngine,
  question: QuestionInAssignment,
  texts: readonly string[],
  modelId: string | null | undefined,
) {
  const model = await (modelId == null
    ? currentModel(app, question)
    : usableModel(app.db, question, modelId));
  const request = requestFor(
    question,
    model,
    texts.map((text) => ({ text })),
  );
  const judging = await judgeBehind(app, question, model);
  if (modelId != null && model.judge !== null && !judging) {
    throw new AppError(
      "CONFLICT",
      "That model needs a judge that is not in use here. Choose another.",
    );
  }
  await judging?.judge.read(judging.briefing, request);
  return request;
}

function refusalOf(text: string): AppError | undefined {
  try {
    checkLimit("textLength", text.length, "characters in a text");
    checkStorable(text, "The text");
    return undefined;
  } catch (error) {
    if (error instanceof AppError) return error;
    throw error;
  }
}

function scoringFailed(): AppError {
  return new AppError("SCORING_FAILED", "The scorer failed on this text. Have a person mark it.");
}

/** Scores a sample answer from a question alone, before either is saved. */
export async function tryQuestion(
  app: Needs<"db"> & WithEngine,
  account: Principal,
  question: QuestionChanges,
  text: string,
): Promise<ScoredText> {
  checkLimit("textLength", text.length, "characters in a text");
  const language =
    question.language ?? (await defaultLanguage(app.db, account, account.courseId, question));
  const { version: rubric } = questionFields({ ...question, language });
  const content = contentOf(rubric);
  const judge = await judgeOf(app, account);
  // The question has no id yet, so its readings are kept apart by its tenant's.
  const texts = { questionId: account.tenantId, texts: [{ text }] };
  await judge?.read({ question: content, examples: [] }, texts);
  const [prediction] = await app.engine.try(
    { question: content, language: rubric.language },
    text,
    judge ? texts : undefined,
  );
  if (!prediction) throw scoringFailed();
  const explain = () => Promise.resolve(prediction.explanation);
  return { modelId: null, text, rubric, prediction, explain };
}

export interface MarkedText {
  text: string;
  score: number;
  secondScore?: number | null;
  group?: string | null;
}

/** Compares a model with people's marks on answers that the caller brings. */
export async function evaluateOn(
  app: Needs<"db" | "jobs"> & WithEngine,
  question: QuestionInAssignment,
  answers: MarkedText[],
  modelId?: string | null,
): Promise<Evaluation> {
  const scale = scaleOf(question.current);
  checkLimit("examplesPerCall", answers.length, "answers");
  for (const [index, { text, score, secondScore }] of answers.entries()) {
    checkLimit("textLength", text.length, `characters in answer ${index + 1}`);
    checkWithin(scale, score, `The score of answer ${index + 1}`);
    if (secondScore != null)
      checkWithin(scale, secondScore, `The second score of answer ${index + 1}`);
  }
  const texts = answers.map(({ text }) => text);
  const request = await requestOnceJudged(app, question, texts, modelId);
  const predictions = await app.engine.predict("refit", request);
  const rows = answers.flatMap(({ score: human, secondScore, group }, index) => {
    const prediction = predictions[index];
    const second = { secondHuman: secondScore ?? undefined, group: group ?? undefined };
    return prediction ? [{ ...prediction, human, ...second }] : [];
  });
  return evaluate(rows, scale);
}
