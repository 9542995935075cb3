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
import { mayEdit } from "../../access/editing.js";
import { overviewOf, waitingConcernsIn } from "../../grading/overview.js";
import { gradebookProblem } from "../../passback/ags/gradebook-link.js";
import { isHolding } from "../../questions/due-date.js";
import { totalPoints } from "../../questions/versions.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { studentsMatching, submissionsMatching } from "../../submissions/filters.js";
import type { Context } from "../context.js";
import { costing, doc, optional } from "../describe.js";
import { connectionOf, mapPage, page, PageArgs } from "../paging.js";
import { Allow } from "../rules.js";
import { Answer } from "./answer.js";
import { AuditEventConnection } from "./audit-event.js";
import { Problem } from "./delivery.js";
import { CountedAttempt, Hold, ReleasePolicy } from "./enums.js";
import { Overview } from "./overview.js";
import { Course } from "./people.js";
import { Question } from "./question.js";
import { StudentWork, StudentWorkConnection } from "./student-work.js";
import { SubmissionConnection, SubmissionFilter } from "./submission.js";

@ObjectType(doc("An ordered list of questions, with attempts, dates and a release policy."))
@Resolver(() => Assignment)
@Allow("VIEW")
export class Assignment {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => String, doc("Its title."))
  title!: string;

  @Field(() => Int, doc("Pass it when editing, so that a newer edit is not undone."))
  revision!: number;

  @Field(() => ReleasePolicy, doc("Which predictions become grades by themselves."))
  releasePolicy!: rows.ReleasePolicy;

  @Field(() => Float, doc("The confidence below which a prediction needs review."))
  confidenceThreshold!: number;

  @Field(() => Hold, doc("What students do not see until the due date."))
  holdUntilDue!: rows.Hold;

  @Field(() => Int, optional("Null allows any number."))
  maxAttempts!: number | null;

  @Field(() => CountedAttempt, doc("Which attempt the gradebook shows."))
  countedAttempt!: rows.CountedAttempt;

  @Field(
    () => GraphQLISODateTime,
    optional("The class's due date. One student's is in `StudentWork`."),
  )
  dueAt!: Date | null;

  @Field(() => Boolean, doc("Whether work is taken, and shown as late, after the due date."))
  acceptsLateWork!: boolean;

  @Field(() => Boolean, doc("Whether grades stay drafts until `postGrades`."))
  postsManually!: boolean;

  @Field(() => Boolean, doc("Whether staff are kept from knowing whose work is whose."))
  anonymousMarking!: boolean;

  @Field(() => GraphQLISODateTime, doc("When it was made."))
  createdAt!: Date;

  @FieldResolver(() => [Question], doc("Its questions, in order."))
  questions(@Root() { id }: rows.Assignment, @Ctx() { load }: Context) {
    return load.questions(id);
  }

  @FieldResolver(() => Float, doc("The sum of its questions' points."))
  async maxPoints(@Root() { id }: rows.Assignment, @Ctx() { load }: Context) {
    return totalPoints(await load.questions(id));
  }

  @FieldResolver(
    () => Boolean,
    doc("Whether students must still wait for the reasons behind their grades."),
  )
  reasonsHeld(@Root() assignment: rows.Assignment, @Ctx() { app }: Context) {
    return isHolding(assignment, "REASONS", app.now());
  }

  @FieldResolver(() => Course, optional("Null for an assignment that belongs to no LMS."))
  course(@Root() { courseId }: rows.Assignment, @Ctx() { load }: Context) {
    return courseId && load.course(courseId);
  }

  @FieldResolver(() => Boolean, doc("Whether it has been opened from a link in an LMS."))
  @Allow("READ_KEY")
  async linked(@Root() { id }: rows.Assignment, @Ctx() { load }: Context) {
    return (await load.placement(id)) !== null;
  }

  @FieldResolver(
    () => Boolean,
    doc("Whether the LMS sets `dueAt`. An edit that gives another is then refused."),
  )
  async dueDateSetInLms(@Root() { id }: rows.Assignment, @Ctx() { load }: Context) {
    return (await load.placement(id))?.setsDueDate ?? false;
  }

  @FieldResolver(
    () => Boolean,
    doc(
      "Whether the caller may change it, its examples and its models. An administrator may change only their own, until students hand work in.",
    ),
  )
  editable(@Root() { id }: rows.Assignment, @Ctx() { app, principal }: Context) {
    return mayEdit(app, principal, id);
  }

  @FieldResolver(
    () => Problem,
    optional("What keeps all of its grades from reaching the gradebook."),
  )
  @Allow("READ_KEY")
  async gradebookProblem(@Root() { id }: rows.Assignment, @Ctx() { load }: Context) {
    const placement = await load.placement(id);
    return placement && gradebookProblem(placement);
  }

  @FieldResolver(
    () => StudentWork,
    optional("The caller's own attempts and terms. Null for a key."),
  )
  @Allow("SUBMIT")
  myWork(@Root() assignment: rows.Assignment, @Ctx() { principal }: Context) {
    return principal.session && { assignment, personId: principal.id };
  }

  @FieldResolver(() => SubmissionConnection, doc("Its submissions."))
  @Allow("READ_WORK")
  async submissions(
    @Root() assignment: rows.Assignment,
    @Ctx() { app, principal }: Context,
    @Args(() => PageArgs) paging: PageArgs,
    @Arg("filter", () => SubmissionFilter, optional("Conditions that must all hold."))
    filter: SubmissionFilter | null | undefined,
  ) {
    return page(
      app.db.submission,
      await submissionsMatching(app, principal, assignment, filter ?? {}),
      paging,
    );
  }

  @FieldResolver(
    () => StudentWorkConnection,
    doc(
      "The course's students, and anyone else who has submitted. Under anonymous marking it is closed to assistants.",
    ),
  )
  @Allow("READ_WORK")
  async students(
    @Root() assignment: rows.Assignment,
    @Ctx() { app, principal }: Context,
    @Args(() => PageArgs) paging: PageArgs,
    @Arg("submitted", () => Boolean, optional("Only those who have submitted, or have not."))
    submitted: boolean | null | undefined,
    @Arg("search", () => String, optional("Part of a name, or a whole external id."))
    search: string | null | undefined,
    @Arg("groupId", () => ID, optional("Only those of this section or group."))
    groupId: string | null | undefined,
  ) {
    const people = await page(
      app.db.person,
      studentsMatching(principal, assignment, { submitted, search, groupId }),
      paging,
    );
    return mapPage(people, ({ id }) => ({ assignment, personId: id }));
  }

  @FieldResolver(() => Overview, { ...doc("Counts across the class."), ...costing(2_000) })
  @Allow("READ_WORK")
  overview(@Root() assignment: rows.Assignment, @Ctx() { app, principal }: Context) {
    return overviewOf(app, principal, assignment);
  }

  @FieldResolver(() => [Answer], {
    ...doc(
      "The answers, of any attempt, with a concern that no instructor has acknowledged. The oldest 200.",
    ),
    ...costing(2_000),
  })
  @Allow("READ_WORK")
  waitingConcerns(@Root() { id }: rows.Assignment, @Ctx() { app, principal }: Context) {
    return waitingConcernsIn(app, principal, id);
  }

  @FieldResolver(() => AuditEventConnection, doc("Who marked, released and changed what."))
  @Allow("MANAGE", "AUDIT")
  auditTrail(
    @Root() { id }: rows.Assignment,
    @Ctx() { app }: Context,
    @Args(() => PageArgs) paging: PageArgs,
    @Arg("subjectId", () => ID, optional("Only events about this thing."))
    subjectId: string | null | undefined,
  ) {
    return page(app.db.auditEvent, { assignmentId: id, subjectId: subjectId ?? undefined }, paging);
  }
}

export const AssignmentConnection = connectionOf("Assignment", () => Assignment);
