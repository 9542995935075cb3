import { Field, Float, ObjectType } from "type-graphql";
import type { Range } from "../../../models/prediction.js";
import type * as told from "../../grading/feedback/feedback.js";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Author } from "./enums.js";
import { TextRange } from "./explanation.js";

/** Feedback with the words of each passage. */
export function withQuotes({ text, ...feedback }: told.Feedback) {
  const quoting = <Part extends { passage: Range | null }>(parts: Part[]) =>
    parts.map(({ passage, ...part }) => ({
      ...part,
      passage: passage && { ...passage, text: text.slice(passage.start, passage.end) },
    }));
  return {
    ...feedback,
    earned: quoting(feedback.earned),
    missing: quoting(feedback.missing),
    criteria: quoting(feedback.criteria),
    passages: quoting(feedback.passages),
  };
}

@ObjectType(doc("One thing that earned credit, or that is missing or wrong."))
@Allow("VIEW")
export class Reason {
  @Field(
    () => String,
    doc("What it is. A key point's own words appear only once they may be shown."),
  )
  text!: string;

  @Field(() => Float, optional("What it added to the score, or if negative, what it cost."))
  points!: number | null;

  @Field(() => TextRange, optional("The student's words that show it."))
  passage!: TextRange | null;

  @Field(() => [String], doc("The marker's words on it."))
  comments!: string[];
}

@ObjectType(doc("How an answer did on one criterion."))
@Allow("VIEW")
export class CriterionFeedback {
  @Field(() => String, doc("The criterion."))
  name!: string;

  @Field(() => Float, doc("The score."))
  score!: number;

  @Field(() => Float, doc("The top of its scale."))
  maxScore!: number;

  @Field(() => String, optional("The descriptor of that level."))
  descriptor!: string | null;

  @Field(() => TextRange, optional("The student's words that show it."))
  passage!: TextRange | null;

  @Field(() => [String], doc("The marker's words on it."))
  comments!: string[];
}

@ObjectType(doc("A remark on one passage of an answer."))
@Allow("VIEW")
export class PassageComment {
  @Field(() => TextRange, doc("The passage."))
  passage!: TextRange;

  @Field(() => String, doc("The remark."))
  text!: string;

  @Field(
    () => Boolean,
    doc("Whether a program wrote it, about spelling or grammar. It is then plain text."),
  )
  isWritingNote!: boolean;
}

@ObjectType(
  doc(
    "What a student reads of one answer: only what a person confirmed, or what a model is sure of.",
  ),
)
@Allow("VIEW")
export class Feedback {
  @Field(() => Author, doc("Who gave the score."))
  author!: told.Feedback["author"];

  @Field(() => [String], doc("The marker's words on the whole answer."))
  comments!: string[];

  @Field(() => [Reason], doc("What earned credit."))
  earned!: Reason[];

  @Field(() => [Reason], doc("What is missing, and the faults that cost marks."))
  missing!: Reason[];

  @Field(
    () => [CriterionFeedback],
    doc("Empty for a bare total, and for a model that has not learned from marks by criterion."),
  )
  criteria!: CriterionFeedback[];

  @Field(() => [PassageComment], doc("Remarks on passages."))
  passages!: PassageComment[];

  @Field(() => [String], doc("Why the score is not simply the sum of the reasons."))
  scoreNotes!: string[];

  @Field(() => String, optional("One thing to do next."))
  nextStep!: string | null;
}
