import { convert } from "../../questions/conversion.js";
import { versionsOf } from "../present.js";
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
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { connectionOf } from "../paging.js";
import { Allow } from "../rules.js";

@ObjectType(doc("A marked answer that models train on."))
@Resolver(() => Example)
@Allow("READ_WORK")
export class Example {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => ID, optional("The `id` that `addExamples` was given for it."))
  outsideId!: string | null;

  @Field(() => String, doc("The answer."))
  text!: string;

  @Field(() => ID, optional("The submitted answer that it comes from. Null when it was imported."))
  answerId!: string | null;

  @FieldResolver(() => Float, doc("Its mark, on the question's present scale."))
  async score(@Root() example: rows.Example, @Ctx() context: Context) {
    const { given, current } = await versionsOf(context, example);
    return convert({ ...example, version: given }, current).score;
  }
}

export const ExampleConnection = connectionOf("Example", () => Example);

@ObjectType(doc("What `removeExamples` would do."))
@Allow("MANAGE")
export class RemovalPreview {
  @Field(() => Int, doc("How many examples would go."))
  examples!: number;

  @Field(() => Int, doc("How many model files hold them, and would go too."))
  models!: number;

  @Field(() => Boolean, doc("Whether the pinned model is one of those."))
  unpins!: boolean;
}
