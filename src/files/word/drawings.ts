// What a drawing is, in DrawingML or in the VML of older files.
import { attribute, child, children, descendants, type Element, points } from "../office/xml.js";
import { type Colour, colourOf, isDecoration, WHITE } from "../page/visibility.js";
import type { UnreadPart } from "../unread.js";

const UNITS_IN_POINT = 12_700;
/** These frame an answer or leave room for one. */
const FRAME = /^(rect|roundrect)$/i;

/** What a `drawing`, `pict` or `object` shows, apart from the text in its boxes. */
export function unreadIn(drawing: Element): UnreadPart | undefined {
  const find = (name: string) => descendants(drawing, name, "txbxContent");
  const holds = (...names: string[]) => names.some((name) => find(name).length > 0);
  if (holds("OLEObject", "objectEmbed", "control")) return "OBJECT";
  if (holds("contentPart", "ink")) return "HANDWRITING";

  const shape = children(drawing).find(({ localName }) => localName !== "shapetype");
  const isArrow = [...find("headEnd"), ...find("tailEnd")].some(
    (end) => (attribute(end, "type") ?? "none") !== "none",
  );
  if (isArrow) return "DIAGRAM";
  const isWatermark = holds("textpath");
  if (isWatermark || attribute(shape, "hr") || isDecoration(...sizeOf(shape))) return undefined;
  if (holds("pic", "blip", "imagedata")) return "PICTURE";
  if (holds("chart", "relIds", "wgp", "wpc", "group")) return "DIAGRAM";
  const outline = attribute(find("prstGeom")[0], "prst") ?? shape?.localName ?? "";
  return holds("txbxContent") || FRAME.test(outline) ? undefined : "DIAGRAM";
}

/** The colour behind the text of a drawing's only box, where that is a plain one. */
export function groundOf(drawing: Element): Colour | undefined {
  const [shape, other] = descendants(drawing, "spPr", "txbxContent");
  const [colour] = children(child(shape, "solidFill"));
  // What a colour holds makes it darker, lighter or transparent.
  if (other || children(colour).length > 0) return undefined;
  const name = attribute(colour, "val");
  return name === "lt1" ? WHITE : colourOf(name);
}

function sizeOf(shape: Element | undefined): [number, number] {
  const [extent] = children(shape, "extent");
  const style = attribute(shape, "style") ?? "";
  const side = (name: string, styled: RegExp) =>
    extent ? Number(attribute(extent, name)) / UNITS_IN_POINT : points(styled.exec(style)?.[1]);
  return [side("cx", /(?:^|;) ?width:([^;]+)/), side("cy", /(?:^|;) ?height:([^;]+)/)];
}
