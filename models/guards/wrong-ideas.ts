/** Finds the mistakes that the instructor has named. */
import { infer, inReplyTo } from "../meaning/inference.js";
import { passageOn, textOf } from "../meaning/passages.js";
import { sumOf } from "../meaning/meaning.js";
import type { WrongIdeaMatch } from "../prediction.js";
import { asWritten, type Batch } from "../readings/batch.js";
import type { Reading } from "./denials.js";

/** A popular mistake sounds true, so the reader gives it a high chance beside a right answer too. */
const STATED_FROM = 0.98;

export async function findWrongIdeas(
  { question, language, meaning, reader }: Reading,
  batch: Batch,
): Promise<WrongIdeaMatch[][]> {
  const { wrongIdeas = [] } = question;
  if (wrongIdeas.length === 0) return batch.texts.map(() => []);
  const ideas = [...(await meaning(batch.beside(wrongIdeas.map(asWritten))))];
  const inquiries = [...(await meaning(batch))].flatMap((said, answer) =>
    wrongIdeas.flatMap((claim, index) => {
      if (said.length === 0 || ideas[index]!.length === 0) return [];
      const sentences = passageOn(sumOf(ideas[index]!), said);
      const evidence = { start: sentences[0]!.start, end: sentences.at(-1)!.end };
      return { answer, index, claim, evidence, passage: textOf(batch.texts[answer]!, sentences) };
    }),
  );
  const found = await infer(reader, batch, inquiries.map(inReplyTo(question, language)));
  const stated = inquiries.filter((_, at) => found[at]!.states >= STATED_FROM);
  return batch.texts.map((_, at) =>
    stated
      .filter(({ answer }) => answer === at)
      .map(({ index, claim, evidence }) => ({ index, text: claim, evidence })),
  );
}
