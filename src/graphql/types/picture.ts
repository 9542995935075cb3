import { Field, FieldResolver, ID, ObjectType, Resolver, Root } from "type-graphql";
import type * as rows from "../../runtime/db/generated/client.js";
import { doc } from "../describe.js";
import { Allow } from "../rules.js";

@ObjectType(
  doc("A picture, which a question or a comment shows with `![what it shows](picture:ID)`."),
)
@Resolver(() => Picture)
@Allow("VIEW")
export class Picture {
  @Field(() => ID, doc("Its id."))
  id!: string;

  @Field(() => String, doc("Its media type."))
  mediaType!: string;

  @FieldResolver(() => String, doc("Its bytes."))
  base64(@Root() { bytes }: rows.Picture) {
    return Buffer.from(bytes).toString("base64");
  }
}
