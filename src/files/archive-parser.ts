import { unzipSync } from "fflate";
import { AppError } from "../runtime/errors.js";
import { encryptedFile, formatOf } from "./format.js";
import { MAX_DOCUMENT_BYTES } from "./limits.js";

/** In the general purpose flags of the first file's header. */
const isEncrypted = (bytes: Buffer) => (bytes.readUInt16LE(6) & 1) === 1;

export function parseArchive(bytes: Buffer): Map<string, Uint8Array> {
  if (formatOf(bytes) !== "archive") {
    throw new AppError("FILE_UNSUPPORTED", "This is not a zip of students' files.");
  }
  if (isEncrypted(bytes)) throw encryptedFile();
  const files = new Map<string, Uint8Array>();
  const unpacked = unzipSync(bytes, {
    filter({ name, originalSize }) {
      files.set(name, new Uint8Array());
      return originalSize <= MAX_DOCUMENT_BYTES;
    },
  });
  for (const [name, content] of Object.entries(unpacked)) files.set(name, content);
  return files;
}
