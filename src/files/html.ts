import { compile, type FormatCallback } from "html-to-text";
import { isOnlineText } from "./moodle-export.js";
import type { Table } from "./table.js";

/** An editor's output opens with a block and closes it. Tags within a sentence are the student's. */
const FROM_AN_EDITOR =
  /^\s*<(p|div|span|ul|ol|h[1-6]|table|pre|blockquote)(\s[^<>]*)?>[^]*<\/\1\s*>/i;

const LEVEL = "0123456789+-−=()";
const SHIFTED = { "^": "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾", _: "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎" };

/** Without this, 10<sup>8</sup> would be read as 108. */
function shifted(sign: keyof typeof SHIFTED): FormatCallback {
  return (element, walk, builder) => {
    builder.pushWordTransform((word) => {
      const places = word.split("").map((character) => LEVEL.indexOf(character));
      if (!places.includes(-1)) return places.map((place) => SHIFTED[sign][place]).join("");
      return /^(st|nd|rd|th)$/.test(word) ? word : sign + word;
    });
    walk(element.children, builder);
    builder.popWordTransform();
  };
}

const textOf = compile({
  wordwrap: false,
  // Deeper nesting would overflow the stack.
  limits: { maxDepth: 500 },
  formatters: { raised: shifted("^"), lowered: shifted("_") },
  selectors: [
    { selector: "sup", format: "raised" },
    { selector: "sub", format: "lowered" },
    { selector: "a", options: { ignoreHref: true } },
    { selector: "ul", options: { itemPrefix: "- " } },
    ...["blockquote", "h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({
      selector,
      format: "paragraph",
    })),
    ...["tr", "td", "th"].map((selector) => ({ selector, format: "block" })),
    ...["img", "hr", "s", "del", "strike"].map((selector) => ({ selector, format: "skip" })),
  ],
});

/** The text that a browser would show. */
export function htmlAsText(html: string): string {
  return textOf(html).replaceAll("\u00a0", " ").trim();
}

export function isHtmlCell(headings: readonly string[], column: number, cell: string): boolean {
  return (isOnlineText(headings, column) ? /[<&]/ : FROM_AN_EDITOR).test(cell);
}

/** Puts in place of each cell of HTML the text that a browser would show. */
export function withHtmlAsText(table: Table): Table {
  const columns = new Set<number>();
  const read = (cell: string, column: number) => {
    if (!isHtmlCell(table.headings, column, cell)) return cell;
    columns.add(column);
    return htmlAsText(cell);
  };
  const rows = table.rows.map((row) => ({ ...row, cells: row.cells.map(read) }));
  return { ...table, rows, htmlColumns: [...columns] };
}
