import { canServe } from "../../questions/versions.js";
import { versionsOf } from "../present.js";
import {
  Ctx,
  Field,
  FieldResolver,
  Float,
  GraphQLISODateTime,
  ID,
  Int,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import { marksBeforeTrust, type ScorerName } from "../../../models/index.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { describeAgreement, reportOf, warningsOf } from "../../training/report.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { connectionOf } from "../paging.js";
import { Allow } from "../rules.js";
import { PinLoss, Scorer, TrainingStatus } from "./enums.js";
import { Evaluation } from "./evaluation.js";
import { JudgeRecord } from "./judge.js";

@ObjectType(doc("One part of a blend."))
@Allow("READ_KEY")
export class ModelMember {
  @Field(() => String, doc("What it is."))
  name!: string;

  @Field(() => Float, doc("Its weight."))
  weight!: number;
}

@ObjectType(doc("One version of a question's model."))
@Resolver(() => Model)
@Allow("READ_KEY")
export class Model {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => Int, doc("Its place among the question's versions, from 1."))
  number!: number;

  @Field(() => ID, doc("The question."))
  questionId!: string;

  @FieldResolver(() => Int, doc("The version of the question that it was fitted to."))
  async questionVersion(@Root() { versionId }: rows.ModelVersion, @Ctx() { load }: Context) {
    return (await load.version(versionId)).number;
  }

  @Field(() => Scorer, doc("Its kind."))
  scorer!: ScorerName;

  @Field(
    () => Boolean,
    doc("Whether it was refitted in moments after a mark or an edit, and not by a training run."),
  )
  quick!: boolean;

  @Field(() => Int, doc("How many marked examples it had."))
  markCount!: number;

  @Field(() => GraphQLISODateTime, doc("When it was stored."))
  createdAt!: Date;

  @FieldResolver(() => [ModelMember], doc("What it blends."))
  members(@Root() model: rows.ModelVersion) {
    return reportOf(model).members;
  }

  @FieldResolver(() => JudgeRecord, optional("How its judge did on the marks, if it has one."))
  judge(@Root() model: rows.ModelVersion) {
    const { judge } = reportOf(model);
    return judge && { ...judge, questionId: model.questionId };
  }

  @FieldResolver(() => Boolean, doc("Whether it has enough marks for any score to need no review."))
  validated(@Root() model: rows.ModelVersion) {
    return model.markCount >= marksBeforeTrust(reportOf(model));
  }

  @FieldResolver(
    () => [String],
    doc("What it lacks, and whether it did worse than the version before."),
  )
  warnings(@Root() model: rows.ModelVersion) {
    return warningsOf(model);
  }

  @FieldResolver(
    () => Evaluation,
    optional(
      "Its agreement on marked answers that it had not trained on. Null while it is unvalidated.",
    ),
  )
  evaluation(@Root() model: rows.ModelVersion) {
    return reportOf(model).evaluation;
  }

  @FieldResolver(
    () => String,
    doc("How often it agrees with the marks, in plain words and with an interval."),
  )
  async agreementSummary(@Root() model: rows.ModelVersion, @Ctx() { load }: Context) {
    return describeAgreement(model, await load.version(model.versionId));
  }

  @FieldResolver(
    () => Boolean,
    doc("Whether its file is stored. Old ones go, and so do those that hold removed text."),
  )
  async kept(@Root() { id }: rows.ModelVersion, @Ctx() { load }: Context) {
    return (await load.modelFile(id)) !== null;
  }

  @FieldResolver(() => Boolean, doc("Whether `pinModel` can go back to it."))
  async canServe(@Root() model: rows.ModelVersion, @Ctx() context: Context) {
    const { given, current } = await versionsOf(context, model);
    return canServe(given, current) && (await this.kept(model, context));
  }
}

@ObjectType(doc("A pin that ended without being asked to."))
@Allow("READ_KEY")
export class LostPin {
  @Field(() => Model, doc("The model that was pinned."))
  model!: rows.ModelVersion;

  @Field(() => PinLoss, doc("Why."))
  cause!: rows.PinLoss;
}

export const ModelConnection = connectionOf("Model", () => Model);

@ObjectType(doc("One training of a question's model."))
@Resolver(() => TrainingRun)
@Allow("READ_KEY")
export class TrainingRun {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => ID, doc("The question."))
  questionId!: string;

  @Field(() => TrainingStatus, doc("How far it has come."))
  status!: rows.TrainingStatus;

  @Field(() => String, optional("What is being done, in words."))
  stage!: string | null;

  @Field(() => Float, doc("The share that is done, from 0 to 1."))
  progress!: number;

  @Field(() => String, optional("A stable code for why it failed."))
  errorCode!: string | null;

  @Field(() => String, optional("Why it failed, and what to do."))
  errorMessage!: string | null;

  @Field(() => String, optional("Set when its model did worse than the one that was serving."))
  warning!: string | null;

  @Field(() => GraphQLISODateTime, doc("When it was asked for."))
  createdAt!: Date;

  @Field(() => GraphQLISODateTime, optional("When it ended."))
  finishedAt!: Date | null;

  @FieldResolver(() => Model, optional("The model that it made."))
  model(@Root() { modelId }: rows.TrainingRun, @Ctx() { load }: Context) {
    return modelId && load.model(modelId);
  }
}
