import {
  Arg,
  Args,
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
import { marksBeforeTrust } from "../../../models/model.js";
import { examplesInSight } from "../../access/sight.js";
import { markingQueue } from "../../grading/marking-queue.js";
import { itemCounts } from "../../grading/item-counts.js";
import { markingProgress, stalledBy } from "../../grading/overview.js";
import { findQuestion } from "../../questions/lookup.js";
import { scaleOf } from "../../questions/scale.js";
import { examplesOf, writtenContentOf } from "../../questions/versions.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { judgeFor } from "../../training/judge-use.js";
import { reportOf } from "../../training/report.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { pair } from "../loaders.js";
import { checkPageSize, page, PageArgs } from "../paging.js";
import { Allow } from "../rules.js";
import { Assignment } from "./assignment.js";
import { Draft } from "./draft.js";
import { EarlierWork, QuestionKind } from "./enums.js";
import { ExampleConnection } from "./example.js";
import { Judge } from "./judge.js";
import { BlindChecks, QueueItem, SavedComment } from "./marking.js";
import { LostPin, Model, ModelConnection, TrainingRun } from "./model.js";
import { MarkingProgress, MissedKeyPoint } from "./overview.js";
import { QuestionVersion } from "./question-version.js";
import { Criterion, Deduction, ItemCount, itemsFor, KeyPoint, Scale } from "./rubric.js";

@ObjectType(doc("What is asked and how it is scored. It owns its examples and its models."))
@Resolver(() => Question)
@Allow("VIEW")
export class Question {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => Int, doc("Its place in the assignment, from 0."))
  position!: number;

  @FieldResolver(() => Int, doc("Rises with each edit of what it asks or is worth."))
  async version(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).number;
  }

  @FieldResolver(() => QuestionKind, doc("What it asks for."))
  async kind(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).kind;
  }

  @FieldResolver(() => String, doc("The question."))
  async text(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).text;
  }

  @FieldResolver(() => String, optional("A passage that students read first."))
  async sourceText(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).sourceText;
  }

  @FieldResolver(() => String, doc("The language of its answers, as a BCP 47 tag."))
  async language(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).language;
  }

  @FieldResolver(() => [String], doc("Mistakes to look for. Students never see them."))
  @Allow("READ_KEY")
  async wrongIdeas(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).wrongIdeas;
  }

  @FieldResolver(
    () => Float,
    optional("How far a number may be from the expected one, as a share of it."),
  )
  @Allow("READ_KEY")
  async tolerance(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).tolerance;
  }

  @FieldResolver(() => [String], doc("Answers that would earn the top score."))
  @Allow("READ_KEY")
  async references(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).references;
  }

  @Field(
    () => Boolean,
    doc(
      "Whether students see, once they can submit no more, the key points that they met and missed.",
    ),
  )
  showsKeyPoints!: boolean;

  @FieldResolver(() => String, optional("The marking scheme, for markers and the judge."))
  @Allow("READ_KEY")
  async guidance(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).guidance;
  }

  @Field(
    () => Boolean,
    doc("Whether the judge's feedback goes to students unread, with a grade that the model gave."),
  )
  @Allow("READ_KEY")
  sendsDrafts!: boolean;

  @FieldResolver(() => Judge, { ...optional("Null unless it uses a judge."), ...costing(500) })
  @Allow("READ_KEY")
  async judge(@Root() question: rows.Question, @Ctx() { app }: Context) {
    const judge = await judgeFor(app, question);
    return judge && { name: judge.name, question };
  }

  @FieldResolver(() => Float, doc("What the top score adds to the grade."))
  async points(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).points;
  }

  @Field(() => EarlierWork, optional("What was chosen for attempts that came before it was added."))
  earlierWork!: rows.EarlierWork | null;

  @Field(() => Int, optional("The fewest words that an answer may have."))
  minWords!: number | null;

  @Field(() => Int, optional("The most words that an answer may have."))
  maxWords!: number | null;

  @Field(() => Boolean, doc("Whether the serving model stays, whatever marks arrive."))
  @Allow("READ_KEY")
  modelPinned!: boolean;

  @Field(
    () => GraphQLISODateTime,
    optional(
      "Since when automatic release is paused, because agreement on the random sample fell.",
    ),
  )
  @Allow("READ_KEY")
  releasePausedAt!: Date | null;

  @FieldResolver(() => Scale, doc("Its scores."))
  async scale(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return scaleOf(await load.version(versionId));
  }

  @FieldResolver(() => [KeyPoint], doc("What a full answer says."))
  @Allow("READ_KEY")
  async keyPoints(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return itemsFor(await load.version(versionId)).keyPoints;
  }

  @FieldResolver(() => [Deduction], doc("The faults that cost marks."))
  @Allow("READ_KEY")
  async deductions(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return itemsFor(await load.version(versionId)).deductions;
  }

  @FieldResolver(() => [Criterion], doc("Its rubric, if it has one."))
  async criteria(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return itemsFor(await load.version(versionId)).criteria;
  }

  @FieldResolver(() => [QuestionVersion], doc("What it was before each edit, oldest first."))
  @Allow("READ_KEY")
  async earlierVersions(@Root() { id }: rows.Question, @Ctx() { load }: Context) {
    const versions = await load.versions(id);
    return versions.slice(0, -1).map((version, place) => ({
      ...writtenContentOf(version),
      ...itemsFor(version),
      language: version.language,
      wrongIdeas: version.wrongIdeas,
      version: version.number,
      points: version.points,
      replacedAt: versions[place + 1]?.createdAt,
    }));
  }

  @FieldResolver(() => Assignment, doc("The assignment that it belongs to."))
  assignment(@Root() { assignmentId }: rows.Question, @Ctx() { load }: Context) {
    return load.assignment(assignmentId);
  }

  @FieldResolver(() => Draft, optional("The caller's own draft."))
  @Allow("SUBMIT")
  myDraft(@Root() { id }: rows.Question, @Ctx() { load, principal }: Context) {
    return load.draft(pair(id, principal.id));
  }

  @FieldResolver(
    () => LostPin,
    optional("Set when a pin had to go, until `pinModel`, `unpinModel` or `trainModel`."),
  )
  @Allow("READ_KEY")
  async lostPin(@Root() { lostPinId, lostPinCause }: rows.Question, @Ctx() { load }: Context) {
    return lostPinId && { model: await load.model(lostPinId), cause: lostPinCause };
  }

  @FieldResolver(() => Model, optional("The model that scores new answers."))
  @Allow("READ_KEY")
  servingModel(@Root() { servingModelId }: rows.Question, @Ctx() { load }: Context) {
    return servingModelId && load.model(servingModelId);
  }

  @FieldResolver(
    () => ModelConnection,
    doc("Its model versions. Their marks and agreement make the learning curve."),
  )
  @Allow("READ_KEY")
  models(
    @Root() { id }: rows.Question,
    @Ctx() { app }: Context,
    @Args(() => PageArgs) paging: PageArgs,
  ) {
    return page(app.db.modelVersion, { questionId: id }, paging);
  }

  @FieldResolver(() => TrainingRun, optional("The run that is under way, or the last one."))
  @Allow("READ_KEY")
  latestTrainingRun(@Root() { id }: rows.Question, @Ctx() { load }: Context) {
    return load.latestRun(id);
  }

  @FieldResolver(
    () => ExampleConnection,
    doc("Its marked examples, less those that came from another course."),
  )
  @Allow("READ_WORK")
  async examples(
    @Root() { id }: rows.Question,
    @Ctx() { app, load, principal }: Context,
    @Args(() => PageArgs) paging: PageArgs,
  ) {
    return page(
      app.db.example,
      { ...examplesOf(await load.question(id)), ...examplesInSight(principal) },
      paging,
    );
  }

  @FieldResolver(() => MarkingProgress, {
    ...doc("How far its marking has come."),
    ...costing(500),
  })
  @Allow("READ_KEY")
  async progress(@Root() { id }: rows.Question, @Ctx() { app, load, principal }: Context) {
    const question = await load.question(id);
    const progress = await markingProgress(app, principal, question);
    const { servingModelId } = question;
    const needed = marksBeforeTrust(
      servingModelId ? reportOf(await load.model(servingModelId)) : {},
    );
    return { ...progress, marksWanted: Math.max(0, needed - progress.examples) };
  }

  @FieldResolver(() => String, {
    ...optional(
      "The code of what its answers wait for, such as `STILL_DOWNLOADING`. `judge` tells of the judge.",
    ),
    ...costing(500),
  })
  @Allow("READ_KEY")
  stalledBy(@Root() { id }: rows.Question, @Ctx() { app }: Context) {
    return stalledBy(app, id);
  }

  @FieldResolver(() => BlindChecks, doc("How the model has done on the random sample."))
  @Allow("READ_KEY")
  blindChecks(@Root() { id }: rows.Question, @Ctx() { load }: Context) {
    return load.blindChecks(id);
  }

  @FieldResolver(() => [MissedKeyPoint], {
    ...doc("Its key points, the most often missed first."),
    ...costing(500),
  })
  @Allow("READ_WORK")
  async missedKeyPoints(@Root() { id }: rows.Question, @Ctx() { app, load, principal }: Context) {
    return (await itemCounts(app, principal, await load.question(id)))
      .flatMap(({ item, judged, sum }) =>
        item.kind === "point" ? { text: item.text, missed: judged - sum, scored: judged } : [],
      )
      .sort((a, b) => b.missed - a.missed);
  }

  @FieldResolver(() => [ItemCount], { ...doc("How the class did on each item."), ...costing(500) })
  @Allow("READ_WORK")
  async itemCounts(@Root() { id }: rows.Question, @Ctx() { app, load, principal }: Context) {
    return (await itemCounts(app, principal, await load.question(id))).map(
      ({ item, ...counts }) => ({
        ...counts,
        id: item.id,
        kind: item.kind.toUpperCase(),
        name: item.kind === "criterion" ? item.name : item.text,
        maxScore: item.kind === "criterion" ? item.scale.max : null,
      }),
    );
  }

  @FieldResolver(() => [QueueItem], {
    ...doc(
      "What to mark next: concerns, appeals, then whatever teaches the model most. It leaves out what another marker has claimed.",
    ),
    ...costing(50_000),
  })
  @Allow("READ_WORK")
  async markingQueue(
    @Root() { id }: rows.Question,
    @Ctx() { app, principal }: Context,
    @Arg("first", () => Int, defaulting(20, "How many, from 1 to 200.")) first: number,
  ) {
    checkPageSize(first);
    return markingQueue(app, principal, await findQuestion(app, principal, id), { size: first });
  }

  @FieldResolver(() => [SavedComment], doc("Comments that markers saved for reuse."))
  @Allow("READ_WORK")
  savedComments(@Root() { id }: rows.Question, @Ctx() { load }: Context) {
    return load.savedComments(id);
  }
}
