// Markdown, less each rule that would misread a question that was typed as plain text.
import MarkdownIt from "markdown-it";
import { pictureIdOf } from "./pictures.js";

/** Below this depth the parser drops text. */
export const MAX_NESTING = 20;

const options = { html: false, maxNesting: MAX_NESTING };
export const parser = new MarkdownIt(options).disable([
  "code", // An indented paragraph
  "lheading", // A sum above a line of dashes
  "reference", // [1]: Darwin
  "entity", // &lt; in a question about HTML
  "newline", // Line breaks, and the spaces after them, stay in the text
  "escape", // \\server and \{1, 2\}
]);

/** Lets one of the parser's rules begin a block only on a line that `start` matches. */
function narrow(name: string, start: RegExp): void {
  const { ruler } = new MarkdownIt().block;
  ruler.enableOnly(name);
  const [rule] = ruler.getRules("");
  if (!rule) throw new Error(`markdown-it has no rule called ${name}.`);
  const alt = ["paragraph", "blockquote", "list"].filter((it) => ruler.getRules(it).length > 0);
  parser.block.ruler.at(
    name,
    (state, line, ...rest) => {
      const from = (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
      return start.test(state.src.slice(from, state.eMarks[line])) && rule(state, line, ...rest);
    },
    { alt },
  );
}

narrow("heading", /^##+ +[^\s#]/); // Not "# of moles", or a comment in code
narrow("hr", /^(?:---|\*\*\*) *$/); // Not a blank to fill in
narrow("fence", /^`{3,} *[\w+#.-]* *$/); // Not a row of tildes, or a line whose words would be dropped
narrow("blockquote", /^>(?: *$| +(?![-=.$]?\d))/); // Not "> 5", or Python's ">>>"

parser.inline.ruler.before("backticks", "escaped_sign", (state, silent) => {
  const sign = /^\\([$*_`#])/.exec(state.src.slice(state.pos, state.pos + 2))?.[1];
  if (!sign || state.pos + 2 > state.posMax) return false;
  if (!silent) state.pending += sign;
  state.pos += 2;
  return true;
});

/** Scripts that put no spaces between words. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}、。，：`;
const BEFORE_A_WORD = new RegExp(String.raw`^$|[\s\p{Ps}\p{Pi}\p{Pd}"'¿¡*_~${UNSPACED}]`, "u");
const AFTER_A_WORD = new RegExp(
  String.raw`^$|[\s\p{Pe}\p{Pf}\p{Pd}"'.,;:!?*_~，。？！${UNSPACED}]`,
  "u",
);

/** Emphasis takes in whole words, which leaves a*b*c, (a+b)*(c+d)*e and __init__ as they are. */
parser.inline.State = class extends parser.inline.State {
  override scanDelims(start: number, canSplitWord: boolean) {
    const run = super.scanDelims(start, canSplitWord);
    const [before, after] = [this.src.charAt(start - 1), this.src.charAt(start + run.length)];
    const isMarkup = run.length <= (this.src[start] === "_" ? 1 : 3);
    return {
      ...run,
      can_open: isMarkup && run.can_open && BEFORE_A_WORD.test(before) && !/[.,)]/.test(after),
      can_close: isMarkup && run.can_close && AFTER_A_WORD.test(after),
    };
  }
};

export function isWebAddress(address: string): boolean {
  return /^(?:https?:\/\/|mailto:)\S/i.test(address);
}

// Anything else stays as it was typed, be it javascript: or handlers[0](event).
parser.validateLink = (address) => isWebAddress(address) || pictureIdOf(address) !== undefined;
// The browser encodes an address as it follows it.
parser.normalizeLink = (address) => address;
parser.normalizeLinkText = (text) => text;
