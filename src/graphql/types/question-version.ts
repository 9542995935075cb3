import { Field, Float, GraphQLISODateTime, Int, ObjectType } from "type-graphql";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Criterion, Deduction, KeyPoint, Scale } from "./rubric.js";

@ObjectType(doc("A question as it stood before an edit."))
@Allow("READ_KEY")
export class QuestionVersion {
  @Field(() => Int, doc("The number that answers and models give as `questionVersion`."))
  version!: number;

  @Field(() => GraphQLISODateTime, doc("When the edit replaced it."))
  replacedAt!: Date;

  @Field(() => String, doc("The question."))
  text!: string;

  @Field(() => String, optional("The passage that students read first."))
  sourceText!: string | null;

  @Field(() => [String], doc("Answers that would earn the top score."))
  references!: string[];

  @Field(() => String, optional("The marking scheme."))
  guidance!: string | null;

  @Field(() => String, doc("The language of its answers."))
  language!: string;

  @Field(() => [String], doc("The mistakes that were looked for."))
  wrongIdeas!: string[];

  @Field(
    () => Float,
    optional("How far a number could be from the expected one, as a share of it."),
  )
  tolerance!: number | null;

  @Field(() => [KeyPoint], doc("What a full answer said."))
  keyPoints!: KeyPoint[];

  @Field(() => [Deduction], doc("The faults that cost marks."))
  deductions!: Deduction[];

  @Field(() => [Criterion], doc("Its rubric, if it had one."))
  criteria!: Criterion[];

  @Field(() => Scale, doc("Its scores."))
  scale!: Scale;

  @Field(() => Float, doc("What the top score added to the grade."))
  points!: number;
}
