import {
  Ctx,
  Field,
  FieldResolver,
  Float,
  ID,
  Int,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import type { Comparison, Side } from "../../grading/second-marks/compare.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Answer } from "./answer.js";
import { Actor } from "./people.js";
import { ComparisonState } from "./team-enums.js";

@ObjectType(doc("One of an answer's two marks."))
@Resolver(() => ComparedMark)
@Allow("MANAGE")
export class ComparedMark {
  @Field(() => Float, doc("On the question's present scale."))
  score!: number;

  @Field(() => String, optional("The marker's words."))
  comment!: string | null;

  @FieldResolver(() => Actor, optional("Who gave it. Null for a person who was erased."))
  markedBy(@Root() { markedBy }: Side, @Ctx() { load }: Context) {
    return load.actor(markedBy);
  }
}

@ObjectType(doc("An item of the rubric that two markers judged differently."))
@Allow("MANAGE")
export class DisputedItem {
  @Field(() => ID, doc("The item."))
  id!: string;

  @Field(() => String, doc("The point's words, or the criterion's name."))
  name!: string;

  @Field(() => Boolean, doc("Whether it is met or not, as 1 or 0, and has no scale."))
  isPoint!: boolean;

  @Field(() => Float, doc("The first marker's verdict."))
  first!: number;

  @Field(() => Float, doc("The second marker's."))
  second!: number;
}

@ObjectType(doc("An answer that was marked twice."))
@Resolver(() => MarkComparison)
@Allow("MANAGE")
export class MarkComparison {
  @FieldResolver(() => Answer, doc("The answer."))
  answer(@Root() { answerId }: Comparison, @Ctx() { load }: Context) {
    return load.answer(answerId);
  }

  @Field(() => ComparedMark, doc("The mark that stood when the second was given."))
  first!: Side;

  @Field(() => ComparedMark, doc("The blind one, which changes no grade."))
  second!: Side;

  @Field(() => Float, doc("The top of the question's scale."))
  maxScore!: number;

  @Field(() => [DisputedItem], doc("Where they differ, item by item."))
  items!: DisputedItem[];

  @Field(() => ComparisonState, doc("How they stand."))
  state!: Comparison["state"];
}

@ObjectType(doc("The answers of an assignment that were drawn to be marked twice."))
@Allow("MANAGE")
export class SecondMarking {
  @Field(() => Int, doc("How many have no second mark yet."))
  waiting!: number;

  @Field(() => Int, doc("How many have one."))
  done!: number;

  @Field(() => Int, doc("How many of those have two equal marks."))
  agreed!: number;

  @Field(
    () => [MarkComparison],
    doc("Up to 200 whose marks differ: those that are not settled first, and then the widest gap."),
  )
  differences!: Comparison[];
}
