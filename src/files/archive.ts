import { checkFileSize, MAX_TABLE_BYTES } from "./limits.js";
import { readInOwnProcess } from "./reader-client.js";

/** A zip's files by their paths. One that is too large for a document is there with no bytes. */
export async function readArchive(bytes: Uint8Array): Promise<Map<string, Uint8Array>> {
  checkFileSize(bytes.length, MAX_TABLE_BYTES);
  return readInOwnProcess({ kind: "archive", bytes });
}
