import temml from "temml";

/** Whose LaTeX it is. A student's is typeset only where the marker then sees all of it. */
export type Author = "staff" | "student";

const MAX_LENGTH = 3000;
const MAX_DEPTH = 40;
const MAX_MARKUP_LENGTH = 100_000;
const MAX_SIZE: [ems: number, points: number] = [10, 100];

/** A macro can grow without bound, and alignat makes as many columns as it is told to. */
const UNBOUNDED =
  /\\(?:[gex]?def|(?:future)?let|(?:new|renew|provide)command)(?![a-z])|\\begin\s*\{align(?:ed)?at\*?\}(?!\s*\{\d\})/;

/** What paints over, shrinks, moves or drops a part of a formula. */
const CONCEALING =
  /\\(?:\w*phantom|\w*colou?r\w*|\w*[lrc]lap|smash|\w*kern|\w*skip|hspace|mspace|raise\w*|lower|rule|[Tt]iny|sixptsize|scriptsize|scriptscriptstyle|mathchoice|TextOrMath|label|(?:eq)?ref|toggle|(?:text|math)tip|char|reflectbox|@\w+)(?![a-zA-Z])/;
/** Enough of these slide one word over another. */
const STEPS_BACK = /\\(?:!|neg(?:thin|med|thick)space)/g;
const MAX_STEPS_BACK = 4;
/** A long gap pushes what follows out of view. */
const LONG_GAP = /(?:(?:\\q?quad|\\[a-z]*space|\\[ ,:;>]|[~&\u00a0\u2000-\u200a\u3000])[\s{}]*){8}/;
/** Each of these, inside another, makes its text smaller. */
const SCRIPTS = /<\/?m(?:su[bp]|under|over|frac|root|multiscripts)[^>]*>/g;
const MAX_SCRIPT_DEPTH = 4;

/** The names of commands and environments, an array's columns and the gap below a row. */
const NOT_CONTENT =
  /\\begin\{(?:d?array|subarray)\}\{[lcr|: ]*\}|\\(?:begin|end)\{[a-zA-Z*]+\}|\\\\(?:\[[\d.]+[a-z]{2}\])?|\\[a-zA-Z]+/g;

function depthOf(markup: string, tags = /<[^>]*>/g): number {
  let [depth, deepest] = [0, 0];
  for (const [tag] of markup.matchAll(tags)) {
    depth += tag.startsWith("</") ? -1 : tag.endsWith("/>") ? 0 : 1;
    deepest = Math.max(deepest, depth);
  }
  return deepest;
}

/** Whether each letter and digit that was typed comes out, in whichever alphabet of mathematics. */
function showsAll(tex: string, markup: string): boolean {
  // eslint-disable-next-line no-restricted-properties -- One character at a time cannot take long.
  const plain = (letter: string) => letter.normalize("NFKD").charAt(0);
  const lettersOf = (text: string) => (text.match(/[\p{L}\p{N}]/gu) ?? []).map(plain);
  const shown = lettersOf(markup.replace(/<[^>]*>|&#?\w+;/g, ""));
  return lettersOf(tex.replace(NOT_CONTENT, "")).every((letter) => {
    const place = shown.indexOf(letter);
    return place >= 0 && shown.splice(place, 1);
  });
}

function mayConceal(tex: string): boolean {
  return (
    CONCEALING.test(tex) ||
    LONG_GAP.test(tex) ||
    (tex.match(STEPS_BACK)?.length ?? 0) > MAX_STEPS_BACK
  );
}

/** A formula as MathML, or null where it is to be shown as it was typed. */
export function typeset(typed: string, displayMode: boolean, author: Author): string | null {
  // To LaTeX it starts a comment, but people who type 50% mean per cent.
  const tex = typed.replace(/\\[^]|%/g, (found) => (found === "%" ? "\\%" : found));
  if (tex.length > MAX_LENGTH || UNBOUNDED.test(tex)) return null;
  if (author === "student" && mayConceal(tex)) return null;
  let markup: string;
  try {
    markup = temml.renderToString(tex, {
      displayMode,
      throwOnError: true,
      maxSize: MAX_SIZE,
      wrap: "tex",
    });
  } catch {
    return null;
  }
  if (markup.length > MAX_MARKUP_LENGTH || depthOf(markup) > MAX_DEPTH) return null;
  if (author === "staff") return markup;
  return depthOf(markup, SCRIPTS) <= MAX_SCRIPT_DEPTH && showsAll(tex, markup) ? markup : null;
}
