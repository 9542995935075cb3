// An answer that another system took in: typed text and any number of files, read as one text.
import { extname } from "node:path";
import { zipSync } from "fflate";
import type { Text } from "../../lti/coursework/coursework.js";
import { MAX_TEXT_LENGTH } from "../../models/question.js";
import { MAX_DOCUMENT_BYTES, readDocument } from "../files/document.js";
import { htmlAsText } from "../files/html.js";
import { megabytes } from "../files/limits.js";
import { describeUnread, type UnreadPart } from "../files/unread.js";
import { AppError } from "../runtime/errors.js";

export type OutsideFile = { name: string } & (
  { bytes: Uint8Array } | { missing: "TOO_LARGE" | "GONE" | "EMPTY" }
);

export interface ReadAnswer {
  text: string;
  /** What a marker opens. With a `problem`, the answer goes to a person. */
  original?: { name: string; bytes: Uint8Array; unread: UnreadPart[]; problem: string | null };
}

/** Markup beyond this is cut before it is parsed. Pasted pictures, which are most of it, go first. */
const LONGEST_HTML = 20 * MAX_TEXT_LENGTH;
const MOST_FILES = 20;
const EMBEDDED = /<(?:img|video|audio|iframe|object|embed|svg|math)\b/i;
const OPENS_SAFELY = /^\.(?:txt|docx|odt|pdf)$/;
const LOOK = "Look at the original before you mark.";

const MISSING = {
  TOO_LARGE: `It is larger than the limit of ${megabytes(MAX_DOCUMENT_BYTES)}.`,
  EMPTY: `It is empty, or larger than the limit of ${megabytes(MAX_DOCUMENT_BYTES)}.`,
  GONE: "The LMS no longer has it.",
};
const UNREADABLE: Partial<Record<AppError["code"], string>> = {
  FILE_UNSUPPORTED: "Only .docx, .odt, .pdf and text files can be read.",
  FILE_ENCRYPTED: "It has a password.",
  FILE_ENCODING: "It is not UTF-8 text.",
  FILE_HAS_NO_TEXT: "It holds no text. It may be a scan or a photo.",
  FILE_TOO_LARGE: "It is too long or too large.",
};

export function plainTextOf({ text, isHtml }: Text): string {
  const markup = () => text.replace(/"data:[^"]*"/g, '""').slice(0, LONGEST_HTML);
  return (isHtml ? htmlAsText(markup()) : text.trim()).replace(/[\0\p{Surrogate}]/gu, "");
}

/** A student's file name may hold their own, so messages give its place and ending. */
function endingOf(name: string): string {
  const ending = extname(name).toLowerCase();
  return /^\.[a-z\d]{1,4}$/.test(ending) ? ending : "";
}

async function readFile(file: OutsideFile, called: string) {
  const unreadable = (why: string) => ({
    text: "",
    unread: [],
    problem: `${called} could not be read. ${why}`,
  });
  if ("missing" in file) return unreadable(MISSING[file.missing]);
  try {
    const read = await readDocument(file.bytes);
    return { ...read, problem: describeUnread(read.unread) };
  } catch (error) {
    if (!(error instanceof AppError) || error.retryable) throw error;
    return unreadable(UNREADABLE[error.code] ?? "It is damaged.");
  }
}

/** Anything but one plain document goes in a zip, so that no page or program opens by a click. */
function packed(files: OutsideFile[], note: string): { name: string; bytes: Uint8Array } {
  const held = files.flatMap((file, place) =>
    "bytes" in file ? { name: `file ${place + 1}${endingOf(file.name)}`, bytes: file.bytes } : [],
  );
  const [only, another] = held;
  if (!only) return { name: "note.txt", bytes: Buffer.from(note) };
  if (!another && OPENS_SAFELY.test(endingOf(only.name))) return only;
  const entries = Object.fromEntries(held.map(({ name, bytes }) => [name, bytes]));
  return { name: "files.zip", bytes: zipSync(entries, { level: 0 }) };
}

export async function readOutsideAnswer(answer: {
  text: Text;
  files: OutsideFile[];
  isOtherMedium?: boolean;
}): Promise<ReadAnswer> {
  const files = answer.files.slice(0, MOST_FILES);
  const read = [];
  for (const [place, file] of files.entries()) {
    const ending = endingOf(file.name);
    const called =
      (files.length > 1 ? `File ${place + 1}` : "The file") + (ending && ` (${ending})`);
    read.push(await readFile(file, called));
  }
  const texts = [plainTextOf(answer.text), ...read.map(({ text }) => text)];
  const whole = texts.filter(Boolean).join("\n\n");
  const problems = [
    answer.isOtherMedium && "It was handed in as a link, a recording or an annotation.",
    answer.text.isHtml &&
      EMBEDDED.test(answer.text.text) &&
      "The typed text holds a picture, a formula or other media.",
    ...read.map(({ problem }) => problem),
    answer.files.length > MOST_FILES && `Only the first ${MOST_FILES} files were read.`,
    whole.length > MAX_TEXT_LENGTH &&
      `Only its first ${MAX_TEXT_LENGTH.toLocaleString("en")} characters are here.`,
  ].filter((problem) => typeof problem === "string");
  const text = whole.slice(0, MAX_TEXT_LENGTH).replace(/\p{Surrogate}$/u, "");
  if (files.length === 0 && problems.length === 0) return { text };
  const problem = problems.length > 0 ? [...new Set(problems), LOOK].join(" ") : null;
  const parts = [...new Set(read.flatMap(({ unread }) => unread))];
  const unread: UnreadPart[] = problem && parts.length === 0 ? ["OBJECT"] : parts;
  return { text, original: { ...packed(files, problem ?? ""), unread, problem } };
}
