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
import { hidesNames } from "../../access/anonymity.js";
import type { FeedEvent } from "../../events/feed.js";
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { PageInfo } from "../paging.js";
import { Allow } from "../rules.js";
import { EventType } from "./enums.js";
import { Grade } from "./grade.js";
import { Model } from "./model.js";
import { Submission } from "./submission.js";

@ObjectType(doc("Something that happened. A field that does not bear on its type is null."))
@Resolver(() => Event)
@Allow("READ_KEY", "READ_WORK")
export class Event {
  @Field(() => ID, doc("Its id, which is also the `webhook-id` of a call about it."))
  id!: string;

  @Field(() => EventType, doc("What happened."))
  type!: rows.EventType;

  @Field(() => GraphQLISODateTime, doc("When. The feed's order is that of commits, not of this."))
  createdAt!: Date;

  @Field(() => ID, optional("Null outside an LMS."))
  courseId!: string | null;

  @Field(() => ID, doc("The assignment."))
  assignmentId!: string;

  @FieldResolver(
    () => ID,
    optional(
      "The id that `submit` was given, or the student's id in the LMS. Under anonymous marking, only a key gets it.",
    ),
  )
  async student(@Root() { student, assignmentId }: FeedEvent, @Ctx() { load, principal }: Context) {
    if (student === null || !principal.session) return student;
    return hidesNames(principal, await load.assignment(assignmentId)) ? null : student;
  }

  @Field(() => ID, optional("The submission."))
  submissionId!: string | null;

  @Field(
    () => Int,
    optional("Which of the student's attempts that is, from 1. A zero for no work has 0."),
  )
  attempt!: number | null;

  @Field(() => ID, optional("The new grade, or else the one that no longer stands or counts."))
  gradeId!: string | null;

  @Field(() => Float, optional("The points now. Null for a withdrawal."))
  points!: number | null;

  @Field(() => Float, optional("What they are out of."))
  maxPoints!: number | null;

  @Field(() => Float, optional("The points before. Null when there was no grade."))
  previousPoints!: number | null;

  @Field(() => Float, optional("What those were out of."))
  previousMaxPoints!: number | null;

  @Field(
    () => Float,
    optional(
      "For a grade's event, the points of the student's attempt that now counts. Null when none does.",
    ),
  )
  countedPoints!: number | null;

  @Field(() => ID, optional("The appeal."))
  appealId!: string | null;

  @Field(() => ID, optional("The new model."))
  modelId!: string | null;

  @Field(() => ID, optional("That model's question."))
  questionId!: string | null;

  @FieldResolver(() => Submission, optional("The submission, as it is now."))
  @Allow("READ_WORK")
  submission(@Root() { submissionId }: FeedEvent, @Ctx() { load }: Context) {
    return submissionId && load.submission(submissionId);
  }

  @FieldResolver(() => Grade, optional("The grade that `gradeId` names, with its reasons."))
  @Allow("READ_WORK")
  grade(@Root() { gradeId }: FeedEvent, @Ctx() { load }: Context) {
    return gradeId && load.grade(gradeId);
  }

  @FieldResolver(() => Model, optional("The new model."))
  model(@Root() { modelId }: FeedEvent, @Ctx() { load }: Context) {
    return modelId && load.model(modelId);
  }
}

@ObjectType(doc("One event of the feed."))
@Allow("READ_KEY", "READ_WORK")
export class EventEdge {
  @Field(() => String, doc("Pass it as `after` to go on from here. It never expires."))
  cursor!: string;

  @Field(() => Event, doc("The event."))
  node!: FeedEvent;
}

@ObjectType(doc("A page of the feed."))
@Allow("READ_KEY", "READ_WORK")
export class EventConnection {
  @Field(() => [Event], doc("The events."))
  nodes!: FeedEvent[];

  @Field(() => [EventEdge], doc("The events, each with its cursor."))
  edges!: EventEdge[];

  @Field(() => PageInfo, doc("Where the page ends. An empty page ends where it began."))
  pageInfo!: PageInfo;

  @Field(() => String, doc("The cursor from which only events that are still to come follow."))
  latestCursor!: string;

  @Field(
    () => GraphQLISODateTime,
    optional(
      "Set when a backup was restored that lacks the event at `after`. Some of what you have read is then undone.",
    ),
  )
  restoredAt!: Date | null;
}
