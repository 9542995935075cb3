import { Field, Float, Int, ObjectType } from "type-graphql";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";

@ObjectType(doc("A figure, or the reason that it is undefined."))
@Allow("SCORE", "READ_KEY")
export class Statistic {
  @Field(() => Float, optional("Null when it is undefined."))
  value!: number | null;

  @Field(() => String, optional("Why it is undefined."))
  reason!: string | null;
}

@ObjectType(doc("A 95% interval."))
@Allow("SCORE", "READ_KEY")
export class Interval {
  @Field(() => Float, doc("Its lower end."))
  low!: number;

  @Field(() => Float, doc("Its upper end."))
  high!: number;
}

@ObjectType(doc("How often each of a person's scores met each of the model's."))
@Allow("SCORE", "READ_KEY")
export class ConfusionMatrix {
  @Field(() => [Float], doc("The scores that label the rows and the columns."))
  scores!: number[];

  @Field(
    () => [[Int]],
    doc("One row for each of the person's scores, one column for each of the model's."),
  )
  counts!: number[][];
}

@ObjectType(doc("The answers whose predictions need no review."))
@Allow("SCORE", "READ_KEY")
export class WithoutReview {
  @Field(() => Float, doc("Their share of all answers."))
  share!: number;

  @Field(() => Statistic, doc("The share of them that are exactly right."))
  exactAgreement!: Statistic;
}

@ObjectType(doc("How two people agree with each other."))
@Allow("SCORE", "READ_KEY")
export class HumanAgreement {
  @Field(() => Int, doc("The answers with a second score."))
  count!: number;

  @Field(() => Statistic, doc("Their quadratic weighted kappa."))
  qwk!: Statistic;

  @Field(() => Statistic, doc("The share with the same score."))
  exactAgreement!: Statistic;

  @Field(() => Statistic, doc("The share within one step."))
  adjacentAgreement!: Statistic;

  @Field(() => Statistic, doc("Their kappa less the model's, on the same answers."))
  shortfall!: Statistic;
}

@ObjectType(doc("How the model treats one group."))
@Allow("SCORE", "READ_KEY")
export class GroupEvaluation {
  @Field(() => String, doc("The group."))
  name!: string;

  @Field(() => Int, doc("Its answers."))
  count!: number;

  @Field(() => Statistic, doc("Quadratic weighted kappa within it."))
  qwk!: Statistic;

  @Field(() => Float, doc("The model's mean score less the person's."))
  meanDifference!: number;

  @Field(() => Statistic, doc("That difference, in standard deviations."))
  standardisedMeanDifference!: Statistic;
}

@ObjectType(doc("How a model's scores agree with a person's."))
@Allow("SCORE", "READ_KEY")
export class Evaluation {
  @Field(() => Int, doc("The answers compared."))
  count!: number;

  @Field(() => Statistic, doc("Quadratic weighted kappa."))
  qwk!: Statistic;

  @Field(() => Interval, optional("Its bootstrap interval."))
  qwkInterval!: Interval | null;

  @Field(() => Statistic, doc("The share with the same score."))
  exactAgreement!: Statistic;

  @Field(() => Statistic, doc("The share within one step."))
  adjacentAgreement!: Statistic;

  @Field(
    () => Statistic,
    doc(
      "The share with the same score or one within a tenth of the scale, which `confidence` predicts.",
    ),
  )
  agreement!: Statistic;

  @Field(() => Interval, doc("Its Wilson interval."))
  agreementInterval!: Interval;

  @Field(() => Statistic, doc("Pearson's correlation."))
  pearson!: Statistic;

  @Field(() => Statistic, doc("Spearman's rank correlation."))
  spearman!: Statistic;

  @Field(() => Statistic, doc("Root mean squared error."))
  rmse!: Statistic;

  @Field(() => Statistic, doc("The model's mean less the person's, in standard deviations."))
  standardisedMeanDifference!: Statistic;

  @Field(
    () => Statistic,
    doc("How far `confidence` is from the real rate of agreement, over ten bins."),
  )
  calibrationError!: Statistic;

  @Field(() => ConfusionMatrix, doc("Scores against scores."))
  confusion!: ConfusionMatrix;

  @Field(() => WithoutReview, optional("Null when it is not known which need review."))
  withoutReview!: WithoutReview | null;

  @Field(() => HumanAgreement, optional("Null without a second rater."))
  humanAgreement!: HumanAgreement | null;

  @Field(() => [GroupEvaluation], doc("Empty without groups."))
  groups!: GroupEvaluation[];
}
