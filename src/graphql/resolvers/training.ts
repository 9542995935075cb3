import {
  Arg,
  Args,
  Ctx,
  Field,
  Float,
  ID,
  InputType,
  Int,
  Mutation,
  Query,
  Resolver,
} from "type-graphql";
import type { ScorerName } from "../../../models/index.js";
import { editable } from "../../access/editing.js";
import { resumeRelease } from "../../grading/blind-sample.js";
import { findQuestion, findQuestionByRef } from "../../questions/lookup.js";
import { checkLimit } from "../../runtime/limits.js";
import { addExamples } from "../../training/add-examples.js";
import { previewRemoval, removeExamples } from "../../training/examples.js";
import { cancelTraining, findTrainingRun, requestTraining } from "../../training/runs.js";
import { pinModel, unpinModel } from "../../training/versions.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Assignment } from "../types/assignment.js";
import { Scorer } from "../types/enums.js";
import { RemovalPreview } from "../types/example.js";
import { TrainingRun } from "../types/model.js";
import { Question } from "../types/question.js";
import { CriterionMarkInput, QuestionArgs } from "./question-args.js";

@InputType(doc("An answer with a person's mark."))
export class ExampleInput {
  @Field(() => ID, optional("Your own id for it. Giving it again changes that example."))
  id?: string | null;

  @Field(() => String, doc("The answer."))
  text!: string;

  @Field(() => Float, doc("The mark, which may fall between steps."))
  score!: number;

  @Field(() => [CriterionMarkInput], optional("A score for every criterion, summing to the mark."))
  criteria?: CriterionMarkInput[] | null;

  @Field(
    () => ID,
    optional("Its author's id in the LMS or in `submit`, so that erasure reaches it."),
  )
  student?: string | null;
}

@Resolver()
export class TrainingOperations {
  @Query(() => TrainingRun, optional("One training run."))
  @Allow("READ_KEY")
  trainingRun(@Ctx() { app, principal }: Context, @Arg("id", () => ID, doc("Its id.")) id: string) {
    return findTrainingRun(app, principal, id);
  }

  @Query(() => RemovalPreview, doc("What `removeExamples` would do. It changes nothing."))
  @Allow("MANAGE")
  async previewRemoval(
    @Ctx() { app, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
    @Arg("ids", () => [ID], optional("As for `removeExamples`.")) ids: string[] | null | undefined,
  ) {
    return previewRemoval(app, await findQuestion(app, principal, questionId), ids ?? null);
  }

  @Mutation(
    () => Assignment,
    doc(
      "Adds marked examples, or changes those whose `id` it has had, all or none. Call `trainModel` when they are all in.",
    ),
  )
  @Allow("AUTHOR")
  async addExamples(
    @Ctx() { app, principal }: Context,
    @Args(() => QuestionArgs) which: QuestionArgs,
    @Arg("examples", () => [ExampleInput], doc("Up to 5,000.")) examples: ExampleInput[],
  ) {
    checkLimit("examplesPerCall", examples.length, "examples");
    const question = await editable(app, principal, findQuestionByRef(app, principal, which));
    await addExamples(app, principal, question, examples);
    return question.assignment;
  }

  @Mutation(
    () => Int,
    doc("Removes examples from training, and returns how many. Marks and grades stay."),
  )
  @Allow("MANAGE")
  async removeExamples(
    @Ctx() { app, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
    @Arg(
      "ids",
      () => [ID],
      optional("The examples. Left out, all that were imported or inherited."),
    )
    ids: string[] | null | undefined,
  ) {
    return removeExamples(
      app,
      principal,
      await findQuestion(app, principal, questionId),
      ids ?? null,
    );
  }

  @Mutation(
    () => TrainingRun,
    doc("Trains on all of the question's examples. The new model serves once the run succeeds."),
  )
  @Allow("AUTHOR")
  async trainModel(
    @Ctx() { app, principal }: Context,
    @Args(() => QuestionArgs) which: QuestionArgs,
    @Arg(
      "scorer",
      () => Scorer,
      optional("`AUTO` by default. Any other is pinned, so that new marks do not replace it."),
    )
    scorer: ScorerName | null | undefined,
    @Arg("epochs", () => Int, optional("Runs exactly this many, up to 200."))
    epochs: number | null | undefined,
    @Arg("seed", () => Int, optional("The same seed and examples give the same model."))
    seed: number | null | undefined,
  ) {
    const question = await editable(app, principal, findQuestionByRef(app, principal, which));
    return requestTraining(app, principal, question, { scorer, epochs, seed });
  }

  @Mutation(() => TrainingRun, doc("Stops a run, which then fails with the code `CANCELLED`."))
  @Allow("AUTHOR")
  async cancelTraining(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("The run.")) id: string,
  ) {
    const run = await findTrainingRun(app, principal, id);
    await editable(app, principal, findQuestion(app, principal, run.questionId));
    return cancelTraining(app, run);
  }

  @Mutation(
    () => Question,
    doc("Serves one model version, whatever marks arrive, until `unpinModel` or `trainModel`."),
  )
  @Allow("AUTHOR")
  async pinModel(
    @Ctx() { app, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
    @Arg("modelId", () => ID, doc("One of its models that `canServe`.")) modelId: string,
  ) {
    const question = await editable(app, principal, findQuestion(app, principal, questionId));
    return pinModel(app, principal, question, modelId);
  }

  @Mutation(
    () => Question,
    doc("Puts a model of all the marks in the pinned one's place, and lets new marks update it."),
  )
  @Allow("AUTHOR")
  async unpinModel(
    @Ctx() { app, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
  ) {
    const question = await editable(app, principal, findQuestion(app, principal, questionId));
    return unpinModel(app, principal, question);
  }

  @Mutation(
    () => Question,
    doc("Ends a pause of automatic release, and starts counting blind checks afresh."),
  )
  @Allow("MANAGE")
  async resumeAutomaticRelease(
    @Ctx() { app, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
  ) {
    return resumeRelease(app, principal, await findQuestion(app, principal, questionId));
  }
}
