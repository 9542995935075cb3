import { checkFileSize, MAX_DOCUMENT_BYTES } from "./limits.js";
import { readInOwnProcess, type ReadOptions } from "./reader-client.js";

export { MAX_DOCUMENT_BYTES };

/** Reads the text of a .txt, .docx or .pdf file. */
export async function readDocument(bytes: Uint8Array, options: ReadOptions = {}): Promise<string> {
  checkFileSize(bytes.length, MAX_DOCUMENT_BYTES);
  return readInOwnProcess({ kind: "document", bytes, encoding: options.encoding });
}
