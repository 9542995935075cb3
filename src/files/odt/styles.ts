// How text looks in an OpenDocument file (ODF 1.3, part 3, §16).
import type { Look } from "../office/look.js";
import { attribute, byAttribute, child, children, type Element, points } from "../office/xml.js";
import type { Script } from "../page/notation.js";
import { type Colour, colourOf } from "../page/visibility.js";

export class Styles {
  private readonly byName = new Map<string, Element>();
  private readonly fonts: Map<string | undefined, Element>;
  readonly lists: Map<string | undefined, Element>;
  readonly outline: Element | undefined;

  constructor(common: Element | undefined, content: Element | undefined) {
    // The automatic styles of styles.xml are for headers, and reuse the body's names.
    const all = [child(common, "styles"), child(content, "automatic-styles")];
    const named = (name: string) => all.flatMap((styles) => children(styles, name));
    for (const style of named("style")) {
      this.byName.set(keyOf(attribute(style, "family"), attribute(style, "name")), style);
    }
    this.fonts = byAttribute(children(child(content, "font-face-decls")), "name");
    this.lists = byAttribute(named("list-style"), "name");
    [this.outline] = named("outline-style");
  }

  /** An element's style, and those that it inherits from. */
  chain(element: Element, family: string): Element[] {
    const chain = new Set<Element>();
    let style = this.byName.get(keyOf(family, attribute(element, "style-name")));
    while (style && !chain.has(style)) {
      chain.add(style);
      style = this.byName.get(keyOf(family, attribute(style, "parent-style-name")));
    }
    return [...chain];
  }

  /** The colour behind a shape's text, where that is known. A frame with no fill has its page's. */
  groundIn(shape: Element, behind: Colour | undefined): Colour | undefined {
    const properties = this.chain(shape, "graphic").flatMap((style) => children(style));
    const value = (name: string) => properties.map((each) => attribute(each, name)).find(Boolean);
    const isSeenThrough =
      value("background-color") === "transparent" ||
      parseFloat(value("background-transparency") ?? "0") > 0 ||
      parseFloat(value("opacity") ?? "100") < 100;
    if (isSeenThrough) return undefined;
    if (value("fill") === "solid") return colourOf(value("fill-color"));
    if (value("fill") !== undefined || shape.localName !== "frame") return undefined;
    return colourOf(value("background-color")) ?? behind;
  }

  /** The look inside an element, given the look around it. */
  lookIn(element: Element, family: string, around: Look): Look {
    const properties = this.chain(element, family).flatMap((style) => children(style));
    const value = (name: string) => properties.map((each) => attribute(each, name)).find(Boolean);
    const inherit = <T>(name: string, read: (value: string) => T, outer: T) => {
      const own = value(name);
      return own === undefined ? outer : read(own);
    };
    const fill = value("fill") === "solid" ? value("fill-color") : undefined;
    const face = (name: string) => attribute(this.fonts.get(name), "font-family") ?? name;
    const isAutomatic = value("use-window-font-color") === "true";
    const opacity = properties
      .filter(({ localName }) => localName === "text-properties")
      .map((each) => attribute(each, "opacity"))
      .find(Boolean);
    const isClear = opacity === "0%";
    return {
      isHidden: isClear || inherit("display", (shown) => /none|false/.test(shown), around.isHidden),
      isCapitals: inherit("text-transform", (form) => form === "uppercase", around.isCapitals),
      isStruck: inherit("text-line-through-style", (line) => line !== "none", around.isStruck),
      script: inherit("text-position", scriptAt, around.script),
      size: points(value("font-size")) || around.size,
      font: inherit("font-name", (name) => face(name).replaceAll("'", ""), around.font),
      colour: isAutomatic ? undefined : (colourOf(value("color")) ?? around.colour),
      ground: colourOf(value("background-color")) ?? colourOf(fill) ?? around.ground,
    };
  }
}

function keyOf(family = "", name = ""): string {
  return `${family} ${name}`;
}

function scriptAt(position: string): Script | undefined {
  if (position.startsWith("super") || parseFloat(position) > 0) return "raised";
  return position.startsWith("sub") || parseFloat(position) < 0 ? "lowered" : undefined;
}
