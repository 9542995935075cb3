import {
  Arg,
  Args,
  ArgsType,
  Ctx,
  Field,
  Float,
  ID,
  InputType,
  Query,
  Resolver,
} from "type-graphql";
import { z } from "zod";
import { splitIntoPoints } from "../../../models/index.js";
import { defaultLanguage } from "../../questions/language.js";
import { withPicturesDescribed } from "../../markup/pictures.js";
import { findQuestionByRef } from "../../questions/lookup.js";
import { languageTag } from "../../questions/question-input.js";
import { AppError } from "../../runtime/errors.js";
import { parseInput } from "../../runtime/input.js";
import { evaluateOn, type ScoredText, scoreTexts, tryQuestion } from "../../scoring/score-texts.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { quoted } from "../quoting.js";
import { Allow, ChecksOwnText } from "../rules.js";
import { Evaluation } from "../types/evaluation.js";
import { BatchItem, type FreshPrediction, Prediction } from "../types/prediction.js";
import { QuestionInput } from "./assignment-inputs.js";
import { QuestionArgs } from "./question-args.js";

@InputType(doc("An answer with people's scores, to measure a model on."))
export class MarkedAnswerInput {
  @Field(() => String, doc("The answer."))
  text!: string;

  @Field(() => Float, doc("A person's score."))
  score!: number;

  @Field(() => Float, optional("A second person's score."))
  secondScore?: number | null;

  @Field(() => String, optional("A group to compare with the others."))
  group?: string | null;
}

@ArgsType()
export class ModelArgs extends QuestionArgs {
  @Field(
    () => ID,
    optional("One of the question's models that `canServe`. By default, the serving one."),
  )
  modelId?: string | null;
}

function fresh({ prediction, modelId, text, rubric, explain }: ScoredText): FreshPrediction {
  const explained = async () => ({ ...quoted(await explain(), text, rubric), modelId });
  return { ...prediction, modelId, explain: explained };
}

@Resolver()
export class ScoringOperations {
  @Query(() => Prediction, {
    ...doc("Scores a text with one of the question's models, and stores nothing."),
    ...costing(2_000),
  })
  @Allow("SCORE")
  async scoreText(
    @Ctx() { app, principal }: Context,
    @Args(() => ModelArgs) which: ModelArgs,
    @Arg("text", () => String, doc("The text.")) text: string,
  ) {
    const [result] = await scoreTexts(
      app,
      await findQuestionByRef(app, principal, which),
      [text],
      which.modelId,
    );
    if (result instanceof AppError) throw result;
    return result && fresh(result);
  }

  @Query(() => [BatchItem], {
    ...doc("Scores up to 1,000 texts, in order. One that cannot be scored does not fail the rest."),
    ...costing(100_000),
  })
  @Allow("SCORE")
  @ChecksOwnText("texts")
  async scoreTexts(
    @Ctx() { app, principal }: Context,
    @Args(() => ModelArgs) which: ModelArgs,
    @Arg("texts", () => [String], doc("The texts.")) texts: string[],
  ) {
    const results = await scoreTexts(
      app,
      await findQuestionByRef(app, principal, which),
      texts,
      which.modelId,
    );
    // GraphQL would throw an Error that it was given as a field's value.
    return results.map((result) =>
      result instanceof AppError
        ? { error: { code: result.code, message: result.message } }
        : { prediction: fresh(result) },
    );
  }

  @Query(() => Prediction, {
    ...doc("Scores a sample answer from a question that is not saved, with no marks."),
    ...costing(50_000),
  })
  @Allow("AUTHOR")
  async tryQuestion(
    @Ctx() { app, principal }: Context,
    @Arg("question", () => QuestionInput, doc("The whole question, without `id` or `reuse`."))
    question: QuestionInput,
    @Arg("text", () => String, doc("The sample answer.")) text: string,
  ) {
    return fresh(await tryQuestion(app, principal, question, text));
  }

  @Query(() => [String], {
    ...doc(
      "Splits a reference answer into key points for a person to confirm, and stores nothing.",
    ),
    ...costing(2_000),
  })
  @Allow("AUTHOR")
  suggestKeyPoints(
    @Arg(
      "reference",
      () => String,
      doc("The reference answer. Its first 5,000 characters are read."),
    )
    reference: string,
    @Arg("language", () => String, defaulting("en", "Its language, as a BCP 47 tag."))
    language: string,
  ) {
    const given = parseInput(z.object({ language: languageTag }), { language });
    return splitIntoPoints(withPicturesDescribed(reference), given.language);
  }

  @Query(() => String, {
    ...doc(
      "The language that a new question would get: that of the course's latest question, unless its words are in the launch's language or in English.",
    ),
    ...costing(2_000),
  })
  @Allow("AUTHOR")
  defaultLanguage(
    @Ctx() { app, principal }: Context,
    @Arg("text", () => String, defaulting("", "The question.")) text: string,
    @Arg("references", () => [String], defaulting([], "Its reference answers."))
    references: string[],
  ) {
    return defaultLanguage(app.db, principal, principal.courseId, { text, references });
  }

  @Query(() => Evaluation, {
    ...doc("Measures a model against people's scores, and stores nothing."),
    ...costing(250_000),
  })
  @Allow("SCORE")
  async evaluateModel(
    @Ctx() { app, principal }: Context,
    @Args(() => ModelArgs) which: ModelArgs,
    @Arg(
      "answers",
      () => [MarkedAnswerInput],
      doc("Up to 5,000 answers that the model has not trained on."),
    )
    answers: MarkedAnswerInput[],
  ) {
    return evaluateOn(app, await findQuestionByRef(app, principal, which), answers, which.modelId);
  }
}
