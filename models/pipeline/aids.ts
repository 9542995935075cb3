/** What a model reads with, beside its members. */
import type { Network } from "../compute/onnx/network.js";
import type { GuardSetting } from "../guards/guards.js";
import { networkIfThere, type Choice } from "../meaning/networks.js";
import type { OpenMeaning } from "../meaning/source.js";
import type { ValueKey } from "../values/value-key.js";

export type Aids = Omit<GuardSetting, "question" | "language">;

export async function aidsOf(
  { language, resources }: Choice,
  meaning: OpenMeaning | null,
  reader: Network | null,
  values: ValueKey | null,
): Promise<Aids> {
  // The screen needs the encoder even where the members do without it.
  const encoder =
    meaning?.encoder ?? (reader && (await networkIfThere("encoder", language, resources)));
  return { meaning: meaning?.read ?? null, encoder, reader, values };
}
