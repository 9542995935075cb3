import { z } from "zod";
import type { Direction } from "./operations.js";

const count = z.int().min(0).max(100_000);
/** The kernels work on four floats at a time. */
const width = z.int().min(4).max(1024).multipleOf(4);
const convolution = z.object({ window: z.int().min(1).max(15), filters: width });
export type Convolution = z.infer<typeof convolution>;

export const architectureSchema = z
  .object({
    /** The width of a word vector. */
    dimensions: count.min(1),
    /** How many pieces of words have a learned vector, which is added to the pretrained one. */
    pieces: count,
    convolution: convolution.nullable(),
    /** What the LSTM and the pooling run over. A sentence is the mean of its words. */
    unit: z.enum(["word", "sentence"]),
    sentenceFeatures: count,
    /** A second convolution, whose windows are of sentences. */
    sentenceConvolution: convolution.optional(),
    /** In each direction. */
    lstmUnits: width.nullable(),
    readsForwardOnly: z.boolean().optional(),
    attentionUnits: width.nullable(),
    /** Pooling that is done beside attention, or instead of it. */
    pooling: z.enum(["max", "mean", "padded-mean", "last"]).nullable(),
    /** Pools in place of all that: a layer of BERT, of which only the first token's state is wanted. */
    bertLayer: z.object({ heads: count.min(1), wideUnits: count.min(1) }).optional(),
    textFeatures: count,
    /** One output is a sigmoid. More are a softmax over evenly spaced levels. */
    outputs: count.min(1),
  })
  .refine(
    (parts) => parts.bertLayer ?? parts.convolution ?? (parts.unit === "word" && parts.lstmUnits),
    "Nothing reads the words.",
  )
  .refine(
    (parts) => parts.bertLayer ?? parts.attentionUnits ?? parts.pooling,
    "Nothing pools the text.",
  )
  .refine(
    (parts) => parts.unit === "sentence" || parts.sentenceFeatures === 0,
    "Sentence features need sentences.",
  );

export type Architecture = z.infer<typeof architectureSchema>;

export function directionsOf({ readsForwardOnly }: Architecture): Direction[] {
  return readsForwardOnly ? ["forward"] : ["forward", "backward"];
}
