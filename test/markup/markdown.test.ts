import fc from "fast-check";
import { expect, test } from "vitest";
import { parseMarkdown } from "../../src/markup/markdown.js";
import { pictureMarkup, withPicturesDescribed } from "../../src/markup/pictures.js";
import { oneLine, plainText } from "../../src/markup/plain-text.js";
import { findSpans } from "../../src/markup/spans.js";

const ID = "0123456789abcdef".repeat(2);

function outline(parts): string {
  return parts
    .map(({ kind, tag = kind, text, tex, address, description, marker, parts }) => {
      const content = parts ? outline(parts) : (text ?? tex ?? description);
      const name = [tag, address, marker].filter(Boolean).join(" ");
      return kind === "text" ? text : `‹${name}:${content}›`;
    })
    .join("");
}

test.each([
  "One line\nand another\n   and an indented one",
  "It costs $5 and $10, or $5-$10, or US$ 4 and 5 $.",
  "Print $HOME/$USER, cell $A$1 and $a+$b. Is it $$ or $$$?",
  "a*b*c, 2 * 3 * 4, (a+b)*(c+d)*(e+f), x**2 + y**2, int *p, *q;",
  "*.txt or *.*",
  "snake_case_names, __init__, _private and x_1 + y_1",
  '<b>bold</b> <img src="x" onerror="throw 1"> &lt; &amp; <!-- note -->',
  "    An indented paragraph\n\tgoes on",
  "The ____ of a ___ is ________.\n____\n-------\n~~~~~~",
  "# of moles\n#include <stdio.h>\n#1",
  ">>> print(1)\n> 5 is the limit",
  "Sum\n===",
  "[1]: Darwin",
  "handlers[0](event), [x](javascript:alert(1)), ![y](data:image/png;base64,AA) and [z](/graphql)",
  String.raw`\\server\share, \{1, 2\}, C:\temp\ and a lone \( or \[`,
  "\uFFFC0\uFFFC",
])("plain text reads as it was typed: %j", (text) => {
  expect(outline(parseMarkdown(text))).toBe(`‹p:${text}›`);
  expect(plainText(text)).toBe(text);
});

test.each([
  ["**Name** (*two*) _forces_.", "‹p:‹strong:Name› (‹em:two›) ‹em:forces›.›"],
  ["これは**重要**です", "‹p:これは‹strong:重要›です›"],
  [String.raw`\$x\$ and \*y\*`, "‹p:$x$ and *y*›"],
  [
    String.raw`**$a_1*b_2$**, \( x \), the $n$th`,
    "‹p:‹strong:‹formula:a_1*b_2››, ‹formula: x ›, the ‹formula:n›th›",
  ],
  ["$$a\n+ b\n\n- c$$ \\[d \\\\[2pt] e\\]", "‹p:‹formula:a\n+ b\n\n- c› ‹formula:d \\\\[2pt] e››"],
  ["`$x$` and\n```py\n# $y$\n  z\n```", "‹p:‹code:$x$› and›‹code:# $y$\n  z›"],
  [
    "## Part\n3) c\n7) d\n\n> Said",
    "‹h2:Part›‹ol:‹item 3):‹p:c››‹item 7):‹p:d›››‹blockquote:‹p:Said››",
  ],
  ["|a|\n|-|\n|$|x|$|", "‹table:‹thead:‹tr:‹th:a›››‹tbody:‹tr:‹td:‹formula:|x|›››››"],
  [
    "[a](https://example.org/$x$/) ![b](https://example.org/b.png)",
    "‹p:‹link https://example.org/$x$/:a› ‹link https://example.org/b.png:b››",
  ],
  [pictureMarkup(ID, "a [b] |\n$c$ \\"), "‹p:‹picture:a (b) $c$››"],
])("markup is read: %j", (text, expected) => {
  expect(outline(parseMarkdown(text))).toBe(expected);
});

test("the gradebook, a menu and a model get words in place of markup", () => {
  const text = `**See** ![a graph](picture:${ID}) and [this](https://example.org/).\n\n- $x^2$\n- \`y\``;
  expect(plainText(text)).toBe(
    "See [Picture: a graph] and this (https://example.org/).\n\n- $x^2$\n- y",
  );
  expect(oneLine(text)).toBe("See [Picture: a graph] and this. - x^2 - y");
  expect(withPicturesDescribed({ items: [{ text, weight: 1 }] })).toEqual({
    items: [{ text: text.replace(/!.*?\)/, "[Picture: a graph]"), weight: 1 }],
  });
});

test("a span leaves out nothing of an answer but its delimiters", () => {
  const piece = fc.constantFrom(
    "$",
    "$$",
    "`",
    "```",
    "\\(",
    "\\)",
    "\\[",
    "\\]",
    "\\",
    "\n",
    " ",
    "a",
    "1",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: "max" }), (pieces) => {
      const text = pieces.join("");
      let position = 0;
      for (const { start, end, content, contentStart, label = "" } of findSpans(text)) {
        const contentEnd = contentStart + content.length;
        expect(start).toBeGreaterThanOrEqual(position);
        expect(text.slice(contentStart, contentEnd)).toBe(content);
        const left =
          text.slice(start, contentStart).replace(label, "") + text.slice(contentEnd, end);
        expect(left).toMatch(/^[\s$`\\()[\]]+$/);
        position = end;
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  "> ",
  "- ",
  "[",
  "![",
  "![a](",
  "*a ",
  "**a*",
  "\\(",
  "\\[a",
  "$a ",
  "$a$ ",
  "`",
  "`a``",
  "```a\n",
  "|a\n|-\n",
  " ",
])("the longest text of %j is read to its end", (unit) => {
  const text = `${unit.repeat(100_000 / unit.length)} the end`;
  expect(plainText(withPicturesDescribed(text))).toContain("end");
});
