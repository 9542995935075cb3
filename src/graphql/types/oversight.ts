import {
  Arg,
  Args,
  Ctx,
  Field,
  FieldResolver,
  GraphQLISODateTime,
  ID,
  Int,
  ObjectType,
  Resolver,
} from "type-graphql";
import { modelsInService } from "../../oversight/models-in-service.js";
import { sharedModels } from "../../oversight/shared-models.js";
import {
  coursesInUse,
  failingDeliveries,
  failingWebhooks,
  usageOf,
  waitingConcerns,
} from "../../oversight/use.js";
import type { Context } from "../context.js";
import { costing, defaulting, doc, optional } from "../describe.js";
import { connectionOf, mapPage, page, PageArgs } from "../paging.js";
import { Allow } from "../rules.js";

const COUNTING = costing(10_000);

@ObjectType(doc("How much one course uses Comarker."))
@Allow("OVERSEE")
export class CourseUse {
  @Field(() => ID, doc("The course's id."))
  id!: string;

  @Field(() => String, doc("Its title in the LMS."))
  title!: string;

  @Field(() => Int, doc("Its assignments."))
  assignments!: number;

  @Field(() => Int, doc("Their submissions."))
  submissions!: number;

  @Field(() => GraphQLISODateTime, optional("When the latest came."))
  lastSubmittedAt!: Date | null;

  @Field(() => Int, doc("The grades that stand."))
  grades!: number;

  @Field(() => Int, doc("Those of them with a score that no person gave."))
  gradesByModel!: number;

  @Field(
    () => Int,
    doc("Answers whose writers may be at risk, which no instructor has acknowledged."),
  )
  waitingConcerns!: number;

  @Field(() => Int, doc("Deliveries to the gradebook that are being retried, or have stopped."))
  failingDeliveries!: number;
}

const CourseUseConnection = connectionOf("CourseUse", () => CourseUse);

@ObjectType(doc("The deliveries that fail for one cause."))
@Allow("OVERSEE")
export class FailingDeliveries {
  @Field(() => String, doc("A stable code."))
  cause!: string;

  @Field(() => Int, doc("How many."))
  count!: number;

  @Field(() => String, doc("What happened."))
  message!: string;

  @Field(() => String, doc("What to do."))
  remedy!: string;
}

@ObjectType(doc("One member of the blend, and how widely it serves."))
@Allow("OVERSEE")
export class MemberInService {
  @Field(() => String, doc("What it is."))
  name!: string;

  @Field(() => Int, doc("The questions whose serving model gives it weight."))
  questions!: number;
}

@ObjectType(doc("The models that score answers now."))
@Allow("OVERSEE")
export class ModelsInService {
  @Field(() => Int, doc("The questions that have one."))
  questions!: number;

  @Field(() => Int, doc("Those whose model has been measured on marks that it did not train on."))
  measured!: number;

  @Field(() => Int, doc("Those whose model asks the judge."))
  judged!: number;

  @Field(() => Int, doc("Those whose automatic release is paused, because agreement fell."))
  paused!: number;

  @Field(() => [MemberInService], doc("What the models blend."))
  members!: MemberInService[];
}

@ObjectType(
  doc("The pretrained models that the operator has set, or else the defaults for English."),
)
@Allow("OVERSEE")
export class SharedModels {
  @Field(() => String, optional("The sentence encoder for English. Null when it is off."))
  encoder!: string | null;

  @Field(() => String, optional("The reader for English. Null when it is off."))
  reader!: string | null;

  @Field(
    () => String,
    optional("The server's judge, which a policy may rule out. Null when it has none."),
  )
  judge!: string | null;

  @Field(
    () => String,
    optional("Where the judge is sent students' text. Null when it runs on the server."),
  )
  judgeHost!: string | null;
}

@ObjectType(doc("For an administrator: counts across the courses in reach. It shows no student."))
@Resolver(() => Oversight)
@Allow("OVERSEE")
export class Oversight {
  @Field(() => String, doc("The name of the LMS connection, or of the workspace."))
  name!: string;

  @FieldResolver(() => CourseUseConnection, { ...doc("The courses in use."), ...COUNTING })
  async courses(
    @Ctx() { app, principal }: Context,
    @Args(() => PageArgs) paging: PageArgs,
    @Arg(
      "needingAttention",
      () => Boolean,
      defaulting(false, "Only those with a waiting concern or a failing delivery."),
    )
    needingAttention: boolean,
  ) {
    const courses = await page(app.db.course, coursesInUse(principal, needingAttention), paging);
    const uses = await usageOf(
      app,
      courses.nodes.map(({ id }) => id),
    );
    return mapPage(courses, ({ id }) => uses.find((use) => use.id === id));
  }

  @FieldResolver(() => Int, {
    ...doc("Concerns that no instructor has acknowledged."),
    ...COUNTING,
  })
  waitingConcerns(@Ctx() { app, principal }: Context) {
    return waitingConcerns(app, principal);
  }

  @FieldResolver(() => [FailingDeliveries], { ...doc("The commonest cause first."), ...COUNTING })
  failingDeliveries(@Ctx() { app, principal }: Context) {
    return failingDeliveries(app, principal);
  }

  @FieldResolver(() => Int, doc("The webhooks whose last call failed."))
  failingWebhooks(@Ctx() { app, principal }: Context) {
    return failingWebhooks(app, principal);
  }

  @FieldResolver(() => ModelsInService, { ...doc("The questions' own models."), ...COUNTING })
  models(@Ctx() { app, principal }: Context) {
    return modelsInService(app, principal);
  }

  @FieldResolver(() => SharedModels, doc("What those models read answers with."))
  sharedModels(@Ctx() { app }: Context) {
    return sharedModels(app);
  }
}
