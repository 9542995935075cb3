// Office Math (ECMA-376 §22.1), written on one line.
import { child, children, type Element } from "../office/xml.js";
import { fraction, grouped, joinTerms, matrix, root, scripted } from "../page/notation.js";
import { isOn, valueOf } from "./values.js";

export function equationText(equation: Element, isShown: (run: Element) => boolean): string {
  const textOf = (parent?: Element): string =>
    joinTerms(
      children(parent)
        .map((each) => ({ text: termOf(each), isFraction: each.localName === "f" }))
        .filter(({ text }) => text !== ""),
    );

  function termOf(element: Element): string {
    const name = element.localName ?? "";
    const part = (called: string) => textOf(child(element, called));
    const parts = (parent = element) => children(parent, "e").map(textOf);
    const setting = (called: string) => valueOf(element, `${name}Pr`, called);
    const scripts = () => scripted(part("sub"), "lowered") + scripted(part("sup"), "raised");
    switch (name) {
      case "t":
        return element.textContent ?? "";
      case "r":
        return isShown(element) ? textOf(element) : "";
      case "del":
      case "moveFrom":
        return "";
      case "f":
        if (setting("type") === "noBar") return matrix([[part("num")], [part("den")]]);
        return fraction(part("num"), part("den"));
      case "sSub":
      case "sSup":
      case "sSubSup":
        return (child(element, "e", "f") ? grouped(part("e")) : part("e")) + scripts();
      case "sPre":
        return scripts() + part("e");
      case "rad":
        return root(part("e"), part("deg"));
      case "d":
        return (
          (setting("begChr") ?? "(") +
          parts().join(setting("sepChr") ?? "|") +
          (setting("endChr") ?? ")")
        );
      case "nary":
        return `${setting("chr") ?? "∫"}${scripts()} ${part("e")}`;
      case "func":
        return part("fName") + part("e").replace(/^(?!\()/, " ");
      case "limLow":
        return part("e") + scripted(part("lim"), "lowered");
      case "limUpp":
        return part("e") + scripted(part("lim"), "raised");
      case "acc":
        return grouped(part("e")) + (setting("chr") ?? "\u0302");
      case "bar":
        return grouped(part("e")) + (setting("pos") === "top" ? "\u0305" : "\u0332");
      case "groupChr":
        // A reaction's arrow, with its conditions.
        return /[←-⇿]/.test(setting("chr") ?? "")
          ? `${setting("chr") ?? ""}(${part("e")})`
          : part("e");
      case "m":
        return matrix(children(element, "mr").map((row) => parts(row)));
      case "eqArr":
        return parts().join("\n").replaceAll("&", "");
      case "oMathPara":
        return children(element, "oMath").map(textOf).join("\n");
      case "borderBox":
        return isOn(child(element, "borderBoxPr", "strikeH")) ? "" : part("e");
      case "phant": {
        const show = child(element, "phantPr", "show");
        return !show || isOn(show) ? part("e") : "";
      }
      default:
        return textOf(element);
    }
  }
  return termOf(equation);
}
