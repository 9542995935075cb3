import escapeHtml from "escape-html";
import { z } from "zod";
import type { LmsFile, Text } from "../coursework.js";

const FORMAT_MOODLE = 0;
export const FORMAT_HTML = 1;

export const seconds = z.number().transform((time) => new Date(time * 1000));
/** Moodle writes "no date" as zero. */
export const optionalSeconds = z
  .number()
  .nullish()
  .transform((time) => (time ? new Date(time * 1000) : null));

export const inSeconds = (date: Date | null) => Math.max(0, Math.floor(Number(date) / 1000));

export const file = z.object({
  filename: z.string(),
  fileurl: z.string(),
  filesize: z.number(),
  timemodified: z.number(),
});

export function asFile({ filename, fileurl, filesize }: z.infer<typeof file>): LmsFile {
  return { name: filename, url: fileurl, size: filesize };
}

export function asText(text: string | null | undefined, format: number | undefined): Text {
  // Moodle's own format is HTML in which line ends count.
  if (format === FORMAT_MOODLE) return { text: (text ?? "").replace(/\n/g, "<br>"), isHtml: true };
  return { text: text ?? "", isHtml: format === FORMAT_HTML };
}

export function commentAsHtml(comment = ""): string {
  return escapeHtml(comment).replace(/\r?\n/g, "<br>");
}

const ESCAPED: Record<string, string> = {
  "<br>": "\n",
  "&lt;": "<",
  "&gt;": ">",
  "&quot;": '"',
  "&#39;": "'",
  "&amp;": "&",
};

/** Undoes `commentAsHtml`. A person's comment keeps its markup, and so equals none of ours. */
export function commentAsWritten(html: string): string {
  return html.replace(/<br>|&(?:lt|gt|quot|#39|amp);/g, (found) => ESCAPED[found] ?? found);
}
