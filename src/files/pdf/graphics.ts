// Sorts what a page draws into pictures, diagrams, and the rules and bullets that belong to its text.
import { isDecoration } from "../page/visibility.js";
import { type Box, heightOf, transform, widthOf } from "./geometry.js";
import type { Page, PageObject } from "./page.js";

export interface Graphics {
  pictures: Box[];
  hasDiagram: boolean;
  /** Thin level lines. */
  rules: Box[];
  dots: Box[];
  /** The bounds of every path. */
  shapes: Box[];
}

/** The share of a page's height, at its top and at its foot, that is left to logos. */
const LOGO_BAND = 0.125;
/** In points. A logo reaches into the margin, which is rarely wider than this. */
const MARGIN = 70;
const THICKEST_RULE = 3;
const LARGEST_DOT = 8;
/** The corner of a frame, round or mitred, is no longer than this, and a frame has few. */
const LONGEST_CORNER = 14;
const MOST_CORNERS = 16;
const FEWEST_BARS = 3;
/** PDFium's FPDF_SEGMENT_ numbers. */
const [CURVE, MOVE] = [1, 2];

export function graphicsOf(page: Page): Graphics {
  const isInBody = ({ top, bottom, left, right }: Box) =>
    (bottom > LOGO_BAND * page.height || top > MARGIN) &&
    (top < (1 - LOGO_BAND) * page.height || bottom < page.height - MARGIN) &&
    right > 0 &&
    left < page.width;
  const isFigure = ({ box }: PageObject) =>
    isInBody(box) && !isDecoration(widthOf(box), heightOf(box));
  const paths = page.objects.filter(({ type }) => type === "path");
  const boxes = paths.map(({ box }) => box);
  return {
    pictures: page.objects
      .filter((each) => each.type === "image" && isFigure(each))
      .map(({ box }) => box),
    hasDiagram:
      paths.some((path) => isFigure(path) && isFreeform(page, path)) ||
      formBarChart(boxes.filter(isInBody)),
    shapes: boxes,
    rules: boxes.filter((box) => heightOf(box) <= THICKEST_RULE && widthOf(box) > heightOf(box)),
    dots: boxes.filter(
      (box) =>
        widthOf(box) > 2 &&
        widthOf(box) <= LARGEST_DOT &&
        Math.abs(widthOf(box) - heightOf(box)) < 1,
    ),
  };
}

/** Whether it has slopes or curves that no table or frame has. */
function isFreeform({ pdfium }: Page, { handle, matrix }: PageObject): boolean {
  const { api } = pdfium;
  let [fromX, fromY] = [0, 0];
  let [curvePoints, corners] = [0, 0];
  for (let index = 0, count = api.FPDFPath_CountSegments(handle); index < count; index++) {
    const segment = api.FPDFPath_GetPathSegment(handle, index);
    const type = api.FPDFPathSegment_GetType(segment);
    // A curve is two control points and then its end.
    if (type === CURVE && ++curvePoints % 3 !== 0) continue;
    const [ownX = 0, ownY = 0] = pdfium.numbers(Float32Array, 2, (atX, atY) =>
      api.FPDFPathSegment_GetPoint(segment, atX, atY),
    );
    const [x, y] = transform(matrix, ownX, ownY);
    const sides = [Math.abs(x - fromX), Math.abs(y - fromY)];
    [fromX, fromY] = [x, y];
    if (type === MOVE || (type !== CURVE && Math.min(...sides) < 0.5)) continue;
    if (Math.max(...sides) > LONGEST_CORNER || ++corners > MOST_CORNERS) return true;
  }
  return false;
}

/** Boxes of one width that stand side by side on one line, and differ in height. */
function formBarChart(boxes: Box[]): boolean {
  const heights = new Map<string, Set<number>>();
  for (const box of boxes.filter((each) => Math.min(widthOf(each), heightOf(each)) > LARGEST_DOT)) {
    const key = `${Math.round(box.bottom)} ${Math.round(widthOf(box))}`;
    heights.set(key, (heights.get(key) ?? new Set<number>()).add(Math.round(heightOf(box))));
  }
  return [...heights.values()].some(({ size }) => size >= FEWEST_BARS);
}
