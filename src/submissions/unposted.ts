// A draft is settled work that has no grade yet, because an instructor has not posted it.
import type { Assignment, Prisma, Submission } from "../runtime/db/generated/client.js";

type Posting = Pick<Assignment, "postsManually">;

/** A grade that went out by itself stays out when the instructor turns to posting by hand. */
export function awaitsPosting(
  { postsManually }: Posting,
  { posted, gradeId }: Pick<Submission, "posted" | "gradeId">,
): boolean {
  return !(posted ?? (!postsManually || gradeId !== null));
}

export function isDraft(assignment: Posting, submission: Submission): boolean {
  return submission.state === "HELD" && awaitsPosting(assignment, submission);
}

export function draftsOf({ postsManually }: Posting): Prisma.SubmissionWhereInput {
  // Each test is true or false for a null too, so that the whole can be negated.
  const takenBack = { AND: [{ posted: { not: null } }, { posted: false }] };
  return { state: "HELD", OR: [takenBack, ...(postsManually ? [{ posted: null }] : [])] };
}
