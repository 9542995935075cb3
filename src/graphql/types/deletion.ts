import { Field, Int, ObjectType } from "type-graphql";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";

@ObjectType(doc("What `deleteAssignment` would do."))
@Allow("AUTHOR")
export class Deletion {
  @Field(() => Int, doc("How many submissions would go with it. Pass this as `withSubmissions`."))
  submissions!: number;

  @Field(() => String, optional("Why the caller cannot delete it. Null when they can."))
  refusal!: string | null;
}
