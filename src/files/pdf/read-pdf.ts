import { MAX_TEXT_LENGTH } from "../../../models/question.js";
import { AppError } from "../../runtime/errors.js";
import type { ReadDocument } from "../document.js";
import { encryptedFile } from "../format.js";
import { checkTextLength, MAX_PDF_PAGES } from "../limits.js";
import type { UnreadPart } from "../unread.js";
import { annotationsOf } from "./annotations.js";
import { drawnBoxes } from "./drawn-boxes.js";
import { withFootnotesLast } from "./footnotes.js";
import { overlapAcross } from "./geometry.js";
import { visibleGlyphs } from "./glyphs.js";
import { graphicsOf } from "./graphics.js";
import { linesOf } from "./lines.js";
import { type Page, withPage } from "./page.js";
import { joinLines } from "./paragraphs.js";
import { Pdfium } from "./pdfium.js";
import { inReadingOrder } from "./reading-order.js";
import { Rendering } from "./rendering.js";
import { withFractionsAndRoots, withoutStruck } from "./ruled-text.js";
import { withoutRunningHeads } from "./running-heads.js";
import { withLimits, withMatrices } from "./stacks.js";

/** PDFium's FPDF_ERR_PASSWORD and FPDF_ERR_SECURITY. */
const LOCKED = [4, 5];
/** Headers and hidden text may take up this much, on top of the longest text. */
const SPARE_CHARACTERS = MAX_TEXT_LENGTH / 2;

export async function readPdf(bytes: Buffer): Promise<ReadDocument> {
  const pdfium = await Pdfium.start();
  const { api } = pdfium;
  const document = open(pdfium, bytes);
  const form = api.PDFiumExt_InitFormFillEnvironment(document, api.PDFiumExt_OpenFormFillInfo());
  let characters = 0;
  const read = Array.from({ length: api.FPDF_GetPageCount(document) }, (_, index) =>
    withPage(pdfium, document, index, (page) => {
      characters += api.FPDFText_CountChars(page.textHandle);
      checkTextLength(characters - SPARE_CHARACTERS);
      return readPage(page, form);
    }),
  );
  const pages = withoutRunningHeads(read).map((page, index) => ({
    ...page,
    lines: inReadingOrder(page.lines, read[index]?.typed ?? []),
  }));
  return {
    text: joinLines(withFootnotesLast(pages)),
    unread: read.flatMap(({ unread }) => unread),
  };
}

function open(pdfium: Pdfium, bytes: Buffer): number {
  const { api } = pdfium;
  const document = api.FPDF_LoadMemDocument(pdfium.copyIn(bytes), bytes.length, "");
  if (document === 0) {
    throw LOCKED.includes(api.FPDF_GetLastError()) ? encryptedFile() : new Error("Not a PDF.");
  }
  if (api.FPDF_GetPageCount(document) > MAX_PDF_PAGES) {
    throw new AppError(
      "FILE_TOO_LARGE",
      `The file has more than the limit of ${MAX_PDF_PAGES} pages.`,
    );
  }
  return document;
}

function readPage(page: Page, form: number) {
  const { pictures, hasDiagram, rules, dots, shapes } = graphicsOf(page);
  const rendering = new Rendering(page);
  const seen = visibleGlyphs(page, rendering, pictures);
  const { struck, ...annotated } = annotationsOf(page, form, rendering);
  const standing = withoutStruck(seen.glyphs, rules, struck);
  const glyphs = withMatrices(withFractionsAndRoots(withLimits(standing), rules), rules);
  // A form's own boxes may be drawn on the page too.
  const boxes = drawnBoxes(shapes, [...glyphs, ...annotated.typed]);
  const typed = [...annotated.typed, ...boxes];
  const bullets = dots.filter(
    (dot) =>
      !boxes.some(
        (box) => overlapAcross(box, dot) && Math.abs(box.baseline - dot.bottom) < box.size,
      ),
  );
  const unread: UnreadPart[] = [...seen.unread, ...annotated.unread];
  if (pictures.length > 0) unread.push("PICTURE");
  if (hasDiagram) unread.push("DIAGRAM");
  return { lines: linesOf(glyphs, bullets), typed, unread, width: page.width, height: page.height };
}
