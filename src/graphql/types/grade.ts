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
import { labelled } from "../../grading/feedback-drafts.js";
import { type GradePart as Part, partsOf, unansweredOf } from "../../grading/grade-parts.js";
import { suggestedScore } from "../../grading/suggestions.js";
import { byCriterion, byPoint, convert } from "../../questions/conversion.js";
import { isHolding } from "../../questions/due-date.js";
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Giver } from "./enums.js";
import { Explanation, storedExplanation } from "./explanation.js";
import { Feedback, withQuotes } from "./feedback.js";
import { Mark } from "./marking.js";
import { Actor } from "./people.js";
import { Prediction } from "./prediction.js";
import { CriterionMark } from "./rubric.js";

@ObjectType(doc("A released grade. It never changes: a new mark, scale or weight makes another."))
@Resolver(() => Grade)
@Allow("VIEW")
export class Grade {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => Float, doc("The points earned."))
  points!: number;

  @Field(() => Float, doc("The points that could be earned, when it was released."))
  maxPoints!: number;

  @Field(() => GraphQLISODateTime, doc("When it was released."))
  releasedAt!: Date;

  @Field(() => GraphQLISODateTime, optional("When it was taken back."))
  withdrawnAt!: Date | null;

  @FieldResolver(() => [GradePart], doc("Each answer's share."))
  parts(@Root() grade: rows.Grade) {
    return partsOf(grade);
  }

  @FieldResolver(
    () => [UnansweredPart],
    doc("The share of each question that was added after the attempt."),
  )
  unanswered(@Root() grade: rows.Grade) {
    return unansweredOf(grade);
  }

  @FieldResolver(
    () => Actor,
    optional("Whose action released it. Null when the release policy did."),
  )
  @Allow("READ_WORK")
  releasedBy(@Root() { releasedBy }: rows.Grade, @Ctx() { load }: Context) {
    return releasedBy && load.actor(releasedBy);
  }
}

@ObjectType(
  doc("The share of a question that an attempt has no answer to, because it was added later."),
)
@Allow("VIEW")
export class UnansweredPart {
  @Field(() => ID, doc("The question."))
  questionId!: string;

  @Field(() => Boolean, doc("Whether the student is excused. If not, they are invited to answer."))
  excused!: boolean;

  @Field(() => Float, doc("What it adds to the grade."))
  points!: number;

  @Field(() => Float, doc("What the top score would have added."))
  maxPoints!: number;
}

async function maySeeReasons({ questionId }: Part, { app, load, principal }: Context) {
  if (principal.permissions.has("READ_WORK")) return true;
  const { assignmentId } = await load.question(questionId);
  return !isHolding(await load.assignment(assignmentId), "REASONS", app.now());
}

/** A writer who may be at risk should hear only from a person. */
async function maySeeModelsReasons(part: Part, context: Context) {
  if (context.principal.permissions.has("READ_WORK")) return true;
  return (await maySeeReasons(part, context)) && !(await context.load.concern(part.answerId));
}

/** The model may have reached the marker's score by other verdicts, which a student must not be told. */
async function hasOwnVerdicts({ markId }: Part, { load, principal }: Context) {
  if (!markId || !principal.session || principal.permissions.has("READ_WORK")) return false;
  const mark = await load.mark(markId);
  return byPoint(convert(mark, mark.version), mark.version).length > 0;
}

@ObjectType(doc("One answer's share of a grade."))
@Resolver(() => GradePart)
@Allow("VIEW")
export class GradePart {
  @Field(() => ID, doc("The answer."))
  answerId!: string;

  @Field(() => ID, doc("The question."))
  questionId!: string;

  @Field(() => Float, doc("The score on the question's scale."))
  score!: number;

  @Field(() => Float, doc("The top of that scale."))
  maxScore!: number;

  @Field(() => Float, doc("What it adds to the grade."))
  points!: number;

  @Field(() => Float, doc("What the top score would have added."))
  maxPoints!: number;

  @FieldResolver(() => Int, doc("The version of the question that these numbers are on."))
  async questionVersion(@Root() { versionId }: Part, @Ctx() { load }: Context) {
    return (await load.version(versionId)).number;
  }

  @FieldResolver(() => Giver, doc("Whether a model or a person gave the score."))
  givenBy(@Root() { markId }: Part) {
    return markId ? "PERSON" : "MODEL";
  }

  @FieldResolver(() => Boolean, doc("Whether that person is an assistant."))
  async byAssistant(@Root() { markId }: Part, @Ctx() { load }: Context) {
    return markId !== null && (await load.mark(markId)).byAssistant;
  }

  @FieldResolver(
    () => String,
    optional("The marker's comment. Null for a student while reasons are held."),
  )
  async comment(@Root() part: Part, @Ctx() context: Context) {
    if (!part.markId || !(await maySeeReasons(part, context))) return null;
    return (await context.load.mark(part.markId)).comment;
  }

  @FieldResolver(
    () => [CriterionMark],
    doc("The score for each criterion. Empty for a student while reasons are held."),
  )
  async criteria(@Root() part: Part, @Ctx() context: Context) {
    if (!(await (part.markId ? maySeeReasons : maySeeModelsReasons)(part, context))) return [];
    const { load } = context;
    const given = part.markId
      ? await load.mark(part.markId)
      : part.predictionId && suggestedScore(await load.prediction(part.predictionId));
    const version = await load.version(part.versionId);
    return given ? byCriterion(convert(given, version), version) : [];
  }

  @FieldResolver(
    () => Feedback,
    optional(
      "The reasons as the student reads them, whoever asks. Null for a student while reasons are held.",
    ),
  )
  async feedback(@Root() part: Part, @Ctx() context: Context) {
    return (await maySeeReasons(part, context))
      ? withQuotes(await context.load.feedback(part))
      : null;
  }

  @FieldResolver(
    () => Explanation,
    optional(
      "The model's reasons. Null when a person gave another score than the model's. For a student, null under a mark that has verdicts on points, and while reasons are held or kept back.",
    ),
  )
  async explanation(@Root() part: Part, @Ctx() context: Context) {
    if (!part.predictionId || !(await maySeeModelsReasons(part, context))) return null;
    if (await hasOwnVerdicts(part, context)) return null;
    return storedExplanation(
      context,
      part.predictionId,
      await context.load.version(part.versionId),
    );
  }

  @FieldResolver(
    () => String,
    optional(
      "The judge's feedback, labelled as such, if a model gave the score and the question sends drafts. Null for a student while reasons are held.",
    ),
  )
  async modelFeedback(@Root() part: Part, @Ctx() context: Context) {
    if (part.markId || !(await context.load.question(part.questionId)).sendsDrafts) return null;
    if (await context.load.concern(part.answerId)) return null;
    return labelled((await this.explanation(part, context))?.feedbackDraft);
  }

  @FieldResolver(() => Mark, optional("The mark that gave the score."))
  @Allow("READ_WORK")
  mark(@Root() { markId }: Part, @Ctx() { load }: Context) {
    return markId && load.mark(markId);
  }

  @FieldResolver(
    () => Prediction,
    optional("The prediction that gave the score, or that the mark agreed with."),
  )
  @Allow("READ_WORK")
  prediction(@Root() { predictionId }: Part, @Ctx() { load }: Context) {
    return predictionId && load.prediction(predictionId);
  }
}

@ObjectType(doc("A student's request that a person look again."))
@Resolver(() => Appeal)
@Allow("VIEW")
export class Appeal {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => ID, doc("The submission."))
  submissionId!: string;

  @Field(() => String, optional("The student's words."))
  reason!: string | null;

  @Field(() => GraphQLISODateTime, doc("When it was made."))
  createdAt!: Date;

  @FieldResolver(
    () => String,
    optional("The marker's words. Null for the student while it is open again."),
  )
  reply(@Root() { reply, resolvedAt }: rows.Appeal, @Ctx() { principal }: Context) {
    return resolvedAt || principal.permissions.has("READ_WORK") ? reply : null;
  }

  @Field(() => GraphQLISODateTime, optional("Null while it is open."))
  resolvedAt!: Date | null;
}
