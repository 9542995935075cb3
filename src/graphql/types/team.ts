import {
  Args,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  Int,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import { inAnyOf } from "../../access/reach.js";
import { ownSections } from "../../access/staff-role.js";
import type { MarkerProgress as Progress } from "../../grading/marker-progress.js";
import { learnersOf } from "../../questions/extensions.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { labelOf } from "../../teams/groups.js";
import { cannotEditCourse, type StaffMember as Member } from "../../teams/staff.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { connectionOf, page, PageArgs } from "../paging.js";
import { Allow } from "../rules.js";
import { Actor, Person } from "./people.js";
import { GroupKind } from "./team-enums.js";

const PersonConnection = connectionOf("Person", () => Person);

@ObjectType(doc("A section or a group of a course, as the LMS has told of it."))
@Resolver(() => Group)
@Allow("READ_WORK")
export class Group {
  @Field(() => ID, doc("Comarker's id."))
  id!: string;

  @Field(() => GroupKind, doc("What it is in the LMS."))
  kind!: rows.GroupKind;

  @Field(() => String, doc("Its id in the LMS."))
  externalId!: string;

  @Field(() => String, optional("Null until the LMS or `nameGroup` gives one."))
  name!: string | null;

  @Field(() => Boolean, doc("Whether the name is the LMS's, and so is changed only there."))
  namedByLms!: boolean;

  @FieldResolver(() => String, doc("Its name, or else one made from its id."))
  label(@Root() group: rows.Group) {
    return labelOf(group);
  }

  @FieldResolver(() => PersonConnection, doc("Its students, as far as the LMS has told."))
  @Allow("MANAGE")
  students(
    @Root() { id, courseId }: rows.Group,
    @Ctx() { app }: Context,
    @Args(() => PageArgs) paging: PageArgs,
  ) {
    return page(app.db.person, { ...learnersOf(courseId), ...inAnyOf([id]) }, paging);
  }
}

@ObjectType(doc("An instructor or an assistant of a course."))
@Resolver(() => StaffMember)
@Allow("MANAGE")
export class StaffMember {
  @FieldResolver(() => Person, doc("Who."))
  person(@Root() { personId }: Member, @Ctx() { load }: Context) {
    return load.person(personId);
  }

  @Field(() => Boolean, doc("Whether they are an assistant, by the LMS's word or an instructor's."))
  isAssistant!: boolean;

  @Field(() => Boolean, doc("Whether that is by an instructor's word."))
  namedAssistant!: boolean;

  @FieldResolver(
    () => Boolean,
    doc(
      "Whether the LMS's roster shows that they cannot edit the course, as for a non-editing teacher.",
    ),
  )
  cannotEditCourse(@Root() member: Member) {
    return cannotEditCourse(member);
  }

  @FieldResolver(
    () => Boolean,
    doc("Whether they were named ahead, and the LMS has yet to launch them as a teacher."),
  )
  awaitsLaunch(@Root() { role }: Member) {
    return role !== "INSTRUCTOR" && role !== "ASSISTANT";
  }

  @Field(() => [ID], doc("The groups that an instructor limits them to. Empty is no limit."))
  limitedTo!: string[];

  @FieldResolver(
    () => [ID],
    optional("The sections that the LMS limits them to. It binds them here only as an assistant."),
  )
  async limitedByLmsTo(@Root() member: Member, @Ctx() { app }: Context) {
    return member.limitedByLms ? ownSections(app.db, member) : null;
  }
}

@ObjectType(doc("One marker's share of an assignment. An empty list stands for all."))
@Allow("READ_WORK")
export class Allocation {
  @Field(() => [ID], doc("The questions."))
  questionIds!: string[];

  @Field(() => [ID], doc("The sections and groups whose answers to them they mark."))
  groupIds!: string[];
}

@ObjectType(doc("One marker's marks on one question."))
@Allow("READ_WORK")
export class MarkerAverage {
  @Field(() => ID, doc("The question."))
  questionId!: string;

  @Field(() => Int, doc("How many of their marks are in force."))
  marked!: number;

  @Field(() => Float, doc("The mean of those, on the question's present scale."))
  score!: number;

  @Field(() => Float, doc("The top of that scale."))
  maxScore!: number;
}

@ObjectType(doc("How far one marker has come in an assignment, and how they mark."))
@Resolver(() => MarkerProgress)
@Allow("READ_WORK")
export class MarkerProgress {
  @Field(() => ID, doc("The person's id, or the key's."))
  markerId!: string;

  @FieldResolver(() => Actor, optional("Null for a person who was erased."))
  marker(@Root() { markerId }: Progress, @Ctx() { load }: Context) {
    return load.actor(markerId);
  }

  @Field(() => Allocation, optional("Null when they have no share of their own."))
  allocation!: Allocation | null;

  @Field(() => Int, doc("How many of their marks are in force."))
  marked!: number;

  @Field(() => Int, optional("The answers of their share that still need a mark."))
  left!: number | null;

  @Field(() => [MarkerAverage], doc("For each question that they have marked."))
  averages!: MarkerAverage[];

  @Field(() => Int, doc("How many second marks they have given."))
  secondMarks!: number;

  @Field(() => Int, doc("How many answers both they and a colleague have marked."))
  compared!: number;

  @Field(
    () => Float,
    optional("On those, their mean score less the colleague's, as a share of the top score."),
  )
  leniency!: number | null;
}
