// Reads what staff write into a tree, which the pages draw and plain-text.ts puts into words.
import type { Token } from "markdown-it";
import { isWebAddress, MAX_NESTING, parser } from "./dialect.js";
import { pictureIdOf } from "./pictures.js";
import { findSpans } from "./spans.js";

export type Part =
  | { kind: "text"; text: string }
  | { kind: "code"; text: string; block: boolean }
  | { kind: "formula"; tex: string; typed: string; block: boolean }
  | { kind: "picture"; id: string; description: string }
  | { kind: "link"; address: string; parts: Part[] }
  | { kind: "item"; marker: string; parts: Part[] }
  | { kind: "element"; tag: string; align?: string; parts: Part[] };

/** More would make a page slow, and no question has them. */
const MAX_TOKENS = 10_000;

/** Formulas are held out of the parser's sight, so that it takes no _, * or | of theirs for its own. */
const STAND_IN = "\uFFFC";
const HELD = /\uFFFC(\d+)\uFFFC/g;

function holdFormulas(text: string) {
  const held: Part[] = [];
  const hold = (part: Part) => `${STAND_IN}${held.push(part) - 1}${STAND_IN}`;
  const prose = (from: number, to?: number) =>
    text.slice(from, to).replaceAll(STAND_IN, () => hold({ kind: "text", text: STAND_IN }));
  let [source, position] = ["", 0];
  for (const { kind, start, end, content: tex, block } of findSpans(text)) {
    if (kind !== "formula") continue;
    source += prose(position, start) + hold({ kind, tex, typed: text.slice(start, end), block });
    position = end;
  }
  return { source: source + prose(position), held };
}

function partsOf(tokens: Token[], held: Part[], lines: string[]): Part[] {
  const split = (text: string) =>
    text
      .split(HELD)
      .flatMap((piece, index): Part | Part[] =>
        index % 2 ? (held[Number(piece)] ?? []) : piece ? { kind: "text", text: piece } : [],
      );
  const asTyped = (text: string) =>
    split(text)
      .map((part) => ("typed" in part ? part.typed : "text" in part ? part.text : ""))
      .join("");

  function leavesOf(token: Token): Part[] {
    const { type, content, children, level, map } = token;
    if (type === "inline") {
      const line = level === 1 && map ? (lines[map[0]] ?? "") : "";
      const indent = line.slice(0, line.search(/[^ \t]|$/));
      return [...split(indent), ...partsOf(children ?? [], held, lines)];
    }
    if (type === "fence" || type === "code_inline") {
      return [{ kind: "code", text: asTyped(content).replace(/\n$/, ""), block: type === "fence" }];
    }
    if (type === "hr") return [{ kind: "element", tag: "hr", parts: [] }];
    if (type !== "image") return split(content);
    const [address, description] = [asTyped(token.attrGet("src") ?? ""), asTyped(content)];
    const id = pictureIdOf(address);
    if (id) return [{ kind: "picture", id, description }];
    // A page loads nothing from another host.
    return [{ kind: "link", address, parts: [{ kind: "text", text: description || address }] }];
  }

  function branchOf(token: Token, parts: Part[]): Part {
    const { tag, info, markup } = token;
    const address = asTyped(token.attrGet("href") ?? "");
    if (tag === "li") return { kind: "item", marker: info + markup, parts };
    if (tag === "a" && isWebAddress(address)) return { kind: "link", address, parts };
    const align = token.attrGet("style")?.replace("text-align:", "");
    return { kind: "element", tag: tag === "a" ? "span" : tag, align, parts };
  }

  const root: Part[] = [];
  const open = [root];
  for (const token of tokens) {
    const siblings = open.at(-1) ?? root;
    if (token.nesting === 0) siblings.push(...leavesOf(token));
    else if (token.nesting < 0) open.pop();
    else {
      const parts: Part[] = [];
      siblings.push(branchOf(token, parts));
      open.push(parts);
    }
  }
  return root;
}

/** A text that is too deep or too intricate to draw comes back as it was typed. */
export function parseMarkdown(typed: string): Part[] {
  const text = typed.replace(/\r\n?/g, "\n");
  const { source, held } = holdFormulas(text);
  const blocks = parser.parse(source, {});
  const tokens = blocks.flatMap((token) => [token, ...(token.children ?? [])]);
  if (tokens.length + held.length > MAX_TOKENS || tokens.some((it) => it.level >= MAX_NESTING - 1))
    return [{ kind: "element", tag: "p", parts: [{ kind: "text", text }] }];
  return partsOf(blocks, held, source.split("\n"));
}
