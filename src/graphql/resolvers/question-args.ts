import { ArgsType, Field, Float, ID, InputType } from "type-graphql";
import { doc, optional } from "../describe.js";

@ArgsType()
export class QuestionArgs {
  @Field(() => ID, doc("The assignment."))
  assignmentId!: string;

  @Field(() => ID, optional("The question. Needed when the assignment has several."))
  questionId?: string | null;
}

@InputType(doc("The score for one criterion."))
export class CriterionMarkInput {
  @Field(() => String, doc("The criterion."))
  name!: string;

  @Field(() => Float, doc("The score."))
  score!: number;
}
