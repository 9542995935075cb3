import {
  Ctx,
  Field,
  FieldResolver,
  Float,
  GraphQLISODateTime,
  ID,
  InputType,
  Int,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import { otherGradeOf } from "../../grading/other-grade.js";
import { dueDateFor, isPast } from "../../questions/due-date.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { isDraft } from "../../submissions/unposted.js";
import { HiddenFromSecondMarkers } from "../blind.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { pair } from "../loaders.js";
import { connectionOf } from "../paging.js";
import { Allow } from "../rules.js";
import { writerOf } from "../students.js";
import { Answer } from "./answer.js";
import { Assignment } from "./assignment.js";
import { Delivery } from "./delivery.js";
import { DeliveryState, SubmissionState } from "./enums.js";
import { Appeal, Grade } from "./grade.js";
import { Person } from "./people.js";
import { HeldGrade } from "./posting.js";
import { Absence } from "./team-enums.js";

@ObjectType(doc("A grade that was given in the LMS itself."))
@Allow("VIEW")
export class OtherGrade {
  @Field(
    () => Float,
    optional(
      "On Comarker's scale. Null when it is no number, and for the student until it is kept.",
    ),
  )
  points!: number | null;

  @Field(() => Boolean, doc("Whether an instructor chose to keep it."))
  kept!: boolean;
}

@ObjectType(doc("One student's attempt at an assignment, with one answer for each question."))
@Resolver(() => Submission)
@Allow("VIEW")
export class Submission {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => Int, doc("Which attempt it is, from 1. It is 0 where `absence` is set."))
  attempt!: number;

  @Field(
    () => Boolean,
    doc("Whether later work has taken its place in the LMS or the upload that it came from."),
  )
  replaced!: boolean;

  @Field(
    () => Absence,
    optional("Set when it holds no answers, and stands for a zero or an excusal."),
  )
  absence!: rows.Absence | null;

  @FieldResolver(
    () => SubmissionState,
    doc("How far it has come. To its student, a draft is `WAITING`."),
  )
  async state(@Root() submission: rows.Submission, @Ctx() context: Context) {
    const isHidden =
      !context.principal.permissions.has("READ_WORK") && (await this.draft(submission, context));
    return isHidden ? "WAITING" : submission.state;
  }

  @FieldResolver(() => Boolean, doc("Whether it is held until an instructor posts it."))
  @Allow("READ_WORK")
  async draft(@Root() submission: rows.Submission, @Ctx() { load }: Context) {
    if (submission.state !== "HELD") return false;
    return isDraft(await load.assignment(submission.assignmentId), submission);
  }

  @FieldResolver(() => HeldGrade, optional("Set while it is held."))
  @Allow("READ_WORK")
  @HiddenFromSecondMarkers(null)
  heldGrade(@Root() { id, state }: rows.Submission, @Ctx() { load }: Context) {
    return state === "HELD" ? load.heldGrade(id) : null;
  }

  @Field(() => GraphQLISODateTime, doc("When it was received."))
  submittedAt!: Date;

  @FieldResolver(() => Person, doc("The student, or under anonymous marking a nameless stand-in."))
  student(@Root() submission: rows.Submission, @Ctx() context: Context) {
    return writerOf(submission, context);
  }

  @FieldResolver(() => Assignment, doc("The assignment."))
  assignment(@Root() { assignmentId }: rows.Submission, @Ctx() { load }: Context) {
    return load.assignment(assignmentId);
  }

  @FieldResolver(() => Boolean, doc("Whether it came after the student's own due date."))
  async late(
    @Root() { assignmentId, studentId, submittedAt, absence }: rows.Submission,
    @Ctx() { load }: Context,
  ) {
    if (absence) return false;
    const [assignment, extension] = await Promise.all([
      load.assignment(assignmentId),
      load.extension(pair(assignmentId, studentId)),
    ]);
    return isPast(dueDateFor(assignment, extension), submittedAt);
  }

  @FieldResolver(() => Boolean, doc("Whether its grade is the one for the gradebook."))
  counts(@Root() { countedGradeId }: rows.Submission) {
    return countedGradeId !== null;
  }

  @FieldResolver(
    () => Int,
    optional("Which of the student's attempts has the grade for the gradebook."),
  )
  async countingAttempt(
    @Root() { assignmentId, studentId }: rows.Submission,
    @Ctx() { load }: Context,
  ) {
    const attempts = await load.attempts(pair(assignmentId, studentId));
    return attempts.find(({ countedGradeId }) => countedGradeId !== null)?.attempt;
  }

  @FieldResolver(
    () => OtherGrade,
    optional("Set when the gradebook holds a teacher's own grade in place of this one."),
  )
  @HiddenFromSecondMarkers(null)
  async otherGrade(@Root() submission: rows.Submission, @Ctx() { load, principal }: Context) {
    const other = otherGradeOf(submission, await load.deliveries(submission.id));
    // The LMS may not have shown it to the student yet.
    const isKnown = other?.kept === true || principal.permissions.has("READ_WORK");
    return other && { ...other, points: isKnown ? other.points : null };
  }

  @FieldResolver(() => [Answer], doc("Its answers, in the order in which the questions stood."))
  answers(@Root() { id }: rows.Submission, @Ctx() { load }: Context) {
    return load.answers(id);
  }

  @FieldResolver(() => Grade, optional("The grade that stands. Null until it is released."))
  @HiddenFromSecondMarkers(null)
  grade(@Root() { gradeId }: rows.Submission, @Ctx() { load }: Context) {
    return gradeId && load.grade(gradeId);
  }

  @FieldResolver(() => [Grade], doc("Every grade that it has had, from the first."))
  @Allow("READ_WORK")
  @HiddenFromSecondMarkers([])
  grades(@Root() { id }: rows.Submission, @Ctx() { load }: Context) {
    return load.grades(id);
  }

  @FieldResolver(
    () => [Appeal],
    doc("The student's requests that a person look again, from the first."),
  )
  appeals(@Root() { id }: rows.Submission, @Ctx() { load }: Context) {
    return load.appeals(id);
  }

  @FieldResolver(
    () => [Delivery],
    doc("What has been sent to the gradebook for it, from the first."),
  )
  @Allow("READ_WORK")
  @HiddenFromSecondMarkers([])
  deliveries(@Root() { id }: rows.Submission, @Ctx() { load }: Context) {
    return load.deliveries(id);
  }
}

export const SubmissionConnection = connectionOf("Submission", () => Submission);

@InputType(doc("Conditions on submissions."))
export class SubmissionFilter {
  @Field(
    () => String,
    optional(
      "Part of the student's name or of an answer, or a whole external id. Under anonymous marking, an alias takes the place of both.",
    ),
  )
  search?: string | null;

  @Field(() => [SubmissionState], optional("In one of these states."))
  states?: rows.SubmissionState[] | null;

  @Field(() => [DeliveryState], optional("With a delivery in one of these states."))
  deliveryStates?: rows.DeliveryState[] | null;

  @Field(() => ID, optional("By this student."))
  studentId?: string | null;

  @Field(() => ID, optional("By a student of this section or group."))
  groupId?: string | null;

  @Field(() => Boolean, optional("Waiting to be posted, or not."))
  draft?: boolean | null;

  @Field(
    () => Boolean,
    optional("Whether zeros and excusals are listed too. By default they are not."),
  )
  includeAbsences?: boolean | null;

  @Field(() => Boolean, optional("With an open appeal, or without."))
  appealed?: boolean | null;

  @Field(() => Boolean, optional("With a flagged answer, or without."))
  flagged?: boolean | null;

  @Field(() => Boolean, optional("Late, or on time."))
  late?: boolean | null;
}
