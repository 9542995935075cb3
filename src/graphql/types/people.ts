import { Args, Ctx, Field, FieldResolver, ID, ObjectType, Resolver, Root } from "type-graphql";
import { assignmentsInReach } from "../../access/reach.js";
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { connectionOf, page, PageArgs } from "../paging.js";
import { Allow } from "../rules.js";
import { AssignmentConnection } from "./assignment.js";

@ObjectType(doc("Someone in a course, or a student that an API client named."))
@Allow("VIEW")
export class Person {
  @Field(() => ID, doc("Comarker's id."))
  id!: string;

  @Field(() => String, doc("Their id in the LMS, or the one that the client gave."))
  externalId!: string;

  @Field(() => String, optional("Null when the LMS shares no names."))
  name!: string | null;
}

@ObjectType(doc("The person or API key that did something."))
@Allow("READ_WORK", "AUDIT")
export class Actor {
  @Field(() => ID, doc("The person's id, or the key's."))
  id!: string;

  @Field(() => String, optional("Null when the LMS shares no names."))
  name!: string | null;
}

@ObjectType(doc("A course in an LMS."))
@Resolver(() => Course)
@Allow("VIEW")
export class Course {
  @Field(() => ID, doc("Comarker's id."))
  id!: string;

  @Field(() => String, doc("The LMS's context id."))
  externalId!: string;

  @Field(() => String, doc("Its title in the LMS."))
  title!: string;

  @FieldResolver(() => AssignmentConnection, doc("Its assignments."))
  @Allow("READ_KEY")
  assignments(
    @Root() { id }: rows.Course,
    @Ctx() { app, principal }: Context,
    @Args(() => PageArgs) paging: PageArgs,
  ) {
    return page(
      app.db.assignment,
      { AND: [{ courseId: id }, assignmentsInReach(principal)] },
      paging,
    );
  }
}

export const CourseConnection = connectionOf("Course", () => Course);
