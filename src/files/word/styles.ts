// The properties of a paragraph or run, through the styles that it inherits (ECMA-376 §17.7.2).
import type { Look } from "../office/look.js";
import { attribute, byAttribute, child, children, type Element } from "../office/xml.js";
import type { Script } from "../page/notation.js";
import { type Colour, colourOf, WHITE } from "../page/visibility.js";
import { isOn, valueOf } from "./values.js";

const SCRIPTS: Record<string, Script> = { superscript: "raised", subscript: "lowered" };
const HIGHLIGHTS: Record<string, Colour> = { white: WHITE, black: [0, 0, 0] };
/** In half points. Text that is lifted this far by hand is meant as a superscript. */
const LEAST_LIFT = 6;
/** A text's `alpha` is its transparency, in thousandths of a per cent. */
const WHOLLY_TRANSPARENT = "100000";

/** Lists of properties, the one that wins first. */
export type Cascade = (Element | undefined)[];

export function property(cascade: Cascade, ...path: string[]): Element | undefined {
  return cascade.map((properties) => child(properties, ...path)).find(Boolean);
}

/** The colour behind a text, given the one behind what holds it. */
export function groundIn(cascade: Cascade, behind: Colour | undefined): Colour | undefined {
  const shading = property(cascade, "shd");
  const pattern = valueOf(shading) ?? "clear";
  if (pattern !== "clear" && pattern !== "nil") return undefined;
  return colourOf(attribute(shading, "fill")) ?? behind;
}

export class Styles {
  private readonly byId: Map<string | undefined, Element>;
  private readonly usual: string | undefined;
  private readonly defaults: Element | undefined;

  constructor(part: Element | undefined) {
    const styles = children(part, "style");
    const isUsual = (style: Element) =>
      attribute(style, "type") === "paragraph" && /1|true/.test(attribute(style, "default") ?? "");
    this.byId = byAttribute(styles, "styleId");
    this.usual = attribute(styles.find(isUsual), "styleId");
    this.defaults = child(part, "docDefaults", "rPrDefault", "rPr");
  }

  /** A style, and those that it is based on. */
  chain(id: string | undefined): Element[] {
    const chain = new Set<Element>();
    for (let style = this.byId.get(id); style && !chain.has(style);) {
      chain.add(style);
      style = this.byId.get(valueOf(style, "basedOn"));
    }
    return [...chain];
  }

  ofParagraph(paragraph: Element): Element[] {
    return this.chain(valueOf(paragraph, "pPr", "pStyle") ?? this.usual);
  }

  lookOf(own: Element | undefined, paragraphStyles: Element[], behind?: Colour): Look {
    const styles = [...this.chain(valueOf(own, "rStyle")), ...paragraphStyles];
    const cascade = [own, ...styles.map((style) => child(style, "rPr")), this.defaults];
    const value = (name: string) => valueOf(property(cascade, name));
    const has = (...path: string[]) => isOn(property(cascade, ...path));
    const highlight = value("highlight") ?? "none";
    const isLifted = Number(value("position")) >= LEAST_LIFT;
    const isUnpainted = has("textFill", "noFill") && !has("textOutline", "solidFill");
    const fill = children(property(cascade, "textFill", "solidFill"))[0];
    const isClear = valueOf(fill, "alpha") === WHOLLY_TRANSPARENT;
    return {
      isHidden: has("vanish") || isUnpainted || isClear,
      isCapitals: has("caps"),
      isStruck: has("strike") || has("dstrike"),
      script: SCRIPTS[value("vertAlign") ?? ""] ?? (isLifted ? "raised" : undefined),
      size: Number(value("sz")) / 2 || undefined,
      font: attribute(property(cascade, "rFonts"), "ascii"),
      colour: colourOf(value("color")),
      ground: highlight === "none" ? groundIn(cascade, behind) : HIGHLIGHTS[highlight],
    };
  }
}
