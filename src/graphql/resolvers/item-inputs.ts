import { Field, Float, ID, InputType } from "type-graphql";
import { defaulting, doc, optional } from "../describe.js";

@InputType(doc("The scores that can be given."))
export class ScaleInput {
  @Field(() => Float, defaulting(0, "The lowest score, 0 or more."))
  min!: number;

  @Field(() => Float, doc("The highest score."))
  max!: number;

  @Field(() => Float, defaulting(1, "The distance between scores."))
  step!: number;
}

@InputType()
abstract class ItemInput {
  @Field(
    () => ID,
    optional(
      "The item that it goes on being, or null for a new one. If left out, it is the item with the same words or, in a list as long as before, the one in its place.",
    ),
  )
  id?: string | null;

  @Field(
    () => [ID],
    optional("Items of the same list to merge into it. What was marked for them is marked for it."),
  )
  merges?: string[] | null;
}

@InputType(doc("Something that a full answer says."))
export class KeyPointInput extends ItemInput {
  @Field(() => String, doc("The point."))
  text!: string;

  @Field(() => Float, defaulting(1, "Its weight, relative to the others."))
  weight!: number;

  @Field(
    () => Float,
    optional(
      "What it adds to the score. Key points without this share the rest of the scale by weight.",
    ),
  )
  points?: number | null;
}

@InputType(doc("A fault that costs marks."))
export class DeductionInput extends ItemInput {
  @Field(() => String, doc("The fault. A student who is found to have it reads this."))
  text!: string;

  @Field(() => Float, doc("What it takes from the score, as a positive number."))
  points!: number;
}

@InputType(doc("One score of a criterion."))
export class LevelInput {
  @Field(() => Float, doc("A step of the criterion's scale."))
  score!: number;

  @Field(() => String, defaulting("", "What work at this level is like. Students can read it."))
  descriptor!: string;
}

@InputType(doc("One row of a rubric."))
export class CriterionInput extends ItemInput {
  @Field(() => String, doc("Its name."))
  name!: string;

  @Field(() => String, optional("What it asks for. Students can read it."))
  description?: string | null;

  @Field(() => ScaleInput, doc("Its scores."))
  scale!: ScaleInput;

  @Field(
    () => [LevelInput],
    optional("Up to 21, with the lowest and the top score. Only their scores are then offered."),
  )
  levels?: LevelInput[] | null;
}
