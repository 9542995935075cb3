// A word processor's paragraphs, lists, tables and notes, laid out as a person would type them.
import type { ReadDocument } from "../document.js";
import { asTyped, isFixedWidth, PRIVATE_USE, shownInFont } from "../page/fonts.js";
import { joinSpans, type Span } from "../page/notation.js";
import type { UnreadPart } from "../unread.js";
import { isSeen, type Look } from "./look.js";

export interface Block {
  text: string;
  /** Blocks of one kind follow each other with no empty line. */
  kind?: "item" | "row" | "code";
}

/** A paragraph while it is being read. */
export class Paragraph {
  /** What its text boxes hold, which is put after it. */
  readonly boxes: Block[] = [];
  private readonly spans: (Span & Pick<Look, "font">)[] = [];
  private followsUnseen = false;

  add(text: string, look: Look): void {
    if (text === "") return;
    const { font, script } = look;
    const isShown = isSeen(look);
    if (isShown) {
      // Dropping a word would otherwise leave both of the spaces around it.
      const closesGap = this.followsUnseen && (this.spans.at(-1)?.text ?? " ").endsWith(" ");
      const kept = closesGap ? text.replace(/^ /, "") : text;
      const shown = shownInFont(kept, font);
      this.spans.push({ text: look.isCapitals ? shown.toUpperCase() : shown, script, font });
    }
    this.followsUnseen = !isShown;
  }

  /** `label` is a list item's number or bullet, with its indent. */
  blocks(label = ""): Block[] {
    const text = joinSpans(this.spans);
    const written = this.spans.filter((span) => span.text.trim() !== "");
    if (written.length === 0) return [{ text: "" }, ...this.boxes];
    if (label !== "") return [{ text: `${label} ${text}`, kind: "item" }, ...this.boxes];
    const isCode = written.every(({ font }) => isFixedWidth(font));
    return [{ text, kind: isCode ? "code" : undefined }, ...this.boxes];
  }
}

/** One line with tabs if each cell is one paragraph, and otherwise the cells in turn. */
export function tableRow(cells: Block[][]): Block[] {
  const filled = cells.map((blocks) => blocks.filter(({ text }) => text.trim() !== ""));
  if (cells.length === 1 || filled.some((blocks) => blocks.length > 1)) return cells.flat();
  return [{ text: filled.map(([only]) => only?.text ?? "").join("\t"), kind: "row" }];
}

function joinBlocks(blocks: readonly Block[]): string {
  return blocks
    .map(({ text, kind }, index) => {
      if (text.trim() === "") return "";
      return (kind && kind === blocks[index - 1]?.kind ? "\n" : "\n\n") + text;
    })
    .join("");
}

/** What is found on the way through a document, besides its body. */
export class Findings {
  readonly unread = new Set<UnreadPart>();
  private readonly notes: Block[] = [];

  /** Keeps a footnote or an endnote for the end, and gives the mark that refers to it. */
  note(blocks: Block[]): string {
    const mark = `[${this.notes.length + 1}]`;
    this.notes.push({ text: `${mark} ${joinBlocks(blocks).trim()}`, kind: "item" });
    return mark;
  }

  document(body: Block[]): ReadDocument {
    const whole = asTyped(joinBlocks([...body, { text: "" }, ...this.notes]));
    const text = whole.replace(PRIVATE_USE, "");
    if (text !== whole) this.unread.add("CHARACTERS");
    return { text: text.replace(/\n{3,}/g, "\n\n"), unread: [...this.unread] };
  }
}
