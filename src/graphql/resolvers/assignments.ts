import {
  Arg,
  Args,
  Ctx,
  Field,
  FieldResolver,
  ID,
  Int,
  Mutation,
  ObjectType,
  Query,
  Resolver,
  Root,
} from "type-graphql";
import { editable } from "../../access/editing.js";
import { assignmentsInReach, coursesInReach, found, questionsToReuse } from "../../access/reach.js";
import { previewRegrade } from "../../grading/regrade-preview.js";
import { createAssignment } from "../../questions/create.js";
import { deleteAssignment, previewDeletion } from "../../questions/delete.js";
import { grantExtension } from "../../questions/extensions.js";
import { findAssignment, findQuestion } from "../../questions/lookup.js";
import { checkRevision, updateAssignment } from "../../questions/update.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { containing } from "../../runtime/db/search.js";
import { AppError } from "../../runtime/errors.js";
import type { Context } from "../context.js";
import { costing, doc, optional } from "../describe.js";
import { connectionOf, page, PageArgs } from "../paging.js";
import { Allow } from "../rules.js";
import { Assignment, AssignmentConnection } from "../types/assignment.js";
import { Deletion } from "../types/deletion.js";
import { EditPreview } from "../types/edit-preview.js";
import { QuestionKind } from "../types/enums.js";
import { Course, CourseConnection } from "../types/people.js";
import { Question } from "../types/question.js";
import { StudentWork } from "../types/student-work.js";
import { Viewer } from "../types/viewer.js";
import {
  CreateAssignmentInput,
  ExtensionInput,
  UpdateAssignmentInput,
} from "./assignment-inputs.js";

// It may sit in another course, so it leads nowhere: not to that course, nor to its students.
@ObjectType(doc("An earlier question that `QuestionInput.reuse` can copy."))
@Resolver(() => ReusableQuestion)
@Allow("AUTHOR")
export class ReusableQuestion {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @FieldResolver(() => QuestionKind, doc("What it asks for."))
  async kind(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).kind;
  }

  @FieldResolver(() => String, doc("The question."))
  async text(@Root() { versionId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.version(versionId)).text;
  }

  @FieldResolver(() => String, doc("The title of its assignment."))
  async assignmentTitle(@Root() { assignmentId }: rows.Question, @Ctx() { load }: Context) {
    return (await load.assignment(assignmentId)).title;
  }

  @FieldResolver(() => String, optional("The title of its course."))
  async courseTitle(@Root() { assignmentId }: rows.Question, @Ctx() { load }: Context) {
    const { courseId } = await load.assignment(assignmentId);
    return courseId && (await load.course(courseId)).title;
  }

  @FieldResolver(() => Int, doc("How many marked examples its model had."))
  async markCount(@Root() { servingModelId }: rows.Question, @Ctx() { load }: Context) {
    return servingModelId ? (await load.model(servingModelId)).markCount : 0;
  }
}

const ReusableQuestionConnection = connectionOf("ReusableQuestion", () => ReusableQuestion);

@Resolver()
export class AssignmentOperations {
  @Query(() => Viewer, doc("Who is asking, and from where."))
  @Allow("VIEW")
  viewer(@Ctx() { principal }: Context) {
    return principal;
  }

  @Query(() => Course, optional("One course."))
  @Allow("VIEW")
  course(@Ctx() { app, principal }: Context, @Arg("id", () => ID, doc("Its id.")) id: string) {
    return found(
      "course",
      app.db.course.findFirst({ where: { AND: [{ id }, coursesInReach(principal)] } }),
    );
  }

  @Query(() => CourseConnection, doc("The courses in reach."))
  @Allow("VIEW")
  courses(@Ctx() { app, principal }: Context, @Args(() => PageArgs) paging: PageArgs) {
    return page(app.db.course, coursesInReach(principal), paging);
  }

  @Query(() => Assignment, optional("One assignment."))
  @Allow("VIEW")
  assignment(@Ctx() { app, principal }: Context, @Arg("id", () => ID, doc("Its id.")) id: string) {
    return findAssignment(app, principal, id);
  }

  @Query(() => AssignmentConnection, doc("The assignments in reach."))
  @Allow("VIEW")
  assignments(
    @Ctx() { app, principal }: Context,
    @Args(() => PageArgs) paging: PageArgs,
    @Arg("search", () => String, optional("Part of the title.")) search: string | null | undefined,
  ) {
    const where = { ...assignmentsInReach(principal), title: containing(search ?? "") };
    return page(app.db.assignment, where, paging);
  }

  @Query(() => Question, optional("One question."))
  @Allow("VIEW")
  question(@Ctx() { app, principal }: Context, @Arg("id", () => ID, doc("Its id.")) id: string) {
    return findQuestion(app, principal, id);
  }

  @Query(
    () => ReusableQuestionConnection,
    doc("The questions in reach, and the caller's own from other courses."),
  )
  @Allow("AUTHOR")
  reusableQuestions(
    @Ctx() { app, principal }: Context,
    @Args(() => PageArgs) paging: PageArgs,
    @Arg("search", () => String, optional("Part of the question."))
    search: string | null | undefined,
  ) {
    const where = { ...questionsToReuse(principal), current: { text: containing(search ?? "") } };
    return page(app.db.question, where, paging);
  }

  @Query(() => EditPreview, {
    ...doc("What `updateAssignment` would do to the grades that are out. It changes nothing."),
    ...costing(50_000),
  })
  @Allow("MANAGE")
  async previewEdit(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("The assignment.")) id: string,
    @Arg("input", () => UpdateAssignmentInput, doc("The changes.")) input: UpdateAssignmentInput,
  ) {
    const assignment = await findAssignment(app, principal, id);
    checkRevision(assignment, input.revision);
    return previewRegrade(app, principal, assignment, input.questions);
  }

  @Query(() => Deletion, {
    ...doc(
      "What `deleteAssignment` would take with it, or why it would refuse. It changes nothing.",
    ),
    ...costing(2_000),
  })
  @Allow("AUTHOR")
  async previewDeletion(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("The assignment.")) id: string,
  ) {
    const assignment = await editable(app, principal, findAssignment(app, principal, id));
    return previewDeletion(app, app.db, principal, assignment);
  }

  @Mutation(() => Assignment, doc("Makes an assignment. One made with a key needs no LMS."))
  @Allow("AUTHOR")
  createAssignment(
    @Ctx() { app, principal }: Context,
    @Arg("input", () => CreateAssignmentInput, doc("The assignment.")) input: CreateAssignmentInput,
  ) {
    return createAssignment(
      app,
      principal,
      Object.assign(input, { questions: questionsIn(input) }),
    );
  }

  @Mutation(
    () => Assignment,
    doc(
      "Edits an assignment. Marks keep their share of a new top score, new points or weights regrade the class, and waiting answers are scored again. `previewEdit` says whose grade would move.",
    ),
  )
  @Allow("AUTHOR")
  async updateAssignment(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("Its id.")) id: string,
    @Arg("input", () => UpdateAssignmentInput, doc("The changes.")) input: UpdateAssignmentInput,
  ) {
    const assignment = await editable(app, principal, findAssignment(app, principal, id));
    return updateAssignment(app, principal, assignment, input);
  }

  @Mutation(
    () => ID,
    doc(
      "Deletes an assignment, and returns its id. It must be outside any course, or have only test students' work and drafts. One with submissions must be your own.",
    ),
  )
  @Allow("AUTHOR")
  async deleteAssignment(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("Its id.")) id: string,
    @Arg("withSubmissions", () => Int, optional("How many it has, to confirm that they go too."))
    withSubmissions: number | null | undefined,
  ) {
    const assignment = await editable(app, principal, findAssignment(app, principal, id));
    await deleteAssignment(app, principal, assignment, withSubmissions);
    return id;
  }

  @Mutation(
    () => StudentWork,
    doc("Gives one student a later due date or more attempts, in place of any earlier grant."),
  )
  @Allow("MANAGE")
  async grantExtension(
    @Ctx() { app, principal }: Context,
    @Arg("input", () => ExtensionInput, doc("The terms.")) input: ExtensionInput,
  ) {
    const assignment = await findAssignment(app, principal, input.assignmentId);
    const student = await grantExtension(app, principal, assignment, input);
    return { assignment, personId: student.id };
  }
}

function questionsIn({ questions, kind, question, maxScore, references }: CreateAssignmentInput) {
  if (questions && [kind, question, maxScore, references].every((field) => field == null))
    return questions;
  if (!questions && kind && question != null && maxScore != null) {
    return [
      {
        kind,
        text: question,
        references: references ?? [],
        scale: { min: 0, max: maxScore, step: 1 },
      },
    ];
  }
  throw new AppError(
    "INVALID_INPUT",
    "Give either `questions`, or `kind`, `question` and `maxScore`.",
  );
}
