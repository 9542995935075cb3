/** Finds an answer that denies what the key, or the best-marked answers, say. */
import type { Network } from "../compute/onnx/network.js";
import { mean } from "../features/statistics.js";
import type { Language } from "../language/index.js";
import { infer, inferWhere, inReplyTo, isDenial } from "../meaning/inference.js";
import type { Meaning } from "../meaning/meaning.js";
import { passageOn, textOf } from "../meaning/passages.js";
import type { Range } from "../prediction.js";
import type { Question } from "../question.js";
import { asWritten, type Batch } from "../readings/batch.js";
import { dot } from "../text/vector-arithmetic.js";

export interface Claim {
  text: string;
  /** How near in meaning a sentence must come to be read against it. */
  nearness: number;
}

export interface Reading {
  question: Question;
  language: Language;
  meaning: Meaning;
  reader: Network;
}

/** The reader takes sentences about different things for a contradiction, above all two students'. */
const NEARNESS = { point: -1, reference: 0.4, marked: 0.55 };
const MOST_REFERENCE_CLAIMS = 8;
const MOST_MARKED_CLAIMS = 4;
/** Of the references' sentences, and of the marked ones. */
const MOST_CLAIMS_READ = 2;
const MOST_BEST_ANSWERS = 12;
/** A claim as near as this to another adds nothing to it. */
const SAME_CLAIM = 0.8;
const WORDS_IN_A_CLAIM = [3, 45] as const;
/** A claim that this share of the best answers seem to deny is one that the reader misreads. */
const MISREAD_SHARE = 0.15;

/** `best` holds the best-marked answers. Essays differ in their opinions, so only their key points count. */
export async function chooseClaims(reading: Reading, best: Batch): Promise<Claim[]> {
  const { question, meaning } = reading;
  const isEssay = question.kind === "essay";
  const sentencesIn = async (batch: Batch) =>
    Array.from(await meaning(batch), (sentences, index) =>
      sentences.map((each) => ({ ...each, text: textOf(batch.texts[index]!, [each]) })),
    );
  const keySentences = async (texts: readonly string[]) =>
    (await sentencesIn(best.beside(texts.map(asWritten)))).flat();
  const points = await keySentences((question.keyPoints ?? []).map(({ text }) => text));
  const references = await keySentences(isEssay ? [] : (question.references ?? []));
  const key = [
    ...points.map(({ text }) => ({ text, nearness: NEARNESS.point })),
    ...references
      .slice(0, MOST_REFERENCE_CLAIMS)
      .map(({ text }) => ({ text, nearness: NEARNESS.reference })),
  ];

  const tried = best.beside(best.entries.slice(0, MOST_BEST_ANSWERS));
  const answers = isEssay ? [] : await sentencesIn(tried);
  const [shortest, longest] = WORDS_IN_A_CLAIM;
  const typical = answers
    .flat()
    .filter(({ weight }) => weight ** 2 >= shortest && weight ** 2 <= longest)
    .map((sentence) => ({
      ...sentence,
      support: mean(
        answers.map((each) =>
          Math.max(0, ...each.map(({ vector }) => dot(vector, sentence.vector))),
        ),
      ),
    }))
    .sort((a, b) => b.support - a.support);
  const marked: typeof typical = [];
  for (const each of typical) {
    const isNew = marked.every(({ vector }) => dot(vector, each.vector) < SAME_CLAIM);
    if (isNew && marked.length < MOST_MARKED_CLAIMS) marked.push(each);
  }

  const claims = [...key, ...marked.map(({ text }) => ({ text, nearness: NEARNESS.marked }))];
  const denied = (await findDenials(reading, claims, tried, Infinity)).flat();
  const most = Math.max(1, MISREAD_SHARE * tried.texts.length);
  return claims.filter((claim) => denied.filter((each) => each.claim === claim).length <= most);
}

/** For each answer, the claims that it denies, each with the passage. */
export async function findDenials(
  { question, language, meaning, reader }: Reading,
  claims: readonly Claim[],
  batch: Batch,
  mostRead = MOST_CLAIMS_READ,
): Promise<(Range & { claim: Claim })[][]> {
  if (claims.length === 0 || batch.texts.length === 0) return batch.texts.map(() => []);
  const stated = [...(await meaning(batch.beside(claims.map(({ text }) => asWritten(text)))))];
  const inquiries = [...(await meaning(batch))].flatMap((said, answer) =>
    claims
      .map((source, index) => {
        const vector = stated[index]![0]?.vector ?? new Float32Array();
        return {
          source,
          vector,
          nearest: Math.max(...said.map((each) => dot(each.vector, vector))),
        };
      })
      .filter(({ source, nearest }) => nearest >= source.nearness)
      .sort((a, b) => b.nearest - a.nearest)
      .filter(({ source: { nearness } }, rank, all) => {
        const nearer = all.slice(0, rank).filter(({ source }) => source.nearness === nearness);
        return nearer.length < mostRead || nearness === NEARNESS.point;
      })
      .map(({ source, vector, nearest }) => {
        const sentences = passageOn(vector, said);
        const passage = textOf(batch.texts[answer]!, sentences);
        return { answer, source, nearest, sentences, passage, claim: source.text };
      }),
  );
  const replies = await infer(reader, batch, inquiries.map(inReplyTo(question, language)));
  const certain = { states: 0, contradicts: 1 };
  const alone = await inferWhere(reader, batch, inquiries, (at) => isDenial(certain, replies[at]!));
  const dismisses = (text: string) =>
    language.signs?.dismissal.test(
      language
        .tokenize(text)
        .map(({ normal }) => normal)
        .join(" "),
    );
  const denials = inquiries.filter(
    ({ passage, claim, nearest }, at) =>
      isDenial(alone[at]!, replies[at]!) ||
      (nearest >= NEARNESS.marked && dismisses(passage) && !dismisses(claim)),
  );
  return batch.texts.map((_, index) =>
    denials
      .filter(({ answer }) => answer === index)
      .map(({ source, sentences }) => ({
        claim: source,
        start: sentences[0]!.start,
        end: sentences.at(-1)!.end,
      })),
  );
}
