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
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Group } from "./team.js";

@ObjectType(doc("The grade that held work would get if it went out now."))
@Allow("READ_WORK")
export class HeldGrade {
  @Field(() => Float, doc("The points earned."))
  points!: number;

  @Field(() => Float, doc("The points that could be earned."))
  maxPoints!: number;
}

@ObjectType(doc("Grades that are to be posted, or taken back, at a set time."))
@Resolver(() => ScheduledPosting)
@Allow("MANAGE")
export class ScheduledPosting {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(
    () => Boolean,
    doc("True posts the drafts that there are by then. False takes grades back."),
  )
  posts!: boolean;

  @Field(() => GraphQLISODateTime, doc("When."))
  at!: Date;

  @FieldResolver(() => Group, optional("Only this section or group."))
  group(@Root() { groupId }: rows.Posting, @Ctx() { load }: Context) {
    return groupId && load.group(groupId);
  }

  @Field(() => [ID], doc("Only the students of these submissions, unless it is empty."))
  submissionIds!: string[];
}

@ObjectType(doc("What came of posting or unposting."))
@Allow("MANAGE")
export class PostingResult {
  @Field(() => Int, doc("How many submissions it changed. None yet, if it is for later."))
  changed!: number;

  @Field(() => ScheduledPosting, optional("Set if it is for later."))
  scheduled!: rows.Posting | null;
}
