import {
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  Int,
  InputType,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import type { Flag as FlagName } from "../../../models/prediction.js";
import type { AnswerSort } from "../../grading/settled-answers.js";
import type { Context } from "../context.js";
import { defaulting, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Answer } from "./answer.js";
import { AnswerSortKey, Flag } from "./enums.js";
import { TextRange } from "./explanation.js";
import { Actor } from "./people.js";

@InputType(doc("Conditions on answers that have a score."))
export class AnswerFilter {
  @Field(
    () => ID,
    optional("A rubric item. Without `itemScore`, those that have no verdict on it."),
  )
  itemId?: string | null;

  @Field(() => Float, optional("That criterion's score, or 1 or 0 for a key point or deduction."))
  itemScore?: number | null;

  @Field(() => Float, optional("With at least this score."))
  minScore?: number | null;

  @Field(() => Float, optional("With at most this score."))
  maxScore?: number | null;

  @Field(() => ID, optional("Marked by this person or key."))
  markerId?: string | null;

  @Field(() => Boolean, optional("Scored by the model, or by a person."))
  byModel?: boolean | null;

  @Field(() => ID, optional("By a student of this section or group."))
  groupId?: string | null;

  @Field(() => Flag, optional("With this flag."))
  flag?: FlagName | null;

  @Field(() => Boolean, optional("With any flag, or with none."))
  flagged?: boolean | null;
}

@InputType(doc("The order of answers. Equals stay as they came in."))
export class AnswerSortInput {
  @Field(() => AnswerSortKey, doc("What to sort by."))
  by!: AnswerSort["by"];

  @Field(() => ID, optional("The item, for `ITEM`."))
  itemId?: string | null;

  @Field(() => Boolean, defaulting(false, "Whether the greatest comes first."))
  descending!: boolean;
}

@ObjectType(
  doc("The answers to one question that have a score, less random checks that have no mark."),
)
@Allow("READ_WORK")
export class SettledAnswers {
  @Field(() => [ID], doc("All that match, in order."))
  ids!: string[];

  @Field(() => [Answer], doc("Those that `first` and `skip` choose."))
  nodes!: unknown;

  @Field(() => [Actor], doc("Everyone who gave a mark that stands, whatever the filter."))
  markers!: unknown;
}

@ObjectType(doc("The model's view of a point, in an answer whose score has no verdict on it."))
@Resolver(() => PointProposal)
@Allow("MARK")
export class PointProposal {
  @FieldResolver(() => Answer, doc("The answer."))
  answer(@Root() { answerId }: { answerId: string }, @Ctx() { load }: Context) {
    return load.answer(answerId);
  }

  @Field(
    () => Boolean,
    optional("Whether it seems to have the point. Null when the model has no view."),
  )
  met!: boolean | null;

  @Field(() => TextRange, optional("The passage that shows it."))
  evidence!: TextRange | null;

  @Field(() => Float, optional("The score if it has the point. Null unless it has a mark by item."))
  scoreWith!: number | null;

  @Field(() => Float, optional("The score if it has not."))
  scoreWithout!: number | null;
}

@ObjectType(doc("Waiting answers that one marker holds, those with the same verdicts together."))
@Allow("MARK")
export class AlikeAnswers {
  @Field(
    () => [Answer],
    doc("Up to 12: the largest group, and the next ones if it has fewer than 6."),
  )
  answers!: unknown;

  @Field(() => Int, doc("How many could be confirmed together, with these. It stops at 1,000."))
  left!: number;
}
