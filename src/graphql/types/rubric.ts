import { Field, Float, ID, Int, ObjectType } from "type-graphql";
import { rubricOf, type Scaled } from "../../questions/rubric.js";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { ItemKind } from "./enums.js";

/** A version's items, in the shapes of the types below. */
export function itemsFor(version: Scaled) {
  const { points, criteria } = rubricOf(version);
  return {
    keyPoints: points.filter(({ kind }) => kind === "point"),
    deductions: points.filter(({ kind }) => kind === "deduction"),
    criteria: criteria.map((criterion) => ({ ...criterion, levels: criterion.levels ?? [] })),
  };
}

@ObjectType(doc("The scores that can be given: `min`, `min + step`, and so on up to `max`."))
@Allow("VIEW")
export class Scale {
  @Field(() => Float, doc("The lowest score."))
  min!: number;

  @Field(() => Float, doc("The highest score."))
  max!: number;

  @Field(() => Float, doc("The distance between scores."))
  step!: number;
}

@ObjectType(doc("Something that a full answer says."))
@Allow("READ_KEY")
export class KeyPoint {
  @Field(() => ID, doc("Its id within the question, which it keeps through edits."))
  id!: string;

  @Field(() => [ID], optional("The items that were merged into it."))
  merged?: string[];

  @Field(() => String, doc("The point."))
  text!: string;

  @Field(() => Float, doc("Its weight, relative to the others."))
  weight!: number;

  @Field(() => Float, optional("Points of its own, in place of a share of the scale by weight."))
  points?: number;

  @Field(() => Float, doc("What it adds to the score of a mark by item."))
  worth!: number;
}

@ObjectType(doc("A fault that costs marks. A student who is found to have it reads it."))
@Allow("READ_KEY")
export class Deduction {
  @Field(() => ID, doc("Its id within the question, which it keeps through edits."))
  id!: string;

  @Field(() => [ID], optional("The items that were merged into it."))
  merged?: string[];

  @Field(() => String, doc("The fault."))
  text!: string;

  @Field(() => Float, doc("What it takes from the score."))
  points!: number;
}

@ObjectType(doc("One score of a criterion."))
@Allow("VIEW")
export class Level {
  @Field(() => Float, doc("The score."))
  score!: number;

  @Field(() => String, doc("What work at this level is like. It may be empty."))
  descriptor!: string;
}

@ObjectType(doc("One row of a rubric. A question's criteria sum to its score."))
@Allow("VIEW")
export class Criterion {
  @Field(() => ID, doc("Its id within the question, which it keeps through edits."))
  id!: string;

  @Field(() => String, doc("Its name."))
  name!: string;

  @Field(() => String, optional("What it asks for. Students can read it."))
  description!: string | null;

  @Field(() => Scale, doc("Its scores."))
  scale!: Scale;

  @Field(() => [Level], doc("From the lowest. Empty if every step of the scale can be given."))
  levels!: Level[];
}

@ObjectType(doc("The score given for one criterion."))
@Allow("VIEW")
export class CriterionMark {
  @Field(() => String, doc("The criterion."))
  name!: string;

  @Field(() => Float, doc("The score."))
  score!: number;
}

@ObjectType(doc("A verdict on one key point or deduction."))
@Allow("READ_WORK")
export class PointMark {
  @Field(() => ID, doc("The item."))
  id!: string;

  @Field(() => Boolean, doc("Whether the answer has it."))
  met!: boolean;
}

@ObjectType(doc("How the class did on one item, by its markers' verdicts and else the model's."))
@Allow("READ_WORK")
export class ItemCount {
  @Field(() => ID, doc("The item."))
  id!: string;

  @Field(() => ItemKind, doc("What it is."))
  kind!: (typeof ItemKind)[string];

  @Field(() => String, doc("Its words."))
  name!: string;

  @Field(() => Int, doc("The answers with a verdict on it."))
  judged!: number;

  @Field(() => Int, doc("Those among them whose verdict is a person's."))
  marked!: number;

  @Field(
    () => Float,
    doc("How many of them have the point, or their scores for the criterion, summed."),
  )
  sum!: number;

  @Field(() => Float, optional("The top of a criterion's scale."))
  maxScore!: number | null;

  @Field(() => Int, doc("Marks by item that lack it, because they came before it."))
  unjudged!: number;
}
