import {
  Arg,
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  InputType,
  Int,
  Mutation,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import { resolveAppeal } from "../../grading/appeals.js";
import { releaseSuggestions } from "../../grading/bulk-release.js";
import { claimMarking } from "../../grading/claims.js";
import { deleteSavedComment, saveComment } from "../../grading/comments.js";
import { acknowledgeConcern } from "../../grading/concerns.js";
import { markAnswers, undoMarks } from "../../grading/marks.js";
import { restoreGrade, withdrawGrade } from "../../grading/withdrawal.js";
import { findAssignment, findQuestion } from "../../questions/lookup.js";
import { refreshSuggestions } from "../../scoring/refresh.js";
import { findSubmission } from "../../submissions/lookup.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Answer } from "../types/answer.js";
import { Appeal } from "../types/grade.js";
import { ClaimedMarking, SavedComment } from "../types/marking.js";
import { Submission } from "../types/submission.js";
import { MarkInput, SeenAnswerInput } from "./mark-inputs.js";

@InputType(doc("A grade as the preview of a release showed it."))
export class PreviewedGradeInput {
  @Field(() => ID, doc("The submission."))
  submissionId!: string;

  @Field(() => Float, doc("Its points in the preview."))
  points!: number;
}

@InputType(doc("Which waiting submissions to release on the model's suggestions."))
export class ReleaseInput {
  @Field(() => ID, doc("The assignment."))
  assignmentId!: string;

  @Field(
    () => [ID],
    optional("Only these. An answer of the random sample is released only if it is named here."),
  )
  submissionIds?: string[] | null;

  @Field(
    () => [PreviewedGradeInput],
    optional("Releases only these, and leaves out any whose points have moved since."),
  )
  previewed?: PreviewedGradeInput[] | null;

  @Field(
    () => Boolean,
    defaulting(
      false,
      "With `previewed`: if any would be left out, none is released and the code is `CONFLICT`.",
    ),
  )
  allOrNone!: boolean;

  @Field(() => Float, defaulting(0, "Only where every suggestion is at least this confident."))
  minConfidence!: number;

  @Field(
    () => Boolean,
    defaulting(
      false,
      "Whether flagged answers go too. Those with `CONCERN`, `ADDRESSES_MARKER`, `CONTRADICTS`, `WRONG_IDEA`, `WRONG_VALUE` or `KEEPS_MISTAKE` never do, nor do those that may sway the judge or that it could not read.",
    ),
  )
  includeFlagged!: boolean;

  @Field(() => Boolean, defaulting(false, "Says what would be released, and changes nothing."))
  dryRun!: boolean;
}

@ObjectType(doc("One submission of a bulk release."))
@Resolver(() => Release)
@Allow("MANAGE")
export class Release {
  @Field(() => Float, doc("The grade that it gets."))
  points!: number;

  @Field(() => Float, doc("The points that could be earned."))
  maxPoints!: number;

  @Field(
    () => Float,
    optional("The least among its suggestions. Null when it has only assistants' marks."),
  )
  confidence!: number | null;

  @FieldResolver(() => Submission, doc("The submission."))
  submission(@Root() { submissionId }: { submissionId: string }, @Ctx() { load }: Context) {
    return load.submission(submissionId);
  }
}

@ObjectType(doc("What a bulk release did, or would do."))
@Allow("MANAGE")
export class BulkRelease {
  @Field(() => [Release], doc("The submissions that it settles."))
  releases!: Release[];

  @Field(() => Int, doc("How many still wait after it."))
  leftWaiting!: number;
}

@Resolver()
export class GradingOperations {
  @Mutation(() => ClaimedMarking, {
    ...doc(
      "Holds the head of the marking queue for the caller, so that no other marker is given it. Call it again within 20 seconds to keep it.",
    ),
    ...costing(50_000),
  })
  @Allow("MARK")
  async claimMarking(
    @Ctx() { app, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
    @Arg(
      "open",
      () => [ID],
      defaulting([], "The answers on the caller's screen, which are held for 2 minutes."),
    )
    open: string[],
    @Arg("skipped", () => [ID], defaulting([], "Answers to leave out, and to leave to others."))
    skipped: string[],
  ) {
    return claimMarking(app, principal, await findQuestion(app, principal, questionId), {
      open,
      passed: skipped,
    });
  }

  @Mutation(
    () => [Answer],
    doc(
      "Marks answers, all or none. The mark wins over any prediction, and the model learns from it.",
    ),
  )
  @Allow("MARK")
  markAnswers(
    @Ctx() { app, principal }: Context,
    @Arg("input", () => MarkInput, doc("The mark.")) input: MarkInput,
  ) {
    return markAnswers(app, principal, input);
  }

  @Mutation(
    () => [Answer],
    doc(
      "Takes back each answer's latest mark. A grade that rested on it is replaced or withdrawn.",
    ),
  )
  @Allow("MARK")
  undoMarks(
    @Ctx() { app, principal }: Context,
    @Arg("answers", () => [SeenAnswerInput], doc("Answers to one question."))
    answers: SeenAnswerInput[],
  ) {
    return undoMarks(app, principal, answers);
  }

  @Mutation(
    () => BulkRelease,
    doc("Lets the suggestions stand for waiting submissions. The model does not learn from them."),
  )
  @Allow("MANAGE")
  async releaseGrades(
    @Ctx() { app, principal }: Context,
    @Arg("input", () => ReleaseInput, doc("Which.")) input: ReleaseInput,
  ) {
    const assignment = await findAssignment(app, principal, input.assignmentId);
    // A refit may be waiting its turn, and a person who releases unread must have the model's last word.
    for (const { id } of assignment.questions) await refreshSuggestions(app, { questionId: id });
    return releaseSuggestions(app, principal, assignment, input);
  }

  @Mutation(
    () => Submission,
    doc(
      "Takes a grade from the student and the gradebook, until it is restored or an answer is marked.",
    ),
  )
  @Allow("MANAGE")
  async withdrawGrade(
    @Ctx() { app, principal }: Context,
    @Arg("submissionId", () => ID, doc("The submission.")) submissionId: string,
  ) {
    return withdrawGrade(app, principal, await findSubmission(app, principal, submissionId));
  }

  @Mutation(() => Submission, doc("Releases a withdrawn grade again."))
  @Allow("MANAGE")
  async restoreGrade(
    @Ctx() { app, principal }: Context,
    @Arg("submissionId", () => ID, doc("The submission.")) submissionId: string,
  ) {
    return restoreGrade(app, principal, await findSubmission(app, principal, submissionId));
  }

  @Mutation(
    () => Answer,
    doc("Says that an instructor has read an answer with a concern, which ends its announcement."),
  )
  @Allow("MANAGE")
  acknowledgeConcern(
    @Ctx() { app, principal }: Context,
    @Arg("answerId", () => ID, doc("The answer.")) answerId: string,
  ) {
    return acknowledgeConcern(app, principal, answerId);
  }

  @Mutation(() => Appeal, doc("Closes an appeal. To change the grade, mark the answer too."))
  @Allow("MARK")
  resolveAppeal(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("The appeal.")) id: string,
    @Arg("reply", () => String, optional("Words for the student."))
    reply: string | null | undefined,
  ) {
    return resolveAppeal(app, principal, id, reply ?? null);
  }

  @Mutation(() => SavedComment, doc("Keeps a comment for reuse."))
  @Allow("MARK")
  async saveComment(
    @Ctx() { app, principal }: Context,
    @Arg("questionId", () => ID, doc("The question.")) questionId: string,
    @Arg("text", () => String, doc("The comment.")) text: string,
  ) {
    return saveComment(app, await findQuestion(app, principal, questionId), text);
  }

  @Mutation(
    () => ID,
    doc("Deletes a saved comment, and returns its id. Marks that used it keep it."),
  )
  @Allow("MARK")
  async deleteSavedComment(
    @Ctx() { app, principal }: Context,
    @Arg("id", () => ID, doc("The comment.")) id: string,
  ) {
    await deleteSavedComment(app, principal, id);
    return id;
  }
}
