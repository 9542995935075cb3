/** Asks the reader whether passages of answers state or contradict claims. */
import type { Network } from "../compute/onnx/network.js";
import type { Language } from "../language/index.js";
import type { Question } from "../question.js";
import type { Batch } from "../readings/batch.js";
import { floatsOf, type Reader } from "../readings/read.js";

export interface Inquiry {
  /** The answer's place in the batch. */
  answer: number;
  passage: string;
  claim: string;
}

/** Each is a chance. */
export interface Inference {
  states: number;
  contradicts: number;
}

/** The end of a long question is what it asks. */
const QUESTION_CHARACTERS = 200;
const LONGEST_PART = 1_000;

const tidy = (text: string) => text.replace(/\s+/g, " ").trim().slice(0, LONGEST_PART);

/** Its texts are pairs of a passage and a claim, as JSON. */
export function inferenceReader(reader: Network): Reader<[string, string]> {
  return {
    identity: `${reader.identity} infers`,
    inputOf: (pair) => JSON.parse(pair) as [string, string],
    read: async (pairs) =>
      (await reader.read("infer", pairs)).map(
        (each) => new Uint8Array(Float32Array.from(each).buffer),
      ),
  };
}

export const asPair = (passage: string, claim: string): string =>
  JSON.stringify([tidy(passage), tidy(claim)]);

/** Each pair is a reading of its own, so a new key point or mark leaves the others' as they are. */
export async function infer(
  reader: Network,
  batch: Batch,
  inquiries: readonly Inquiry[],
): Promise<Inference[]> {
  const pairs = inquiries.map(({ answer, passage, claim }) => ({
    text: asPair(passage, claim),
    submitted: batch.entries[answer]!.submitted,
  }));
  return (await batch.beside(pairs).read(inferenceReader(reader))).map((reading) => {
    const [states = 0, contradicts = 0] = floatsOf(reading);
    return { states, contradicts };
  });
}

/** Puts the question before a passage, so that "It does" or "The tilt" says something. */
export function inReplyTo(
  { text = "" }: Question,
  language: Language,
): (inquiry: Inquiry) => Inquiry {
  const sentences = language.splitSentences(text).map(({ start, end }) => text.slice(start, end));
  const asked = sentences.findLast((each) => /[?？؟]$/.test(each)) ?? sentences.at(-1) ?? "";
  const lead = asked.length <= QUESTION_CHARACTERS ? asked : "";
  return (inquiry) => ({ ...inquiry, passage: `${lead} ${inquiry.passage}` });
}

/** Reads only the inquiries that are wanted, and gives the others nothing. */
export async function inferWhere(
  reader: Network,
  batch: Batch,
  inquiries: readonly Inquiry[],
  isWanted: (index: number) => boolean,
): Promise<Inference[]> {
  const wanted = [...inquiries.keys()].filter(isWanted);
  const found = await infer(
    reader,
    batch,
    wanted.map((index) => inquiries[index]!),
  );
  const all = inquiries.map(() => ({ states: 0, contradicts: 0 }));
  wanted.forEach((index, at) => (all[index] = found[at]!));
  return all;
}

/** Either reading alone often finds a contradiction where two things merely differ. */
export const isDenial = (alone: Inference, inReply: Inference): boolean =>
  Math.sqrt(alone.contradicts * inReply.contradicts) > 0.8;
