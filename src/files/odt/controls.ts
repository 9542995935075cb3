// The answers in an OpenDocument form (ODF 1.3, part 3, §13).
import { attribute, children, type Element } from "../office/xml.js";
import { tickBox } from "../page/fonts.js";

export function controlText(control: Element | undefined): string {
  const value = (name: string) => attribute(control, `current-${name}`) ?? attribute(control, name);
  const labelled = (isTicked: boolean) => `${tickBox(isTicked)} ${value("label") ?? ""} `;
  switch (control?.localName) {
    case "checkbox":
      return labelled(value("state") === "checked");
    case "radio":
      return labelled(value("selected") === "true");
    case "listbox":
      return children(control, "option")
        .filter((option) => attribute(option, "current-selected") === "true")
        .map((option) => attribute(option, "label"))
        .join(", ");
    case "fixed-text":
      return value("label") ?? "";
    case "hidden":
    case "password":
      return "";
    default:
      return value("value") ?? "";
  }
}

/** A tick box that came from a Word form. */
export function fieldmarkText(mark: Element): string {
  if (!attribute(mark, "type")?.endsWith("FORMCHECKBOX")) return "";
  const state = children(mark).find((each) => attribute(each, "name") === "Checkbox_Checked");
  return tickBox(attribute(state, "value") === "true");
}
