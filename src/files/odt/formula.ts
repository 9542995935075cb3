// MathML, in which OpenDocument keeps a formula, written on one line.
import { attribute, children, type Element } from "../office/xml.js";
import { fraction, grouped, joinTerms, matrix, root, scripted } from "../page/notation.js";

/** As marks that combine with the letter before them. */
const ACCENTS: Record<string, string> = {
  "¯": "\u0305",
  "^": "\u0302",
  "~": "\u0303",
  "˙": "\u0307",
  "¨": "\u0308",
};

function isUnseen(element: Element): boolean {
  return (
    /^(annotation|mphantom)/.test(element.localName ?? "") ||
    attribute(element, "notation") === "horizontalstrike" ||
    /^(white|#fff|#ffffff)$/i.test(attribute(element, "mathcolor") ?? "")
  );
}

export function formulaText(element: Element): string {
  const name = element.localName ?? "";
  if (isUnseen(element)) return "";
  if (/^(mi|mn|mo|mtext|ms)$/.test(name)) return element.textContent?.trim() ?? "";
  if (name === "mspace") return " ";
  if (name === "mtable")
    return matrix(children(element).map((row) => children(row).map(formulaText)));

  const terms = children(element).map((each) => ({
    text: formulaText(each),
    isFraction: each.localName === "mfrac",
  }));
  const [first = "", second = "", third = ""] = terms.map(({ text }) => text);
  const base = terms[0]?.isFraction ? grouped(first) : first;
  switch (name) {
    case "mfrac":
      return fraction(first, second);
    case "msqrt":
      return root(joinTerms(terms));
    case "mroot":
      return root(first, second);
    case "msup":
    case "mover":
      if (attribute(element, "accent") !== "true") return base + scripted(second, "raised");
      return grouped(first) + (ACCENTS[second] ?? second);
    case "msub":
    case "munder":
      return base + scripted(second, "lowered");
    case "msubsup":
    case "munderover":
      return base + scripted(second, "lowered") + scripted(third, "raised");
    case "mmultiscripts": {
      const turn = children(element).findIndex(({ localName }) => localName === "mprescripts");
      const pairs = (start: number, end?: number) =>
        terms
          .slice(start, end)
          .map(({ text }, index) => scripted(text, index % 2 === 0 ? "lowered" : "raised"))
          .join("");
      return turn < 0 ? base + pairs(1) : pairs(turn + 1) + base + pairs(1, turn);
    }
    case "mfenced": {
      const inside = terms.map(({ text }) => text).join(", ");
      return (attribute(element, "open") ?? "(") + inside + (attribute(element, "close") ?? ")");
    }
    default:
      return joinTerms(terms);
  }
}
