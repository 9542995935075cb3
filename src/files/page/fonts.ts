import { codePoint } from "dingbat-to-unicode";
import { inForm } from "../../../models/text/unicode.js";

const SYMBOL_FONT = /^(?:[A-Z]{6}\+)?(symbol|webdings|wingdings)(?:[ -]?([23]))?(?:MT|-Regular)?$/i;
const FIXED_WIDTH_FONT = /mono(?!type)|courier|consol|menlo|monaco|code\b|cmtt|sftt|typewriter/i;
/** Windows gives a symbol font's characters these private code points. */
const PRIVATE_RANGE = 0xf000;

/** LibreOffice draws Word's bullets in a font of its own, and keeps their Symbol or Wingdings codes. */
const WORD_BULLETS: Record<string, string> = {
  "\uf0b7": "•",
  "\uf0a7": "▪",
  "\uf076": "•",
  "\uf0d8": "➢",
  "\uf0fc": "✓",
};

export const PRIVATE_USE = /\p{Co}/gu;

export function isFixedWidth(font = ""): boolean {
  return FIXED_WIDTH_FONT.test(font);
}

/** What text shows in a font such as Symbol or Wingdings, where "a" is α or a sign. */
export function shownInFont(text: string, font = ""): string {
  if (font.endsWith("OpenSymbol"))
    return text.replace(PRIVATE_USE, (each) => WORD_BULLETS[each] ?? each);
  const [, family, number] = SYMBOL_FONT.exec(font) ?? [];
  if (family === undefined) return text;
  const typeface = number ? `${family} ${number}` : family;
  return text.replace(
    /[!-\xff\uf020-\uf0ff]/g,
    (each) => codePoint(typeface, each.charCodeAt(0) % PRIVATE_RANGE)?.string ?? each,
  );
}

/** Ligatures, mathematical italics and look-alike radicals, as the letters that were typed. */
export function asTyped(text: string): string {
  return text
    .replace(/[\u2f00-\u2fd5\ufb00-\ufdff\ufe70-\ufefc\u210e\u{1d400}-\u{1d7ff}]/gu, (each) =>
      inForm("NFKC", each),
    )
    .replace(/[\u00ad\u200b\u2061-\u2064]/g, "");
}

export function tickBox(isTicked: boolean): string {
  return isTicked ? "☒" : "☐";
}
