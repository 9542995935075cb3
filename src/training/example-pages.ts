// A question may hold 50,000 examples. Read at once, they would hold up the process and the database.
import { AS_GIVEN } from "../grading/suggestions.js";
import type { Question } from "../questions/lookup.js";
import { examplesOf } from "../questions/versions.js";
import type { Prisma } from "../runtime/db/generated/client.js";
import type { Needs } from "../runtime/runtime.js";

const PAGE = 1_000;

/** The examples that the question learns from, oldest first, each with its version's scale. */
export async function loadExamples(
  app: Needs<"db">,
  question: Question,
  only: Prisma.ExampleWhereInput = {},
) {
  const page = (after: string) =>
    app.db.example.findMany({
      where: { ...examplesOf(question), ...only, id: { gt: after } },
      orderBy: { id: "asc" },
      take: PAGE,
      omit: { questionId: true, inherited: true },
      ...AS_GIVEN,
    });
  const examples = await page("");
  for (let last = examples[PAGE - 1]; last;) {
    const more = await page(last.id);
    examples.push(...more);
    last = more[PAGE - 1];
  }
  return examples;
}
