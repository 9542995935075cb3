import { Arg, Ctx, Field, ID, InputType, Int, Mutation, Resolver } from "type-graphql";
import { identifyWriter } from "../../grading/concerns.js";
import { chooseMark } from "../../grading/second-marks/choose.js";
import { cancelSecondMarks, drawForSecondMarks } from "../../grading/second-marks/sample.js";
import { findAssignment } from "../../questions/lookup.js";
import { allocateMarking } from "../../teams/allocation.js";
import { nameGroup } from "../../teams/groups.js";
import { updateStaffMember } from "../../teams/staff.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Assignment } from "../types/assignment.js";
import { Person } from "../types/people.js";
import { MarkComparison } from "../types/second-mark.js";
import { MarkChoice } from "../types/team-enums.js";
import { Group, StaffMember } from "../types/team.js";
import { SeenAnswerInput } from "./mark-inputs.js";

@InputType(
  doc("Changes to one person's place in a course. A field that is left out keeps its value."),
)
export class StaffInput {
  @Field(() => ID, doc("The course."))
  courseId!: string;

  @Field(() => ID, doc("The person, who may not be the caller."))
  personId!: string;

  @Field(
    () => Boolean,
    optional("Whether they are an assistant whenever the LMS launches them as an instructor."),
  )
  assistant?: boolean | null;

  @Field(() => [ID], optional("For an assistant, the only groups whose students they see."))
  limitedTo?: string[] | null;
}

@InputType(doc("One marker's share of an assignment. With both lists empty, they have none."))
export class AllocationInput {
  @Field(() => ID, doc("The assignment."))
  assignmentId!: string;

  @Field(() => ID, doc("An instructor or an assistant of its course."))
  markerId!: string;

  @Field(() => [ID], defaulting([], "Only these questions."))
  questionIds!: string[];

  @Field(() => [ID], defaulting([], "Only the students of these sections and groups."))
  groupIds!: string[];
}

@Resolver()
export class TeamOperations {
  @Mutation(
    () => StaffMember,
    doc("Names or limits an assistant, for the whole course. It holds in their open sessions too."),
  )
  @Allow("MANAGE")
  updateStaffMember(
    @Ctx() { app, principal }: Context,
    @Arg("input", () => StaffInput, doc("The changes.")) input: StaffInput,
  ) {
    return updateStaffMember(app, principal, input);
  }

  @Mutation(() => Group, doc("Names a group of which the LMS gives only the id."))
  @Allow("MANAGE")
  nameGroup(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("The group.")) id: string,
    @Arg("name", () => String, doc("Its name. An empty one removes it.")) name: string,
  ) {
    return nameGroup(app, principal, id, name);
  }

  @Mutation(() => Assignment, doc("Says which answers a marker's queue is to offer them."))
  @Allow("MANAGE")
  async allocateMarking(
    @Ctx() { app, principal }: Context,
    @Arg("input", () => AllocationInput, doc("The share.")) input: AllocationInput,
  ) {
    const assignment = await findAssignment(app, principal, input.assignmentId);
    await allocateMarking(app, principal, assignment, input);
    return assignment;
  }

  @Mutation(() => Int, {
    ...doc(
      "Draws marked answers at random, from each marker in turn, for a colleague to mark blind. Returns how many.",
    ),
    ...costing(2_000),
  })
  @Allow("MANAGE")
  async drawForSecondMarks(
    @Ctx() { app, principal }: Context,
    @Arg("assignmentId", () => ID, doc("The assignment.")) assignmentId: string,
    @Arg("count", () => Int, doc("How many, from 1 to 500.")) count: number,
    @Arg("questionId", () => ID, optional("Only answers to this question."))
    questionId: string | null | undefined,
  ) {
    const assignment = await findAssignment(app, principal, assignmentId);
    return drawForSecondMarks(app, principal, assignment, { count, questionId });
  }

  @Mutation(() => Int, doc("Gives up the drawn answers that have no second mark, and counts them."))
  @Allow("MANAGE")
  async cancelSecondMarks(
    @Ctx() { app, principal }: Context,
    @Arg("assignmentId", () => ID, doc("The assignment.")) assignmentId: string,
  ) {
    const { id } = await findAssignment(app, principal, assignmentId);
    return cancelSecondMarks(app, principal, id);
  }

  @Mutation(() => MarkComparison, doc("Settles an answer whose two marks differ."))
  @Allow("MANAGE")
  chooseMark(
    @Ctx() { app, principal }: Context,
    @Arg("answer", () => SeenAnswerInput, doc("The answer.")) answer: SeenAnswerInput,
    @Arg("keep", () => MarkChoice, doc("Which mark stands.")) keep: "FIRST" | "SECOND",
  ) {
    return chooseMark(app, principal, answer, keep);
  }

  @Mutation(
    () => Person,
    doc("Says who wrote an answer with a concern, even under anonymous marking, and records that."),
  )
  @Allow("MANAGE")
  identifyWriter(
    @Ctx() { app, principal }: Context,
    @Arg("answerId", () => ID, doc("The answer.")) answerId: string,
  ) {
    return identifyWriter(app, principal, answerId);
  }
}
