/** The mean state of the reader's middle layers, which shows how well a text is written. */
import type { Network } from "../compute/onnx/network.js";
import type { Reader } from "../readings/read.js";

/** More than the reader takes in. */
const OPENING_CHARACTERS = 4_000;

export function impressionReader(reader: Network): Reader<string> {
  return {
    identity: `${reader.identity} describes`,
    inputOf: (text) => text.slice(0, OPENING_CHARACTERS).replace(/\s+/g, " ").trim() || null,
    read: async (texts) =>
      (await reader.read("describe", texts)).map(
        ({ buffer, byteOffset, byteLength }) => new Uint8Array(buffer, byteOffset, byteLength),
      ),
  };
}
