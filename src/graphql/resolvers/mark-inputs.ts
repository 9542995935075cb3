import { Field, Float, ID, InputType, Int } from "type-graphql";
import type { Annotation } from "../../grading/annotations.js";
import { defaulting, doc, optional } from "../describe.js";
import { AnnotationKind } from "../types/enums.js";
import { CriterionMarkInput } from "./question-args.js";

@InputType(doc("A stretch of an answer, in UTF-16 code units."))
export class PassageInput {
  @Field(() => Int, doc("The first index."))
  start!: number;

  @Field(() => Int, doc("The index after the last."))
  end!: number;
}

@InputType(doc("What a mark says about one item or passage."))
export class AnnotationInput {
  @Field(() => AnnotationKind, doc("What it is."))
  kind!: Annotation["kind"];

  @Field(() => ID, optional("The rubric item that it is about."))
  itemId?: string | null;

  @Field(
    () => PassageInput,
    optional("A passage of the first answer. In the others it is found by its words."),
  )
  passage?: PassageInput | null;

  @Field(() => String, optional("Words for the student."))
  text?: string | null;
}

@InputType(doc("An answer as the marker last saw it."))
export class SeenAnswerInput {
  @Field(() => ID, doc("The answer."))
  id!: string;

  @Field(
    () => Int,
    doc("Its `revision`. If that has moved on, nothing is changed and the code is `CONFLICT`."),
  )
  revision!: number;
}

@InputType(doc("One mark for one or more answers to the same question."))
export class MarkInput {
  @Field(() => [SeenAnswerInput], doc("The answers, up to 500."))
  answers!: SeenAnswerInput[];

  @Field(
    () => Int,
    optional(
      "The question's `version` as you saw it. If its scale has changed since, the code is `CONFLICT`.",
    ),
  )
  questionVersion?: number | null;

  @Field(
    () => Float,
    optional(
      "The score, which may fall between steps. With none of it, `criteria` and `points`, the standing mark's is kept.",
    ),
  )
  score?: number | null;

  @Field(() => [CriterionMarkInput], optional("A score for every criterion, summing to the score."))
  criteria?: CriterionMarkInput[] | null;

  @Field(
    () => [ID],
    optional(
      "The key points and deductions that the answer has. It is judged to have no other, and the score follows.",
    ),
  )
  points?: string[] | null;

  @Field(() => Float, optional("Added to what `criteria` and `points` give. It may be negative."))
  adjustment?: number | null;

  @Field(
    () => Boolean,
    optional("Drops the standing mark's verdicts, even if `score` is what they give."),
  )
  isTotal?: boolean | null;

  @Field(
    () => [AnnotationInput],
    optional(
      "Up to 200. If they are left out of a mark that keeps its numbers, they are kept too.",
    ),
  )
  annotations?: AnnotationInput[] | null;

  @Field(() => String, optional("Words for the student."))
  comment?: string | null;

  @Field(
    () => Boolean,
    defaulting(
      false,
      "Closes an open appeal, once all of its submission's answers have been marked since.",
    ),
  )
  answersAppeal!: boolean;
}

@InputType(doc("A verdict on one point in one answer."))
export class PointVerdictInput extends SeenAnswerInput {
  @Field(() => Boolean, doc("Whether the answer has it."))
  met!: boolean;

  @Field(() => PassageInput, optional("The passage that shows it."))
  evidence?: PassageInput | null;
}
