// An answer that awaits a second mark is in an assistant's reach, and what it was given is not.
// An instructor must see the whole class, so for them only the marking queue hides it.
import type { Prisma } from "../runtime/db/generated/client.js";
import type { Principal } from "./principal.js";
import { studentsInReach, submissionsWithin } from "./reach.js";

type Looker = Pick<Principal, "id" | "session" | "limits">;

/** The answers whose second mark this marker could give: they have had no hand in the first. */
export function awaitingSecondMarkBy({ id }: Pick<Principal, "id">): Prisma.AnswerWhereInput {
  return {
    secondMark: { markedBy: null },
    markId: { not: null },
    marks: { none: { markedBy: id } },
  };
}

export function marksBlind({ session }: Pick<Principal, "session">): boolean {
  return session?.role === "ASSISTANT";
}

/** The answers whose marks and suggestions the caller may see, among those that they reach. */
export function answersInSight(looker: Looker): Prisma.AnswerWhereInput {
  if (!marksBlind(looker)) return {};
  const { id } = looker;
  return {
    OR: [
      { secondMark: null },
      { secondMark: { markedBy: { not: null } } },
      { markId: null },
      { marks: { some: { markedBy: id } } },
    ],
  };
}

/** A grade gives away the marks that it sums. */
export function gradesInSight(looker: Looker): Prisma.SubmissionWhereInput {
  const blind = marksBlind(looker) && { answers: { none: awaitingSecondMarkBy(looker) } };
  return { ...submissionsWithin(looker), ...blind };
}

/** An imported example may be any student's, so an assistant with limits sees none. */
export function examplesInSight(looker: Looker): Prisma.ExampleWhereInput {
  return {
    AND: [
      { inherited: false },
      looker.limits.length > 0 ? { author: studentsInReach(looker) } : {},
      marksBlind(looker) ? { OR: [{ answerId: null }, { answer: answersInSight(looker) }] } : {},
    ],
  };
}
