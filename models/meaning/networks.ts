/** Chooses a model's encoder and reader, and finds the very same again when the model is loaded. */
import { z } from "zod";
import { openNetwork, ROLES, type Network } from "../compute/onnx/network.js";
import { ModelError } from "../errors.js";
import type { Language } from "../language/index.js";
import type { Resources, TrainOptions } from "../model.js";
import type { Batch } from "../readings/batch.js";
import type { Reader } from "../readings/read.js";

/** The networks that a language names, and that a model can do without. */
export type Role = "encoder" | "reader";

export const storedNetworkSchema = z.object({ name: z.string(), checksum: z.string() });
type StoredNetwork = z.infer<typeof storedNetworkSchema>;

/** Ends the warning of a model that would have used the network. Stored models are known by these. */
export const WITHOUT: Record<Role, string> = {
  encoder: "Without it, meaning is read from word vectors, which is less accurate.",
  reader: "Without it, a denial of the right answer may earn credit.",
};

/** The one that the operator named, else the language's own, or null for `none`. */
export async function networkFor(
  role: Role,
  language: Language,
  resources: Resources,
): Promise<Network | null> {
  const name = resources[role] ?? language[role];
  return name === "none" ? null : openNetwork(role, name, resources.cacheDir);
}

/** The same, and null too if its files cannot be had. */
export function networkIfThere(...[role, language, resources]: Parameters<typeof networkFor>) {
  return networkFor(role, language, resources).catch((error: unknown) => {
    if (error instanceof ModelError && error.code === ROLES[role].code) return null;
    throw error;
  });
}

/** Runs the network once, and gives its name. It throws if it cannot be run. */
export async function tryNetwork(
  role: Role,
  language: Language,
  resources: Resources,
): Promise<string | null> {
  const network = await networkFor(role, language, resources);
  await (role === "encoder" ? network?.read("embed", ["1"]) : network?.read("infer", [["1", "2"]]));
  return network?.name ?? null;
}

export interface Choice extends Pick<TrainOptions, "requiresNetwork"> {
  language: Language;
  resources: Resources;
}

/**
 * The network if it can read the first of the texts, and else a warning. One that has read any of
 * them before is known to work, so its failure is an outage, and is thrown.
 */
export async function chooseNetwork(
  role: Role,
  { language, resources, requiresNetwork }: Choice,
  texts: Batch,
  readerOf: (network: Network) => Reader,
): Promise<{ network: Network | null; warnings: string[] }> {
  const { noun, code } = ROLES[role];
  const without = (why: string) => ({ network: null, warnings: [`${why} ${WITHOUT[role]}`] });
  let reader: Reader | undefined;
  try {
    const network = await networkFor(role, language, resources);
    if (!network) return without(`The ${noun} is turned off.`);
    reader = readerOf(network);
    await texts.beside(texts.entries.slice(0, 1)).read(reader);
    return { network, warnings: [] };
  } catch (error) {
    if (!(error instanceof ModelError && error.code === code)) throw error;
    if (await requiresNetwork?.(resources[role] ?? language[role])) throw error;
    if (reader && (await texts.isAnyStored(reader))) throw error;
    return without(error.message);
  }
}

export async function reopenNetwork(
  role: Role,
  stored: StoredNetwork,
  language: Language,
  resources: Resources,
): Promise<Network> {
  const { noun, code } = ROLES[role];
  const network = await networkFor(role, language, resources);
  if (!network) {
    throw new ModelError(
      code,
      `The model was trained with the ${noun} ${stored.name}, which is turned off. Turn it on, or train the model again without it.`,
    );
  }
  checkSameFiles(stored, network);
  return network;
}

export function checkSameFiles({ name, checksum }: StoredNetwork, network: Network): void {
  if (network.checksum === checksum) return;
  throw new ModelError(
    "RESOURCE_MISMATCH",
    `The model was trained with the ${ROLES[network.role].noun} ${name}, and the files of ${network.name} differ. Name that one, or train the model again.`,
  );
}
