/** What reads a model's meanings: the encoder, or else word vectors. */
import { z } from "zod";
import type { Network } from "../compute/onnx/network.js";
import type { Language } from "../language/index.js";
import type { Resources } from "../model.js";
import type { Batch } from "../readings/batch.js";
import { encoderReader, meaningFromEncoder, meaningFromWords, type Meaning } from "./meaning.js";
import { chooseNetwork, reopenNetwork, storedNetworkSchema, type Choice } from "./networks.js";

export const meaningSourceSchema = z.discriminatedUnion("type", [
  storedNetworkSchema.extend({ type: z.literal("encoder") }),
  z.object({ type: z.literal("word-vectors"), checksum: z.string() }),
]);
export type MeaningSource = z.infer<typeof meaningSourceSchema>;

export interface OpenMeaning {
  read: Meaning;
  encoder: Network | null;
}

export interface ChosenMeaning extends OpenMeaning {
  source: MeaningSource;
  warnings: string[];
}

export async function wordMeaning(
  { language, resources }: Choice,
  warnings: string[] = [],
): Promise<ChosenMeaning> {
  const vectors = await language.openVectors(resources);
  const source = { type: "word-vectors", checksum: vectors.checksum } as const;
  return { source, read: meaningFromWords(vectors, language), encoder: null, warnings };
}

export async function bestMeaning(choice: Choice, texts: Batch): Promise<ChosenMeaning> {
  const { language } = choice;
  const { network: encoder, warnings } = await chooseNetwork("encoder", choice, texts, (network) =>
    encoderReader(network, language),
  );
  if (!encoder) return wordMeaning(choice, warnings);
  const source = { type: "encoder", name: encoder.name, checksum: encoder.checksum } as const;
  return { source, read: meaningFromEncoder(encoder, language), encoder, warnings };
}

export async function reopenMeaning(
  source: MeaningSource,
  language: Language,
  resources: Resources,
): Promise<OpenMeaning> {
  if (source.type === "word-vectors") {
    const vectors = await language.openVectors(resources, source.checksum);
    return { read: meaningFromWords(vectors, language), encoder: null };
  }
  const encoder = await reopenNetwork("encoder", source, language, resources);
  return { read: meaningFromEncoder(encoder, language), encoder };
}
