// Walks a .docx file's body. Tracked changes are accepted, and comments and headers are left out.
import type { ReadDocument } from "../document.js";
import { type Block, Findings, Paragraph, tableRow } from "../office/blocks.js";
import { isSeen, type Look } from "../office/look.js";
import {
  attribute,
  byAttribute,
  child,
  children,
  descendants,
  type Element,
} from "../office/xml.js";
import { shownInFont } from "../page/fonts.js";
import { type Colour, colourOf, WHITE } from "../page/visibility.js";
import { groundOf, unreadIn } from "./drawings.js";
import { equationText } from "./equation.js";
import { Fields } from "./fields.js";
import { Numbering } from "./numbering.js";
import { type Parts, partsOf } from "./parts.js";
import { groundIn, property, Styles } from "./styles.js";
import { isDeleted, isOn, valueOf } from "./values.js";

const CHARACTERS: Record<string, string> = {
  tab: "\t",
  ptab: "\t",
  br: "\n",
  cr: "\n",
  noBreakHyphen: "-",
};
/** These only wrap content. */
const WRAPPERS = /^(ins|moveTo|hyperlink|fldSimple|smartTag|customXml|dir|bdo)$/;

export function readWord(archive: Buffer): ReadDocument {
  return new WordReader(partsOf(archive)).read();
}

/** An element's children, with each wrapper replaced by what it shows. */
function contentOf(parent: Element | undefined): Element[] {
  return children(parent).flatMap((each) => {
    if (each.localName === "sdt") {
      const isPlaceholder = isOn(child(each, "sdtPr", "showingPlcHdr"));
      return isPlaceholder ? [] : contentOf(child(each, "sdtContent"));
    }
    if (each.localName === "AlternateContent") {
      // An emoji is plain text only in the form that is kept for older readers.
      const isEmoji = child(each, "Choice", "symEx") !== undefined;
      return contentOf(child(each, isEmoji ? "Fallback" : "Choice"));
    }
    return WRAPPERS.test(each.localName ?? "") ? contentOf(each) : [each];
  });
}

function textOf(piece: Element): string {
  if (piece.localName === "t") return piece.textContent ?? "";
  if (piece.localName !== "sym") return CHARACTERS[piece.localName ?? ""] ?? "";
  const symbol = String.fromCharCode(parseInt(attribute(piece, "char") ?? "", 16));
  return shownInFont(symbol, attribute(piece, "font"));
}

type LookOf = (properties: Element | undefined) => Look;

class WordReader {
  private readonly findings = new Findings();
  private readonly fields = new Fields();
  private readonly styles: Styles;
  private readonly numbering: Numbering;
  private readonly notes: Record<string, Map<string | undefined, Element>>;
  private readonly paper: Colour;

  constructor(private readonly parts: Parts) {
    this.styles = new Styles(parts.styles);
    this.numbering = new Numbering(parts.numbering, this.styles);
    this.paper = colourOf(attribute(child(parts.document, "background"), "color")) ?? WHITE;
    this.notes = {
      footnoteReference: byAttribute(children(parts.footnotes), "id"),
      endnoteReference: byAttribute(children(parts.endnotes), "id"),
    };
  }

  read(): ReadDocument {
    const body = child(this.parts.document, "body");
    if (!body) throw new Error("The file has no body.");
    return this.findings.document(this.blocksIn(body, this.paper));
  }

  private blocksIn(parent: Element | undefined, ground: Colour | undefined): Block[] {
    const blocks: Block[][] = [];
    let paragraph = new Paragraph();
    for (const element of contentOf(parent)) {
      if (element.localName === "tbl") blocks.push(this.table(element, ground));
      if (element.localName === "altChunk") this.findings.unread.add("OBJECT");
      if (element.localName !== "p") continue;

      const own = child(element, "pPr");
      const styles = this.styles.ofParagraph(element);
      const cascade = [own, ...styles.map((style) => child(style, "pPr"))];
      const behind = groundIn(cascade, ground);
      const lookOf: LookOf = (properties) => this.styles.lookOf(properties, styles, behind);
      this.readRuns(element, paragraph, lookOf);

      // A drop cap is a paragraph of its own, and one with no mark runs on into the next.
      const mark = child(own, "rPr");
      const isDropCap = /drop|margin/.test(
        attribute(property(cascade, "framePr"), "dropCap") ?? "",
      );
      if (isDropCap || isDeleted(mark) || lookOf(mark).isHidden) continue;
      blocks.push(paragraph.blocks(this.numbering.next(cascade)));
      paragraph = new Paragraph();
    }
    return [...blocks, paragraph.blocks()].flat();
  }

  private table(table: Element, ground: Colour | undefined): Block[] {
    const isShaded = this.styles
      .chain(valueOf(table, "tblPr", "tblStyle") ?? "")
      .some((style) => descendants(style, "shd").length > 0);
    const named = (parent: Element, name: string) =>
      contentOf(parent).filter(({ localName }) => localName === name);
    const cellBlocks = (cell: Element) => {
      const shading = [child(cell, "tcPr"), child(table, "tblPr")];
      return this.blocksIn(cell, groundIn(shading, isShaded ? undefined : ground));
    };
    return named(table, "tr")
      .filter((row) => !isDeleted(child(row, "trPr")))
      .flatMap((row) => tableRow(named(row, "tc").map(cellBlocks)));
  }

  private readRuns(parent: Element | undefined, paragraph: Paragraph, lookOf: LookOf): void {
    // A run in an equation has two lists of properties, of which Word's own is the second.
    const lookOfRun = (run: Element) => lookOf(children(run, "rPr").at(-1));
    for (const element of contentOf(parent)) {
      if (element.localName === "r") {
        const look = lookOfRun(element);
        for (const piece of contentOf(element)) {
          if (piece.localName === "ruby")
            this.readRuns(child(piece, "rubyBase"), paragraph, lookOf);
          else this.readPiece(piece, paragraph, look);
        }
      } else if (element.localName?.startsWith("oMath") && !this.fields.isInCode) {
        paragraph.add(
          equationText(element, (run) => isSeen(lookOfRun(run))),
          {},
        );
      }
    }
  }

  private readPiece(piece: Element, paragraph: Paragraph, look: Look): void {
    const name = piece.localName ?? "";
    if (name === "fldChar") paragraph.add(this.fields.pass(piece), look);
    if (name === "instrText" && /^\s*EQ\s/.test(piece.textContent ?? "")) {
      this.findings.unread.add("OBJECT");
    }
    if (this.fields.isInCode) return;
    switch (name) {
      case "footnoteReference":
      case "endnoteReference":
        if (isSeen(look)) paragraph.add(this.note(piece), {});
        break;
      case "contentPart":
        this.findings.unread.add("HANDWRITING");
        break;
      case "drawing":
      case "pict":
      case "object":
        if (!look.isHidden) this.readDrawing(piece, paragraph);
        break;
      default:
        paragraph.add(textOf(piece), look);
    }
  }

  private note(reference: Element): string {
    const notes = this.notes[reference.localName ?? ""];
    const id = attribute(reference, "id");
    const note = notes?.get(id);
    notes?.delete(id);
    return note ? this.findings.note(this.blocksIn(note, this.paper)) : "";
  }

  private readDrawing(drawing: Element, paragraph: Paragraph): void {
    const [properties] = descendants(drawing, "docPr", "txbxContent");
    if (/1|true/.test(attribute(properties, "hidden") ?? "")) return;
    const unread = unreadIn(drawing);
    if (unread) this.findings.unread.add(unread);
    for (const box of descendants(drawing, "txbxContent")) {
      paragraph.boxes.push(...this.blocksIn(box, groundOf(drawing)));
    }
  }
}
