import { Field, Float, Int, ObjectType } from "type-graphql";
import type * as rows from "../../runtime/db/generated/client.js";
import { doc } from "../describe.js";
import { Allow } from "../rules.js";
import { DeliveryState, SubmissionState } from "./enums.js";

@ObjectType(doc("How many submissions are in one state."))
@Allow("READ_WORK")
export class SubmissionCount {
  @Field(() => SubmissionState, doc("The state."))
  state!: rows.SubmissionState;

  @Field(() => Int, doc("How many."))
  count!: number;
}

@ObjectType(doc("How many students' latest grade deliveries are in one state."))
@Allow("READ_WORK")
export class DeliveryCount {
  @Field(() => DeliveryState, doc("The state."))
  state!: rows.DeliveryState;

  @Field(() => Int, doc("How many."))
  count!: number;
}

@ObjectType(doc("How many students have one grade."))
@Allow("READ_WORK")
export class PointsCount {
  @Field(() => Float, doc("The grade."))
  points!: number;

  @Field(() => Int, doc("How many."))
  count!: number;
}

@ObjectType(doc("Counts across a class. A count of zero is left out of its list."))
@Allow("READ_WORK")
export class Overview {
  @Field(() => Int, doc("The course's students, and anyone else who has submitted."))
  students!: number;

  @Field(() => Int, doc("Those who have submitted."))
  studentsSubmitted!: number;

  @Field(() => [SubmissionCount], doc("Submissions by state."))
  submissions!: SubmissionCount[];

  @Field(() => Int, doc("Held submissions, and zeros, that wait to be posted."))
  drafts!: number;

  @Field(() => [DeliveryCount], doc("Gradebook cells by state, less those that were emptied."))
  deliveries!: DeliveryCount[];

  @Field(() => Int, doc("Appeals that wait for a reply."))
  openAppeals!: number;

  @Field(() => [PointsCount], doc("The grades that count, from low to high."))
  distribution!: PointsCount[];
}

@ObjectType(doc("How far the marking of one question has come."))
@Allow("READ_KEY")
export class MarkingProgress {
  @Field(() => Int, doc("All answers."))
  answers!: number;

  @Field(() => Int, doc("Those that a person has marked."))
  marked!: number;

  @Field(() => Int, doc("Those that wait for a mark."))
  waiting!: number;

  @Field(() => Int, doc("Those in the random sample that have no mark yet, released or not."))
  blindToMark!: number;

  @Field(() => Int, doc("Those that the caller could give a second mark."))
  toMarkAgain!: number;

  @Field(() => Int, doc("What models train on: marks, and imported or inherited examples."))
  examples!: number;

  @Field(
    () => Int,
    doc("How many more marks it takes before any prediction can go without review."),
  )
  marksWanted!: number;
}

@ObjectType(doc("How often a key point is missing, by the markers' verdicts and else the model's."))
@Allow("READ_WORK")
export class MissedKeyPoint {
  @Field(() => String, doc("The key point."))
  text!: string;

  @Field(() => Int, doc("The answers that missed it."))
  missed!: number;

  @Field(() => Int, doc("The answers that were checked for it."))
  scored!: number;
}
