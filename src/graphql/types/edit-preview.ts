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
import type { MovedGrade as Moved } from "../../grading/regrade-preview.js";
import type { Context } from "../context.js";
import { doc } from "../describe.js";
import { Allow } from "../rules.js";
import { writerOf } from "../students.js";
import { Person } from "./people.js";

@ObjectType(doc("A released grade that an edit would replace."))
@Resolver(() => MovedGrade)
@Allow("MANAGE")
export class MovedGrade {
  @Field(() => Int, doc("The student's attempt, from 1."))
  attempt!: number;

  @Field(() => Float, doc("The points that it has."))
  previousPoints!: number;

  @Field(() => Float, doc("What those are out of."))
  previousMaxPoints!: number;

  @Field(() => Float, doc("The points that it would have."))
  points!: number;

  @Field(() => Float, doc("What those would be out of."))
  maxPoints!: number;

  @FieldResolver(() => Person, doc("The student."))
  student(@Root() moved: Moved, @Ctx() context: Context) {
    return writerOf(moved, context);
  }
}

@ObjectType(doc("What an edit would do to the grades that are out."))
@Allow("MANAGE")
export class EditPreview {
  @Field(() => Int, doc("How many grades would get other points, or be out of another total."))
  regraded!: number;

  @Field(() => Int, doc("How many of those would be another share of their total."))
  moved!: number;

  @Field(() => [MovedGrade], doc("Up to 200 of them, those whose share moves most first."))
  grades!: Moved[];

  @Field(() => [ID], doc("The questions whose pinned model could no longer serve."))
  unpins!: string[];
}
