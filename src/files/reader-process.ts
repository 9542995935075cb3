// Reads the one file that its parent sends, and waits to be ended.
import { Worker } from "node:worker_threads";
import { serve } from "../../models/subprocess.js";
import { AppError } from "../runtime/errors.js";
import type { ReadRequest } from "./reader-client.js";

new Worker(new URL("./reader-guard.js", import.meta.url)).unref();

async function parserFor({ kind, bytes, ...options }: ReadRequest) {
  if (kind === "document") {
    const { parseDocument } = await import("./document-parser.js");
    return () => parseDocument(Buffer.from(bytes), options.encoding);
  }
  if (kind === "archive") {
    const { parseArchive } = await import("./archive-parser.js");
    return () => Promise.resolve(parseArchive(Buffer.from(bytes)));
  }
  const { parseTable } = await import("./table-parser.js");
  const parse = () => parseTable(Buffer.from(bytes), options);
  if (kind === "table") return parse;
  const { previewOf } = await import("./table-preview.js");
  return async () => previewOf(await parse(), options.criteria);
}

serve(async (request: ReadRequest) => {
  const parse = await parserFor(request);
  try {
    return await parse();
  } catch (error) {
    if (error instanceof AppError) throw error;
    throw new AppError(
      "FILE_DAMAGED",
      "The file is damaged or incomplete. Open it, save a new copy, and use that.",
    );
  }
});
