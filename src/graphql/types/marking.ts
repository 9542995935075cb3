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
import { type Annotation as Stored, annotationsOf } from "../../grading/annotations.js";
import type { QueueItem as Item } from "../../grading/marking-queue.js";
import type { StoredMark } from "../../grading/suggestions.js";
import { adjustmentOf, byCriterion, byPoint, convert } from "../../questions/conversion.js";
import { itemsOf } from "../../questions/rubric.js";
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { versionsOf } from "../present.js";
import { Allow } from "../rules.js";
import { Answer } from "./answer.js";
import { AnnotationKind, QueueReason } from "./enums.js";
import { Interval } from "./evaluation.js";
import { Actor } from "./people.js";
import { Question } from "./question.js";
import { CriterionMark, PointMark } from "./rubric.js";

@ObjectType(doc("A stretch of an answer, in UTF-16 code units."))
@Allow("READ_WORK")
export class Passage {
  @Field(() => Int, doc("The first index."))
  start!: number;

  @Field(() => Int, doc("The index after the last."))
  end!: number;
}

@ObjectType(doc("What a mark says about one item or passage."))
@Allow("READ_WORK")
export class Annotation {
  @Field(() => AnnotationKind, doc("What it is."))
  kind!: Stored["kind"];

  @Field(() => ID, optional("The rubric item that it is about."))
  itemId!: string | null;

  @Field(() => Passage, optional("The passage that it is about."))
  passage!: Passage | null;

  @Field(() => String, optional("Words for the student."))
  text!: string | null;
}

@ObjectType(doc("A person's score for an answer. It wins over any prediction."))
@Resolver(() => Mark)
@Allow("READ_WORK")
export class Mark {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => String, optional("Words for the student."))
  comment!: string | null;

  @Field(() => Boolean, doc("Whether an assistant gave it."))
  byAssistant!: boolean;

  @Field(() => Boolean, doc("Whether it counts as a check on the random sample."))
  blind!: boolean;

  @Field(() => GraphQLISODateTime, doc("When it was given."))
  createdAt!: Date;

  @Field(() => GraphQLISODateTime, optional("When it was taken back."))
  undoneAt!: Date | null;

  @FieldResolver(
    () => Float,
    doc("The score on the question's present scale. It keeps its share of the top score."),
  )
  async score(@Root() mark: StoredMark, @Ctx() context: Context) {
    return convert(mark, (await versionsOf(context, mark)).current).score;
  }

  @FieldResolver(() => [CriterionMark], doc("The same, for each present criterion that it scored."))
  async criteria(@Root() mark: StoredMark, @Ctx() context: Context) {
    const { current } = await versionsOf(context, mark);
    return byCriterion(convert(mark, current), current);
  }

  @FieldResolver(() => [PointMark], doc("Each present key point and deduction that it judged."))
  async points(@Root() mark: StoredMark, @Ctx() context: Context) {
    const { current } = await versionsOf(context, mark);
    return byPoint(convert(mark, current), current);
  }

  @FieldResolver(() => Float, doc("What the score has beyond what its verdicts give."))
  async adjustment(@Root() mark: StoredMark, @Ctx() context: Context) {
    const { current } = await versionsOf(context, mark);
    return adjustmentOf(convert(mark, current), current);
  }

  @FieldResolver(() => [Annotation], doc("Its evidence, and its remarks on items and passages."))
  async annotations(@Root() mark: StoredMark, @Ctx() context: Context) {
    return annotationsOf(mark, itemsOf((await versionsOf(context, mark)).current));
  }

  @Field(() => GraphQLISODateTime, optional("When `judgePoint` made it from the mark before."))
  amendedAt!: Date | null;

  @FieldResolver(() => Actor, optional("Who did that."))
  amendedBy(@Root() { amendedBy }: rows.Mark, @Ctx() { load }: Context) {
    return amendedBy && load.actor(amendedBy);
  }

  @FieldResolver(() => Int, doc("The version of the question that it was given on."))
  async questionVersion(@Root() { versionId }: StoredMark, @Ctx() { load }: Context) {
    return (await load.version(versionId)).number;
  }

  @FieldResolver(() => Actor, optional("Who gave it. Null for a person who was erased."))
  markedBy(@Root() { markedBy }: rows.Mark, @Ctx() { load }: Context) {
    return load.actor(markedBy);
  }
}

@ObjectType(doc("One place in the marking queue."))
@Allow("READ_WORK")
export class QueueItem {
  @Field(() => QueueReason, doc("Why it is here."))
  reason!: Item["reason"];

  @Field(() => Answer, doc("The answer to read."))
  answer!: rows.Answer;

  @Field(() => [Answer], doc("Waiting answers so like it that one mark can cover them all."))
  alike!: rows.Answer[];
}

@ObjectType(doc("The answers that one marker holds."))
@Allow("MARK")
export class ClaimedMarking {
  @Field(() => [QueueItem], doc("Up to 12, in the order to mark them."))
  items!: Item[];

  @Field(() => Question, doc("The question."))
  question!: rows.Question;

  @Field(() => Int, doc("How many answers that need a marker are held by others."))
  withOthers!: number;

  @Field(
    () => Int,
    doc("How many unmarked answers the allocation keeps out of the caller's queue."),
  )
  allocatedToOthers(this: { countAllocatedToOthers(): Promise<number> }): Promise<number> {
    return this.countAllocatedToOthers();
  }
}

@ObjectType(doc("A comment kept for reuse on one question."))
@Allow("READ_WORK")
export class SavedComment {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => String, doc("The comment."))
  text!: string;
}

@ObjectType(doc("The latest blind marks on answers that the model was sure of."))
@Allow("READ_KEY")
export class BlindChecks {
  @Field(() => Int, doc("How many there are, up to 30."))
  count!: number;

  @Field(() => Int, doc("How many the model agreed with."))
  agreed!: number;

  @Field(() => Interval, doc("Where the true rate of agreement probably lies."))
  interval!: Interval;
}

@ObjectType(
  doc("What a marker wrote about an answer for colleagues. Its student is never shown it."),
)
@Resolver(() => PrivateNote)
@Allow("READ_WORK")
export class PrivateNote {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => String, doc("The note."))
  text!: string;

  @Field(() => GraphQLISODateTime, doc("When it was written."))
  createdAt!: Date;

  @FieldResolver(() => Actor, optional("Who wrote it. Null for a person who was erased."))
  writtenBy(@Root() { writtenBy }: rows.PrivateNote, @Ctx() { load }: Context) {
    return load.actor(writtenBy);
  }

  @FieldResolver(() => Boolean, doc("Whether the caller wrote it, and so can delete it."))
  isMine(@Root() { writtenBy }: rows.PrivateNote, @Ctx() { principal }: Context) {
    return writtenBy === principal.id;
  }
}
