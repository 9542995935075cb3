import { Field, Float, GraphQLISODateTime, ID, InputType, Int } from "type-graphql";
import type { EditKind as Kind } from "../../questions/versions.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { defaulting, doc, optional } from "../describe.js";
import {
  CountedAttempt,
  EarlierWork,
  EditKind,
  Hold,
  QuestionKind,
  ReleasePolicy,
} from "../types/enums.js";
import { CriterionInput, DeductionInput, KeyPointInput, ScaleInput } from "./item-inputs.js";

@InputType(doc("A question. With `id` or `reuse`, a field that is left out keeps its value."))
export class QuestionInput {
  @Field(() => ID, optional("A question of this assignment to keep."))
  id?: string | null;

  @Field(() => ID, optional("One of `reusableQuestions` to copy, with its examples and its model."))
  reuse?: string | null;

  @Field(() => EditKind, optional("For a question whose words change. `CORRECTION` by default."))
  editKind?: Kind | null;

  @Field(
    () => EarlierWork,
    optional("For a question that is added after attempts are in. They are excused by default."),
  )
  earlierWork?: rows.EarlierWork | null;

  @Field(() => QuestionKind, optional("What it asks for. Needed for a new question."))
  kind?: rows.QuestionKind | null;

  @Field(() => String, optional("The question. Needed for a new question."))
  text?: string | null;

  @Field(() => String, optional("A passage that students read first."))
  sourceText?: string | null;

  @Field(() => [String], optional("Answers that would earn the top score."))
  references?: string[] | null;

  @Field(
    () => String,
    optional("The marking scheme, for markers and the judge. Students never see it."),
  )
  guidance?: string | null;

  @Field(
    () => Boolean,
    optional("Whether the judge's feedback goes to students unread. False by default."),
  )
  sendsDrafts?: boolean | null;

  @Field(
    () => String,
    optional("The answers' language, as a BCP 47 tag. For a new question, `defaultLanguage`."),
  )
  language?: string | null;

  @Field(
    () => [String],
    optional("Up to 10 mistakes to look for, each as a statement. Students never see them."),
  )
  wrongIdeas?: string[] | null;

  @Field(
    () => Float,
    optional(
      "How far a number may be from the expected one, as a share of it: 0.02 is 2%. By default, not at all.",
    ),
  )
  tolerance?: number | null;

  @Field(() => [KeyPointInput], optional("What a full answer says."))
  keyPoints?: KeyPointInput[] | null;

  @Field(
    () => Boolean,
    optional(
      "Whether students see the key points, once they can submit no more. False by default.",
    ),
  )
  showsKeyPoints?: boolean | null;

  @Field(() => [DeductionInput], optional("Faults that cost marks."))
  deductions?: DeductionInput[] | null;

  @Field(() => [CriterionInput], optional("A rubric, whose sum is then the scale."))
  criteria?: CriterionInput[] | null;

  @Field(() => ScaleInput, optional("Needed for a new question with no criteria."))
  scale?: ScaleInput | null;

  @Field(() => Float, optional("What the top score adds to the grade. The top score by default."))
  points?: number | null;

  @Field(() => Int, optional("The fewest words that an answer may have."))
  minWords?: number | null;

  @Field(() => Int, optional("The most words that an answer may have."))
  maxWords?: number | null;
}

@InputType()
abstract class AssignmentSettingsInput {
  @Field(() => ReleasePolicy, optional("`WHEN_CONFIDENT` at first."))
  releasePolicy?: rows.ReleasePolicy | null;

  @Field(() => Float, optional("From 0 to 1, and 0.8 at first."))
  confidenceThreshold?: number | null;

  @Field(() => Hold, optional("`NOTHING` at first. Holding needs `dueAt`."))
  holdUntilDue?: rows.Hold | null;

  @Field(() => Int, optional("1 at first. Null allows any number."))
  maxAttempts?: number | null;

  @Field(() => CountedAttempt, optional("`LATEST` at first."))
  countedAttempt?: rows.CountedAttempt | null;

  @Field(() => GraphQLISODateTime, optional("The due date. One that the LMS gives replaces it."))
  dueAt?: Date | null;

  @Field(() => Boolean, optional("True at first."))
  acceptsLateWork?: boolean | null;

  @Field(() => Boolean, optional("False at first. Turning it off posts the drafts that it held."))
  postsManually?: boolean | null;

  @Field(() => Boolean, optional("False at first."))
  anonymousMarking?: boolean | null;

  @Field(() => [QuestionInput], optional("All of its questions, in order."))
  questions?: QuestionInput[] | null;
}

@InputType(
  doc("A new assignment. Give `questions`, or `kind`, `question` and `maxScore` for just one."),
)
export class CreateAssignmentInput extends AssignmentSettingsInput {
  @Field(() => String, doc("Its title."))
  title!: string;

  @Field(() => ID, optional("Its course, for a key that reaches a whole tenant."))
  courseId?: string | null;

  @Field(() => QuestionKind, optional("The one question's kind."))
  kind?: rows.QuestionKind | null;

  @Field(() => String, optional("The one question's text."))
  question?: string | null;

  @Field(() => Float, optional("The one question's top score. Its scale is 0 to this, by ones."))
  maxScore?: number | null;

  @Field(() => [String], optional("The one question's reference answers."))
  references?: string[] | null;
}

@InputType(doc("Changes to an assignment. A field that is left out keeps its value."))
export class UpdateAssignmentInput extends AssignmentSettingsInput {
  @Field(() => String, optional("Its title."))
  title?: string | null;

  @Field(
    () => Int,
    optional("Its `revision` as you saw it. If that has moved on, the code is `CONFLICT`."),
  )
  revision?: number | null;
}

@InputType(doc("One student's own terms."))
export class ExtensionInput {
  @Field(() => ID, doc("The assignment."))
  assignmentId!: string;

  @Field(() => ID, doc("The student."))
  studentId!: string;

  @Field(() => GraphQLISODateTime, optional("Their own due date. Null gives them the class's."))
  dueAt?: Date | null;

  @Field(() => Int, defaulting(0, "Attempts beyond the assignment's."))
  extraAttempts!: number;
}
