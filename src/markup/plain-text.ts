import { parseMarkdown, type Part } from "./markdown.js";
import { inPlaceOfPicture } from "./pictures.js";

const BLOCKS = /^(?:p|h\d|ul|ol|blockquote|table|hr)$/;

function isBlock(part: Part): boolean {
  return part.kind === "code" ? part.block : part.kind === "element" && BLOCKS.test(part.tag);
}

function join(parts: Part[], brief: boolean, between = ""): string {
  return parts
    .map(
      (part, index) =>
        (index === 0 ? "" : between || (isBlock(part) ? "\n\n" : "")) + wordsOf(part, brief),
    )
    .join("");
}

function wordsOf(part: Part, brief: boolean): string {
  switch (part.kind) {
    case "text":
    case "code":
      return part.text;
    case "formula":
      return brief ? part.tex : part.typed;
    case "picture":
      return inPlaceOfPicture(part.description);
    case "link": {
      const words = join(part.parts, brief);
      return brief || part.address.endsWith(words) ? words : `${words} (${part.address})`;
    }
    case "item":
      return `${part.marker} ${join(part.parts, brief, "\n")}`;
    case "element": {
      // Struck words would read as if they stood.
      if (part.tag === "s") return `~~${join(part.parts, brief)}~~`;
      const rows = /^(?:ul|ol|table|thead|tbody)$/.test(part.tag) ? "\n" : "";
      return join(part.parts, brief, part.tag === "tr" ? " | " : rows);
    }
  }
}

/**
 * What staff wrote, for a place that draws no Markdown, such as the gradebook. A picture becomes its
 * description. LaTeX stays as it was typed, since some LMSs typeset it.
 */
export function plainText(markdown: string): string {
  return join(parseMarkdown(markdown), false);
}

/** The same on one line, with no addresses or delimiters, for a menu or an accessible name. */
export function oneLine(markdown: string): string {
  return join(parseMarkdown(markdown), true).replace(/\s+/g, " ").trim();
}
