import { predictionOn } from "../../scoring/present.js";
import { versionsOf } from "../present.js";
import {
  Ctx,
  Field,
  FieldResolver,
  Float,
  GraphQLISODateTime,
  ID,
  ObjectType,
  Resolver,
  Root,
} from "type-graphql";
import type { Prediction as Scored } from "../../../models/prediction.js";
import { labelled } from "../../grading/feedback-drafts.js";
import type { StoredPrediction } from "../../grading/suggestions.js";
import type { Context } from "../context.js";
import { doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { Flag } from "./enums.js";
import { CriterionScore, type Explained, Explanation, storedExplanation } from "./explanation.js";
import { Model } from "./model.js";

/** A prediction that was made for this request alone. */
export interface FreshPrediction extends Scored {
  modelId: string | null;
  explain(): Promise<Explained>;
}

async function scoresOf(prediction: StoredPrediction | FreshPrediction, context: Context) {
  if ("explain" in prediction) return prediction;
  return predictionOn((await versionsOf(context, prediction)).current, prediction);
}

@ObjectType(doc("A model's score for one text, on the question's present scale."))
@Resolver(() => Prediction)
@Allow("SCORE", "READ_WORK")
export class Prediction {
  @Field(() => ID, optional("Null for a text that was scored and not stored."))
  id!: string | null;

  @FieldResolver(() => Float, doc("The step of the scale that `rawScore` maps to."))
  async score(@Root() prediction: StoredPrediction | FreshPrediction, @Ctx() context: Context) {
    return (await scoresOf(prediction, context)).score;
  }

  @FieldResolver(
    () => Float,
    doc("The continuous estimate in the scale's units. It may pass the scale's ends."),
  )
  async rawScore(@Root() prediction: StoredPrediction | FreshPrediction, @Ctx() context: Context) {
    return (await scoresOf(prediction, context)).rawScore;
  }

  @Field(
    () => Float,
    doc(
      "The chance that the instructor would give this score, or one within a tenth of the scale.",
    ),
  )
  confidence!: number;

  @Field(
    () => Boolean,
    doc("Whether it is flagged, doubtful, or from a model that is not yet `validated`."),
  )
  needsReview!: boolean;

  @Field(() => [Flag], doc("Reasons for a person to read the text."))
  flags!: Scored["flags"];

  @FieldResolver(() => [CriterionScore], doc("The score for each criterion of the rubric."))
  async criteria(@Root() prediction: StoredPrediction | FreshPrediction, @Ctx() context: Context) {
    return (await scoresOf(prediction, context)).criteria;
  }

  @Field(() => GraphQLISODateTime, optional("When it was stored."))
  createdAt!: Date | null;

  @FieldResolver(() => Explanation, doc("Why the model gave this score."))
  async explanation(
    @Root() prediction: StoredPrediction | FreshPrediction,
    @Ctx() context: Context,
  ) {
    return "explain" in prediction
      ? prediction.explain()
      : storedExplanation(context, prediction.id, (await versionsOf(context, prediction)).current);
  }

  @FieldResolver(
    () => String,
    optional(
      "Feedback that the judge wrote, labelled as such. To accept it, give it as a comment.",
    ),
  )
  @Allow("READ_KEY")
  async feedbackDraft(
    @Root() prediction: StoredPrediction | FreshPrediction,
    @Ctx() context: Context,
  ) {
    const hasConcern =
      "answerId" in prediction && (await context.load.concern(prediction.answerId));
    if (hasConcern || prediction.flags.includes("CONCERN")) return null;
    return labelled((await this.explanation(prediction, context)).feedbackDraft);
  }

  @FieldResolver(
    () => Model,
    optional("The model version behind it. Null for a question that is not saved."),
  )
  @Allow("READ_KEY")
  model(@Root() { modelId }: StoredPrediction | FreshPrediction, @Ctx() { load }: Context) {
    return modelId && load.model(modelId);
  }
}

@ObjectType(doc("Why one item of a batch failed."))
@Allow("SCORE")
export class ItemError {
  @Field(() => String, doc("A stable code, as in a request's errors."))
  code!: string;

  @Field(() => String, doc("What to do about it."))
  message!: string;
}

@ObjectType(doc("The result for one text of a batch. Exactly one field is null."))
@Allow("SCORE")
export class BatchItem {
  @Field(() => Prediction, optional("The score."))
  prediction!: FreshPrediction | null;

  @Field(() => ItemError, optional("Why there is none."))
  error!: ItemError | null;
}
