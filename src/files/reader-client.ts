import pLimit from "p-limit";
import { ProcessEnded, Subprocess } from "../../models/subprocess.js";
import { AppError } from "../runtime/errors.js";
import type { ReadDocument } from "./document.js";
import { MAX_READING_MEMORY, MAX_READING_SECONDS, megabytes } from "./limits.js";
import type { Preview } from "./table-preview.js";
import type { Table } from "./table.js";

export interface ReadOptions {
  /** For a text file that is not UTF-8, such as `windows-1252`. */
  encoding?: string;
}

export interface TableOptions extends ReadOptions {
  /** The name of a workbook's sheet. */
  sheet?: string;
  /** For answers that are themselves HTML, as in a course on web design. */
  keepHtml?: boolean;
}

interface Results {
  table: Table;
  preview: Preview;
  document: ReadDocument;
  archive: Map<string, Uint8Array>;
}

export interface ReadRequest<Kind extends keyof Results = keyof Results> extends TableOptions {
  kind: Kind;
  bytes: Uint8Array;
  /** The names whose columns a preview looks for. */
  criteria?: string[];
}

const inTurn = pLimit(2);
const MAX_WAITING_FILES = 100;

/**
 * Parses a file in a process of its own, so that no file can stall or exhaust the caller. A thread
 * would not do: its memory limit leaves out the buffers that a compressed stream unpacks into.
 */
export async function readInOwnProcess<Kind extends keyof Results>(
  request: ReadRequest<Kind>,
): Promise<Results[Kind]> {
  if (inTurn.pendingCount >= MAX_WAITING_FILES) {
    throw new AppError(
      "RATE_LIMITED",
      "Many files are waiting to be read. Try again in a minute.",
      {
        retryable: true,
      },
    );
  }
  return inTurn(askReader<Kind>, request);
}

async function askReader<Kind extends keyof Results>(
  request: ReadRequest<Kind>,
): Promise<Results[Kind]> {
  const reader = new Subprocess<ReadRequest<Kind>, Results[Kind]>(
    new URL("./reader-process.js", import.meta.url),
    // The parsers have no use for the server's secrets.
    { env: { NODE_OPTIONS: process.env.NODE_OPTIONS }, errors: [AppError] },
  );
  try {
    return await reader.call(request);
  } catch (error) {
    const signal = error instanceof ProcessEnded && error.signal;
    throw signal === "SIGKILL" || signal === "SIGABRT" ? tooComplex(request.kind) : error;
  } finally {
    reader.stop();
  }
}

function tooComplex(kind: keyof Results): AppError {
  return new AppError(
    "FILE_TOO_LARGE",
    `The file takes more than ${MAX_READING_SECONDS} seconds or ${megabytes(MAX_READING_MEMORY)} ` +
      `of memory to read. Save it in a plainer format, such as ${kind === "document" ? ".txt" : "CSV"}.`,
  );
}
