import {
  Arg,
  Args,
  ArgsType,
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
import { featureKey } from "../../../models/features/feature-key.js";
import type * as scored from "../../../models/prediction.js";
import type * as rows from "../../runtime/db/generated/client.js";
import { explanationOn } from "../../scoring/present.js";
import type { Context } from "../context.js";
import { defaulting, doc, optional } from "../describe.js";
import { type Item, quoted, strongest } from "../quoting.js";
import { Allow } from "../rules.js";
import { termsOf } from "../terms.js";
import { Flag, ItemKind, NoteKind } from "./enums.js";
import { Example } from "./example.js";

/** An explanation with the model that made it, which leads to its question. */
export interface Explained extends ReturnType<typeof quoted> {
  modelId: string | null;
}

export async function storedExplanation(
  { load }: Context,
  predictionId: string,
  on: rows.QuestionVersion,
): Promise<Explained> {
  const row = await load.explanation(predictionId);
  const given = await load.version(row.versionId);
  const explanation = quoted(explanationOn(on, row, given), row.answer.text, on, given);
  return { ...explanation, modelId: row.modelId };
}

/** Students see key points only where the question shows them, and once they can submit no more. */
async function maySeeKeyPoints({ modelId }: Explained, context: Context): Promise<boolean> {
  const { load, principal } = context;
  if (modelId === null || principal.permissions.has("READ_KEY")) return true;
  const { showsKeyPoints, assignmentId } = await load.question(
    (await load.model(modelId)).questionId,
  );
  if (!showsKeyPoints || !principal.session) return showsKeyPoints;
  // Otherwise they could be pasted into the next attempt.
  const work = { assignment: await load.assignment(assignmentId), personId: principal.id };
  const { closed, attemptsLeft } = await termsOf(work, context);
  return closed || attemptsLeft === 0;
}

/** A student is told only what is right at least 9 times in 10, and not what else the reader made of it. */
function verdictsFor({ keyPoints }: Explained, { principal }: Context): Explained["keyPoints"] {
  if (!principal.session || principal.permissions.has("READ_KEY")) return keyPoints;
  return keyPoints
    .filter(({ isSure }) => isSure)
    .map((each) => ({ ...each, contradicted: false, evidence: each.met ? each.evidence : null }));
}

@ArgsType()
export class TopArgs {
  @Field(() => Int, optional("Only so many, the strongest first, whether they add or take away."))
  top?: number | null;
}

@ObjectType(doc("A stretch of the text as it was given, in UTF-16 code units."))
@Allow("VIEW")
export class TextRange {
  @Field(() => Int, doc("The first index."))
  start!: number;

  @Field(() => Int, doc("The index after the last."))
  end!: number;

  @Field(() => String, doc("The words that stand there."))
  text!: string;
}

@ObjectType(doc("A stretch of the text, and what it adds to the raw score."))
@Allow("VIEW")
export class Span {
  @Field(() => Int, doc("The first UTF-16 index."))
  start!: number;

  @Field(() => Int, doc("The index after the last."))
  end!: number;

  @Field(() => String, doc("The words that stand there."))
  text!: string;

  @Field(() => Float, doc("In the scale's units."))
  contribution!: number;
}

@ObjectType(doc("A measure of the whole text, and what it adds to the raw score."))
@Resolver(() => Feature)
@Allow("VIEW")
export class Feature {
  @FieldResolver(() => String, doc("A stable name for programs, such as `style.misspellings`."))
  key(@Root() { name }: scored.FeatureContribution) {
    return featureKey(name);
  }

  @Field(() => String, doc("What is measured, for people."))
  name!: string;

  @Field(() => Float, doc("The measure."))
  value!: number;

  @Field(() => Float, doc("In the scale's units."))
  contribution!: number;
}

@ObjectType(doc("Where a network looked. This is attention, not cause."))
@Allow("VIEW")
export class Attention {
  @Field(() => Int, doc("The first UTF-16 index."))
  start!: number;

  @Field(() => Int, doc("The index after the last."))
  end!: number;

  @Field(() => String, doc("The words that stand there."))
  text!: string;

  @Field(() => Float, doc("Its share of the attention."))
  weight!: number;
}

@ObjectType(doc("Whether the text makes one key point."))
@Allow("VIEW")
export class KeyPointMatch {
  @Field(() => Int, doc("The key point's place in the question, from 0."))
  index!: number;

  @Field(() => String, doc("The key point."))
  text!: string;

  @Field(() => Boolean, doc("Whether the text makes it."))
  met!: boolean;

  @Field(() => Float, doc("How closely, from 0 to 1."))
  strength!: number;

  @Field(
    () => Boolean,
    doc("Whether verdicts this strong are right often enough to show to a student."),
  )
  isSure!: boolean;

  @Field(
    () => Boolean,
    doc("Whether the text seems to say the opposite. Always false for a student."),
  )
  contradicted!: boolean;

  @Field(() => TextRange, optional("Where it is made or contradicted."))
  evidence!: TextRange | null;
}

@ObjectType(doc("One of the question's wrong ideas, which the text seems to state."))
@Allow("READ_KEY")
export class WrongIdeaMatch {
  @Field(() => Int, doc("Its place among the question's wrong ideas, from 0."))
  index!: number;

  @Field(() => String, doc("The wrong idea."))
  text!: string;

  @Field(() => TextRange, doc("Where."))
  evidence!: TextRange;
}

@ObjectType(doc("A passage that raised a flag."))
@Allow("SCORE", "READ_WORK")
export class FlaggedPassage {
  @Field(() => Flag, doc("The flag."))
  flag!: scored.Flag;

  @Field(() => Int, doc("The first UTF-16 index."))
  start!: number;

  @Field(() => Int, doc("The index after the last."))
  end!: number;

  @Field(() => String, doc("The words that stand there."))
  text!: string;
}

@ObjectType(doc("A likely slip of spelling or grammar."))
@Allow("VIEW")
export class WritingNote {
  @Field(() => Int, doc("The first UTF-16 index."))
  start!: number;

  @Field(() => Int, doc("The index after the last."))
  end!: number;

  @Field(() => String, doc("The words that stand there."))
  text!: string;

  @Field(() => NoteKind, doc("What it is about."))
  kind!: scored.WritingNote["kind"];

  @Field(() => String, doc("What seems wrong."))
  message!: string;

  @Field(() => [String], doc("What could stand there instead."))
  suggestions!: string[];
}

@ObjectType(doc("A model's score for one criterion."))
@Allow("VIEW")
export class CriterionScore {
  @Field(() => String, doc("The criterion."))
  name!: string;

  @Field(() => Float, doc("The step of its scale."))
  score!: number;

  @Field(() => Float, doc("The continuous estimate."))
  rawScore!: number;
}

@ObjectType(doc("Why a model gave one criterion its score."))
@Resolver(() => CriterionExplanation)
@Allow("VIEW")
export class CriterionExplanation {
  @Field(() => String, doc("The criterion."))
  name!: string;

  @Field(() => Float, doc("The step of its scale."))
  score!: number;

  @Field(() => Float, doc("What the baseline and the contributions add up to."))
  rawScore!: number;

  @Field(() => Float, doc("The same for every text."))
  baseline!: number;

  @FieldResolver(() => [Span], doc("What the words add."))
  spans(@Root() { spans }: scored.Attribution, @Args(() => TopArgs) { top }: TopArgs) {
    return strongest(spans, top);
  }

  @FieldResolver(() => [Feature], doc("What measures of the whole text add."))
  features(@Root() { features }: scored.Attribution, @Args(() => TopArgs) { top }: TopArgs) {
    return strongest(features, top);
  }
}

@ObjectType(doc("What a model found of one item of the rubric."))
@Allow("VIEW")
export class ItemVerdict {
  @Field(() => ID, doc("The item's id, which it keeps through every edit."))
  id!: string;

  @Field(() => ItemKind, doc("What the item is."))
  kind!: Item["kind"];

  @Field(() => String, doc("The key point's words, or the criterion's name."))
  name!: string;

  @Field(
    () => Boolean,
    optional("Whether a key point or fault is there. Null when the model has no view."),
  )
  met!: boolean | null;

  @Field(
    () => Float,
    optional(
      "How closely that point is made, from 0 to 1. For a criterion, the share of it that the judge gives.",
    ),
  )
  strength!: number | null;

  @Field(() => Float, optional("A criterion's score. Null when the model gave only a total."))
  score!: number | null;

  @Field(() => Float, optional("The top of that criterion's scale."))
  maxScore!: number | null;

  @Field(
    () => TextRange,
    optional("Where the key point is made, or the passage that does most for the criterion."),
  )
  evidence!: TextRange | null;
}

@ObjectType(doc("A marked example that is like the text."))
@Allow("READ_WORK")
export class SimilarExample {
  @Field(() => Example, doc("The example."))
  example!: rows.Example;

  @Field(() => Float, doc("How alike they are, up to 1."))
  similarity!: number;
}

@ObjectType(
  doc("Why a model gave a score. `baseline`, `spans` and `features` add up to the raw score."),
)
@Resolver(() => Explanation)
@Allow("VIEW")
export class Explanation {
  @Field(() => Float, doc("One constant for each model."))
  baseline!: number;

  @FieldResolver(() => [Span], doc("What the words add."))
  spans(@Root() { spans }: scored.Attribution, @Args(() => TopArgs) { top }: TopArgs) {
    return strongest(spans, top);
  }

  @FieldResolver(() => [Feature], doc("What measures of the whole text add."))
  features(@Root() { features }: scored.Attribution, @Args(() => TopArgs) { top }: TopArgs) {
    return strongest(features, top);
  }

  @FieldResolver(() => [Span], doc("The spans, summed by sentence."))
  sentences(@Root() { sentences }: Explained, @Args(() => TopArgs) { top }: TopArgs) {
    return strongest(sentences, top);
  }

  @FieldResolver(
    () => [Span],
    doc("The phrases that count most, for or against. Each sums the spans in it."),
  )
  evidence(
    @Root() { passages }: Explained,
    @Arg("top", () => Int, defaulting(5, "How many, the strongest first.")) top: number,
  ) {
    return strongest(passages, top);
  }

  @FieldResolver(
    () => [ItemVerdict],
    doc(
      "A verdict for each item of the rubric. Key points are left out wherever `keyPoints` is kept empty, and deductions need `READ_KEY`.",
    ),
  )
  async rubric(@Root() explained: Explained, @Ctx() context: Context) {
    const faults = context.principal.permissions.has("READ_KEY") ? explained.faults : [];
    if (await maySeeKeyPoints(explained, context))
      return [...explained.rubricWith(verdictsFor(explained, context)), ...faults];
    return explained.rubricWith([]).filter(({ kind }) => kind === "CRITERION");
  }

  @Field(() => [Attention], doc("Empty unless a network took part."))
  attention!: Attention[];

  @Field(() => [CriterionExplanation], doc("The same, for each criterion of the rubric."))
  criteria!: CriterionExplanation[];

  @Field(() => [WritingNote], doc("Notes on an essay's spelling and grammar."))
  notes!: WritingNote[];

  @Field(() => String, doc("Plain sentences for the student, which do not give the key away."))
  summary!: string;

  @FieldResolver(
    () => [KeyPointMatch],
    doc(
      "The key points met and missed. Empty for a student unless the question shows them and they can submit no more, and then only those that are `isSure`.",
    ),
  )
  async keyPoints(@Root() explained: Explained, @Ctx() context: Context) {
    return (await maySeeKeyPoints(explained, context)) ? verdictsFor(explained, context) : [];
  }

  @Field(() => [WrongIdeaMatch], doc("The question's wrong ideas that the text seems to state."))
  @Allow("READ_KEY")
  wrongIdeas!: WrongIdeaMatch[];

  @Field(
    () => [FlaggedPassage],
    doc("The passages that raised `CONCERN`, `ADDRESSES_MARKER` or `CONTRADICTS`."),
  )
  @Allow("SCORE", "READ_WORK")
  flagged!: FlaggedPassage[];

  @FieldResolver(
    () => [SimilarExample],
    doc("The nearest marked examples, less any from another course or since removed."),
  )
  @Allow("READ_WORK")
  async similarExamples(@Root() { similarExamples, modelId }: Explained, @Ctx() { load }: Context) {
    if (modelId === null) return [];
    const [{ questionId }, ...examples] = await Promise.all([
      load.model(modelId),
      ...similarExamples.map(({ id }) => load.example(id)),
    ]);
    return similarExamples.flatMap(({ similarity }, index) => {
      const example = examples[index];
      return example?.questionId === questionId ? [{ example, similarity }] : [];
    });
  }
}
