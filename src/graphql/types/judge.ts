import { Ctx, Field, FieldResolver, Float, Int, ObjectType, Resolver, Root } from "type-graphql";
import { describeJudge, type JudgeRecord as Recorded } from "../../../models/judge/record.js";
import { usageKey } from "../../engine/judge-usage.js";
import type * as rows from "../../runtime/db/generated/client.js";
import type { Context } from "../context.js";
import { costing, doc, optional } from "../describe.js";
import { Allow } from "../rules.js";
import { ConfusionMatrix } from "./evaluation.js";
import { Example } from "./example.js";

@ObjectType(doc("What a course has asked of the judge in one calendar month."))
@Allow("READ_KEY")
export class JudgeUsage {
  @Field(() => String, doc("In UTC, as `2027-01`."))
  month!: string;

  @Field(() => Int, doc("The calls that got a reply, or are waiting for one."))
  calls!: number;

  @Field(() => Float, doc("Read and written, as the judge counts them."))
  tokens!: number;

  @Field(() => Int, optional("The operator's cap on calls."))
  mostCalls!: number | null;

  @Field(() => Float, optional("The operator's cap on tokens."))
  mostTokens!: number | null;
}

export interface JudgeAtWork {
  name: string;
  question: rows.Question;
}

@ObjectType(doc("The language model that reads a question's answers."))
@Resolver(() => Judge)
@Allow("READ_KEY")
export class Judge {
  @Field(() => String, doc("Its name."))
  name!: string;

  @FieldResolver(() => Int, { ...doc("How many answers it has yet to read."), ...costing(500) })
  async toRead(@Root() { question }: JudgeAtWork, @Ctx() { app }: Context) {
    const where = { questionId: question.id, state: "RECEIVED" } as const;
    return question.judgeBacklog + (await app.db.answer.count({ where }));
  }

  @FieldResolver(
    () => String,
    optional("What stops it: `JUDGE_UNAVAILABLE` or `JUDGE_CAP_REACHED`."),
  )
  problem(@Root() { question }: JudgeAtWork) {
    return question.judgeProblem;
  }

  @FieldResolver(() => JudgeUsage, { ...doc("By the whole course, this month."), ...costing(500) })
  async usage(@Root() { question }: JudgeAtWork, @Ctx() { app, load }: Context) {
    const key = usageKey(await load.assignment(question.assignmentId), new Date());
    const used = await app.db.judgeUsage.findFirst({ where: key });
    return {
      month: key.month,
      calls: used?.calls ?? 0,
      tokens: used ? Number(used.promptTokens + used.replyTokens) : 0,
      mostCalls: app.engine.judge?.caps.calls,
      mostTokens: app.engine.judge?.caps.tokens,
    };
  }
}

@ObjectType(doc("A marked answer that the judge would have marked otherwise."))
@Allow("READ_WORK")
export class JudgeDifference {
  @Field(() => Example, doc("The answer."))
  example!: rows.Example;

  @Field(() => Float, doc("The person's mark, when the model was fitted."))
  human!: number;

  @Field(() => Float, doc("The mark that the judge expected."))
  estimate!: number;
}

export interface RecordOfModel extends Recorded {
  questionId: string;
}

@ObjectType(doc("How the judge's own marks compare with the instructor's, before any correction."))
@Resolver(() => JudgeRecord)
@Allow("READ_KEY")
export class JudgeRecord {
  @Field(() => String, doc("The judge."))
  name!: string;

  @Field(() => Int, doc("The marked answers that it read. None was its own example."))
  count!: number;

  @Field(() => Int, doc("On how many it gave the same score, or one within a tenth of the scale."))
  agreed!: number;

  @Field(() => Boolean, doc("Whether the marks bear it out, so that release can start from ten."))
  isProven!: boolean;

  @Field(() => ConfusionMatrix, optional("Its scores against the marks. Null with no marks."))
  confusion!: Recorded["confusion"];

  @FieldResolver(() => String, doc("Its agreement and its strictness, in plain words."))
  summary(@Root() record: RecordOfModel) {
    return describeJudge(record);
  }

  @FieldResolver(
    () => [JudgeDifference],
    doc("Where it is furthest from the marks, less any from another course or since removed."),
  )
  @Allow("READ_WORK")
  async differences(@Root() { furthest, questionId }: RecordOfModel, @Ctx() { load }: Context) {
    const examples = await Promise.all(furthest.map(({ id }) => load.example(id)));
    return furthest.flatMap((difference, index) => {
      const example = examples[index];
      const isShown = example?.questionId === questionId && !example.inherited;
      return isShown ? [{ ...difference, example }] : [];
    });
  }
}
