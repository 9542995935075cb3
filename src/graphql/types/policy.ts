import { Field, Float, ObjectType } from "type-graphql";
import { doc } from "../describe.js";
import { Allow } from "../rules.js";

@ObjectType(
  doc("The institution's rules for one LMS. They hold whatever an assignment's settings say."),
)
@Allow("VIEW")
export class Policy {
  @Field(() => Boolean, doc("Whether every score must be a person's mark."))
  requiresPerson!: boolean;

  @Field(() => Float, doc("No prediction with less confidence becomes a grade."))
  leastConfidence!: number;

  @Field(() => Boolean, doc("Whether students' text may go to the judge."))
  judgeAllowed!: boolean;
}
