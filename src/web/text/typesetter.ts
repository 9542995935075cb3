// All that a formula needs, which only a page that has one downloads.
import "temml/dist/Temml-Local.css";
import "./typesetter.css";

export { typeset } from "./typeset.js";

export function draw(element: HTMLElement, mathMl: string): void {
  // The content security policy refuses a style attribute, and allows the same style from a script.
  // Temml escapes quotes in a formula's text, so only its own attributes match.
  element.innerHTML = mathMl.replaceAll(' style="', ' data-style="');
  for (const styled of element.querySelectorAll<MathMLElement>("[data-style]")) {
    styled.style.cssText = styled.dataset.style ?? "";
  }
}
