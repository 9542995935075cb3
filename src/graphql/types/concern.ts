import {
  Ctx,
  Field,
  FieldResolver,
  GraphQLISODateTime,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import { passagesOf } from "../../grading/concerns.js";
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { TextRange } from "./explanation.js";
import { Actor } from "./people.js";

@ObjectType(
  doc(
    "A sign that an answer's writer may be at risk. It may be a false alarm, and its absence proves nothing.",
  ),
)
@Resolver(() => Concern)
@Allow("READ_WORK")
export class Concern {
  @FieldResolver(() => [TextRange], doc("The passages that raised it."))
  async passages(@Root() concern: rows.Concern, @Ctx() { load }: Context) {
    const { text } = await load.answer(concern.answerId);
    return passagesOf(concern).map((range) => ({
      ...range,
      text: text.slice(range.start, range.end),
    }));
  }

  @Field(() => GraphQLISODateTime, doc("When it was found."))
  raisedAt!: Date;

  @Field(() => GraphQLISODateTime, optional("Null until `acknowledgeConcern`."))
  acknowledgedAt!: Date | null;

  @FieldResolver(() => Actor, optional("Who acknowledged it."))
  acknowledgedBy(@Root() { acknowledgedBy }: rows.Concern, @Ctx() { load }: Context) {
    return acknowledgedBy && load.actor(acknowledgedBy);
  }
}
