import { request } from "../api/request.js";
import { AppealToCloseDocument, ResolveAppealDocument } from "../generated/graphql.js";

/** An appeal has had its answer once a person has marked every answer of the submission. */
export async function closeAppealIfAnswered(answerId: string): Promise<void> {
  const { answer } = await request(AppealToCloseDocument, { answerId });
  const open = answer?.submission.appeals.find(({ resolvedAt }) => resolvedAt === null);
  if (open && answer?.submission.answers.every(({ state }) => state === "MARKED")) {
    await request(ResolveAppealDocument, { id: open.id });
  }
}
