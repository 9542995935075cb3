// Walks an .odt file's body. Tracked changes are accepted, and comments and headers are left out.
import { posix } from "node:path";
import type { ReadDocument } from "../document.js";
import { encryptedFile } from "../format.js";
import { type Block, Findings, Paragraph, tableRow } from "../office/blocks.js";
import { isSeen, type Look } from "../office/look.js";
import {
  attribute,
  byAttribute,
  child,
  children,
  descendants,
  type Element,
  isElement,
  points,
  readPart,
} from "../office/xml.js";
import { colourOf, isDecoration, WHITE } from "../page/visibility.js";
import { controlText, fieldmarkText } from "./controls.js";
import { Counter } from "./counter.js";
import { formulaText } from "./formula.js";
import { Styles } from "./styles.js";

const UNSEEN =
  /^(tracked-changes|annotation|placeholder|ruby-text|number|forms|script|event-listeners|.*-(source|decls))$/;
const SHAPE =
  /^(frame|g|custom-shape|rect|line|connector|polyline|polygon|path|circle|ellipse|caption)$/;
const LONGEST_SPACE = 200;

export function readOdt(archive: Buffer): ReadDocument {
  const manifest = readPart(archive, "META-INF/manifest.xml");
  if (descendants(manifest, "encryption-data").length > 0) throw encryptedFile();
  return new OdtReader(archive).read();
}

function isUnseen(element: Element): boolean {
  const says = (name: string) => attribute(element, name) === "true";
  const isHidden = says("is-hidden") || attribute(element, "display") === "none";
  return isHidden || says("showing-place-holder") || UNSEEN.test(element.localName ?? "");
}

class OdtReader {
  private readonly findings = new Findings();
  private readonly body: Element | undefined;
  private readonly styles: Styles;
  private readonly paper: Look;
  private readonly controls: Map<string | undefined, Element>;
  private readonly headings: Counter;
  /** By each list's id, and by each style for the latest list that has it. */
  private readonly counters = new Map<string | undefined, Counter>();

  constructor(private readonly archive: Buffer) {
    const [content, common] = [readPart(archive, "content.xml"), readPart(archive, "styles.xml")];
    const [page] = descendants(common, "page-layout-properties");
    this.body = child(content, "body", "text");
    this.styles = new Styles(common, content);
    this.paper = { ground: colourOf(attribute(page, "background-color")) ?? WHITE };
    this.headings = new Counter(this.styles.outline);
    const forms = children(child(this.body, "forms"));
    this.controls = byAttribute(
      forms.flatMap((form) => children(form)),
      "id",
    );
  }

  read(): ReadDocument {
    if (!this.body) throw new Error("The file has no body.");
    return this.findings.document(this.blocksIn(this.body, this.paper));
  }

  private blocksIn(parent: Element | undefined, look: Look): Block[] {
    return children(parent).flatMap((element) => this.blocksOf(element, look));
  }

  private blocksOf(element: Element, look: Look, label?: string): Block[] {
    const name = element.localName ?? "";
    if (isUnseen(element)) return [];
    if (name === "list") return this.list(element, look, this.counterFor(element), 0);
    if (name === "table-row") {
      const cellBlocks = (cell: Element) =>
        this.blocksIn(cell, this.styles.lookIn(cell, "table-cell", look));
      return tableRow(children(element, "table-cell").map(cellBlocks));
    }
    const paragraph = new Paragraph();
    if (name === "p" || name === "h") {
      if (children(element, "hidden-paragraph").some(isUnseen)) return [];
      this.readText(element, paragraph, this.styles.lookIn(element, "paragraph", look));
      return paragraph.blocks(label ?? this.headingLabel(element));
    }
    if (!SHAPE.test(name) && name !== "control") return this.blocksIn(element, look);
    this.readInline(element, paragraph, look);
    return paragraph.blocks();
  }

  private headingLabel(heading: Element): string {
    if (heading.localName !== "h" || !this.styles.outline) return "";
    if (attribute(heading, "is-list-header") === "true") return "";
    return this.headings.next(Number(attribute(heading, "outline-level") ?? 1) - 1);
  }

  private counterFor(list: Element): Counter {
    const [first] = descendants(list, "p");
    const inherited = first ? this.styles.chain(first, "paragraph") : [];
    const style =
      attribute(list, "style-name") ??
      inherited.map((each) => attribute(each, "list-style-name")).find(Boolean);
    const goesOn = attribute(list, "continue-numbering") === "true";
    const earlier = attribute(list, "continue-list") ?? (goesOn ? style : undefined);
    const counter =
      (earlier === undefined ? undefined : this.counters.get(earlier)) ??
      new Counter(this.styles.lists.get(style));
    this.counters.set(style, counter).set(attribute(list, "id"), counter);
    return counter;
  }

  private list(list: Element, look: Look, counter: Counter, level: number): Block[] {
    return children(list).flatMap((item) =>
      children(item)
        .filter((element) => !isUnseen(element) && element.localName !== "soft-page-break")
        .flatMap((element, index) => {
          if (element.localName === "list") return this.list(element, look, counter, level + 1);
          const isCounted = index === 0 && item.localName === "list-item";
          const label = isCounted ? counter.item(level, attribute(item, "start-value")) : "";
          return this.blocksOf(element, look, label);
        }),
    );
  }

  private readText(parent: Element, paragraph: Paragraph, look: Look): void {
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (isElement(node)) this.readInline(node, paragraph, look);
      else if (node.nodeType !== node.COMMENT_NODE) {
        // White space counts once, and not at all where a paragraph opens (§6.1.2).
        const opens = node === parent.firstChild && /^[ph]$/.test(parent.localName ?? "");
        const text = (node.nodeValue ?? "").replace(/[ \t\r\n]+/g, " ");
        paragraph.add(opens ? text.replace(/^ /, "") : text, look);
      }
    }
  }

  private readInline(element: Element, paragraph: Paragraph, look: Look): void {
    if (isUnseen(element)) return;
    const text = this.standsFor(element);
    if (text !== undefined) paragraph.add(text, look);
    else if (element.localName === "note") {
      const body = child(element, "note-body");
      if (isSeen(look)) paragraph.add(this.findings.note(this.blocksIn(body, this.paper)), {});
    } else if (SHAPE.test(element.localName ?? "")) {
      if (!look.isHidden) this.readShape(element, paragraph, look);
    } else this.readText(element, paragraph, this.styles.lookIn(element, "text", look));
  }

  /** The text of an element that has none inside it. */
  private standsFor(element: Element): string | undefined {
    switch (element.localName) {
      case "s":
        return " ".repeat(Math.min(Number(attribute(element, "c") ?? 1), LONGEST_SPACE));
      case "tab":
        return "\t";
      case "line-break":
        return "\n";
      case "control":
        return controlText(this.controls.get(attribute(element, "control")));
      case "fieldmark":
        return fieldmarkText(element);
      default:
        return undefined;
    }
  }

  private readShape(shape: Element, paragraph: Paragraph, around: Look): void {
    const object = child(shape, "object");
    const path = posix.join(attribute(object, "href") ?? "", "content.xml");
    const embedded = object && (children(object)[0] ?? readPart(this.archive, path));
    if (embedded?.localName === "math") {
      paragraph.add(formulaText(embedded), {});
      return;
    }

    const ground = this.styles.groundIn(shape, around.ground);
    const inside = this.blocksIn(child(shape, "text-box") ?? shape, { ground });
    paragraph.boxes.push(...inside);
    const side = (name: string) => Math.abs(points(attribute(shape, name)));
    const extent = (from: string, to: string) => Math.abs(side(to) - side(from));
    if (isDecoration(side("width") || extent("x1", "x2"), side("height") || extent("y1", "y2")))
      return;

    const { unread } = this.findings;
    const outline = attribute(child(shape, "enhanced-geometry"), "type") ?? shape.localName ?? "";
    const holdsText = inside.some(({ text }) => text.trim() !== "");
    if (child(embedded, "body", "chart")) unread.add("DIAGRAM");
    else if (object ?? child(shape, "object-ole") ?? child(shape, "plugin")) unread.add("OBJECT");
    else if (child(shape, "image")) unread.add("PICTURE");
    else if (outline === "g" || (!holdsText && !/frame|rect/i.test(outline))) unread.add("DIAGRAM");
  }
}
