// Which questions and models use the judge.
import { ModelError } from "../../models/errors.js";
import type { Briefing } from "../../models/judge/briefing.js";
import { policyOf } from "../access/policy.js";
import type { WithEngine } from "../engine/engine.js";
import type { CourseJudge } from "../engine/judge-desk.js";
import type { Account } from "../engine/judge-usage.js";
import type { Question } from "../questions/lookup.js";
import type { ModelVersion } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";

/** The one place that decides whether work may go to the judge. */
export async function judgeOf(
  app: Needs<"db"> & WithEngine,
  account: Account,
): Promise<CourseJudge | null> {
  const { judge } = app.engine;
  const isAllowed = async () => (await policyOf(app.db, account.tenantId)).judgeAllowed;
  if (!judge || !(await isAllowed())) return null;
  // One request may bring thousands of texts, and the policy may change while they are read.
  return judge.chargedTo(account, async () => {
    if (await isAllowed()) return;
    throw new ModelError(
      "JUDGE_UNAVAILABLE",
      "The institution has just ruled the judge out. Try again, and a model without it is used.",
    );
  });
}

export async function judgeFor(
  app: Needs<"db"> & WithEngine,
  { assignmentId }: Pick<Question, "assignmentId">,
): Promise<CourseJudge | null> {
  if (!app.engine.judge) return null;
  const account = await app.db.assignment.findUnique({
    where: { id: assignmentId },
    select: { tenantId: true, courseId: true },
  });
  return account && judgeOf(app, account);
}

/** The judge that a model needs, with what it must be told. Null for a model that has none. */
export async function judgeBehind(
  app: Needs<"db"> & WithEngine,
  question: Question,
  model: ModelVersion,
): Promise<{ judge: CourseJudge; briefing: Briefing } | null> {
  if (model.judge === null) return null;
  const judge = await judgeFor(app, question);
  const file = await app.db.modelFile.findUnique({
    where: { modelId: model.id },
    select: { briefing: true },
  });
  if (judge?.name !== model.judge || !file?.briefing) return null;
  return { judge, briefing: file.briefing as unknown as Briefing };
}

export const judgePending = () =>
  new ModelError("JUDGE_PENDING", "The judge has not read every marked answer yet.");
