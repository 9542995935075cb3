import type { GraphQLResolveInfo } from "graphql";
import {
  Arg,
  Ctx,
  Field,
  GraphQLISODateTime,
  ID,
  Info,
  InputType,
  Mutation,
  Query,
  Resolver,
} from "type-graphql";
import { setAbsences } from "../../grading/absences.js";
import { cancelPosting, requestPosting } from "../../grading/posting/post.js";
import { findAssignment } from "../../questions/lookup.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { studentToPreview } from "../../submissions/preview.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { contextOfStudent } from "../student-view.js";
import { Assignment } from "../types/assignment.js";
import { PostingResult } from "../types/posting.js";
import { StudentWork } from "../types/student-work.js";
import { Absence } from "../types/team-enums.js";

@InputType(doc("Whose grades, and when. With no group and no submissions, the whole class's."))
export class PostingInput {
  @Field(() => ID, doc("The assignment."))
  assignmentId!: string;

  @Field(() => ID, optional("Only this section or group."))
  groupId?: string | null;

  @Field(() => [ID], optional("Only the students of these, up to 500, with all of their attempts."))
  submissionIds?: string[] | null;

  @Field(() => GraphQLISODateTime, optional("A time to come. With none, it is done now."))
  at?: Date | null;
}

@InputType(doc("A zero or an excusal for students who have handed in nothing."))
export class AbsenceInput {
  @Field(() => ID, doc("The assignment."))
  assignmentId!: string;

  @Field(() => [ID], doc("The students, up to 200."))
  studentIds!: string[];

  @Field(() => Absence, optional("With none, whichever they have is taken back."))
  absence?: rows.Absence | null;
}

async function post({ app, principal }: Context, input: PostingInput, posts: boolean) {
  const assignment = await findAssignment(app, principal, input.assignmentId);
  return requestPosting(app, principal, assignment, Object.assign(input, { posts }));
}

@Resolver()
export class PostingOperations {
  @Mutation(() => PostingResult, {
    ...doc("Releases drafts. Under `holdUntilDue: GRADES` they still wait for the due date."),
    ...costing(50_000),
  })
  @Allow("MANAGE")
  postGrades(
    @Ctx() context: Context,
    @Arg("input", () => PostingInput, doc("Which, and when.")) input: PostingInput,
  ) {
    return post(context, input, true);
  }

  @Mutation(() => PostingResult, {
    ...doc("Takes grades from students and the gradebook, and keeps them as drafts."),
    ...costing(50_000),
  })
  @Allow("MANAGE")
  unpostGrades(
    @Ctx() context: Context,
    @Arg("input", () => PostingInput, doc("Which, and when.")) input: PostingInput,
  ) {
    return post(context, input, false);
  }

  @Mutation(() => ID, doc("Calls off a posting whose time has not come, and returns its id."))
  @Allow("MANAGE")
  async cancelPosting(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("The scheduled posting.")) id: string,
  ) {
    await cancelPosting(app, principal, id);
    return id;
  }

  @Mutation(() => [StudentWork], {
    ...doc(
      "Gives, changes or takes back zeros or excusals, all or none. Work that arrives later ends one.",
    ),
    ...costing(50_000),
  })
  @Allow("MANAGE")
  async setAbsence(
    @Ctx() { app, principal }: Context,
    @Arg("input", () => AbsenceInput, doc("Who, and which.")) input: AbsenceInput,
  ) {
    const { assignmentId, studentIds, absence = null } = input;
    const assignment = await findAssignment(app, principal, assignmentId);
    const ids = await setAbsences(app, principal, assignment, { studentIds, absence });
    return ids.map((personId) => ({ assignment, personId }));
  }

  @Query(() => Assignment, {
    ...doc(
      "An assignment as one student gets it, with their rights in every field below. `myWork` is theirs, less what they have not handed in.",
    ),
    ...costing(2_000),
  })
  @Allow("READ_WORK")
  async previewAsStudent(
    @Ctx() context: Context,
    @Info() { path }: GraphQLResolveInfo,
    @Arg("assignmentId", () => ID, doc("The assignment.")) assignmentId: string,
    @Arg("studentId", () => ID, optional("The student.")) studentId: string | null | undefined,
    @Arg("submissionId", () => ID, optional("Or one of their submissions."))
    submissionId: string | null | undefined,
    @Arg("posted", () => Boolean, defaulting(true, "As it will be once nothing is held back."))
    posted: boolean,
  ) {
    const { app, principal } = context;
    const assignment = await findAssignment(app, principal, assignmentId);
    const whose = await studentToPreview(app, principal, assignment, { studentId, submissionId });
    const theirs = await contextOfStudent(context, assignment, { studentId: whose, posted });
    context.below.set(path, theirs);
    return theirs.load.assignment(assignmentId);
  }
}
