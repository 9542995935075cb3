import { expect, it } from "vitest";
import { parseDocument } from "../../src/files/document-parser.js";
import { odt } from "./sample-files.js";

const p = (content) => `<text:p>${content}</text:p>`;
const span = (name, text) => `<text:span text:style-name="${name}">${text}</text:span>`;
const style = (name, properties) =>
  `<style:style style:name="${name}" style:family="text"><style:text-properties ${properties}/></style:style>`;
const textOf = async (body, styles?, files?) =>
  (await parseDocument(odt(body, styles, files))).text;

it.each([
  ["hidden text", span("A", "never"), 'text:display="none"'],
  ["struck text", span("A", "never"), 'style:text-line-through-style="solid"'],
  ["white text", span("A", "never"), 'fo:color="#ffffff"'],
  ["transparent text", span("A", "never"), 'style:opacity="0%"'],
  [
    "white text in a frame",
    `<draw:frame><draw:text-box>${p(span("A", "never"))}</draw:text-box></draw:frame>`,
    'fo:color="#ffffff"',
  ],
  ["a placeholder", "<text:placeholder>Type here</text:placeholder>", ""],
  ["a comment", `<office:annotation>${p("Check")}</office:annotation>`, ""],
])("leaves out %s", async (_, unseen, properties) => {
  const deleted = `<text:tracked-changes><text:deletion>${p("Old")}</text:deletion></text:tracked-changes>`;
  expect(await textOf(deleted + p(`It rises.${unseen}`), style("A", properties))).toBe("It rises.");
});

it("keeps spaces, superscripts, formulas and footnotes", async () => {
  const formula = '<draw:frame><draw:object xlink:href="./Object 1"/></draw:frame>';
  const math =
    "<math><semantics><mfrac><mrow><mi>a</mi><mo>+</mo><mn>1</mn></mrow><mn>2</mn></mfrac><annotation>over</annotation></semantics></math>";
  const note = `<text:note><text:note-citation>1</text:note-citation><text:note-body>${p("Smith.")}</text:note-body></text:note>`;
  const body = p(`<text:s text:c="2"/>10${span("A", "8")}\n  is ${formula}${note}`);
  expect(
    await textOf(body, style("A", 'style:text-position="super 58%"'), {
      "Object 1/content.xml": math,
    }),
  ).toBe("  10⁸ is (a+1)/2[1]\n\n[1] Smith.");
});

it("keeps white text in a dark frame", async () => {
  const dark = `<style:style style:name="F" style:family="graphic">
    <style:graphic-properties draw:fill="solid" draw:fill-color="#000080"/></style:style>`;
  const frame = `<draw:frame draw:style-name="F"><draw:text-box>${p(span("A", "Tilt"))}</draw:text-box></draw:frame>`;
  expect(await textOf(p(frame), dark + style("A", 'fo:color="#ffffff"'))).toBe("Tilt");
});

it("numbers a nested list, and one that goes on after a paragraph", async () => {
  const styles = `<text:list-style style:name="L">
    <text:list-level-style-number text:level="1" style:num-format="1" style:num-suffix="."/>
    <text:list-level-style-number text:level="2" style:num-format="a" style:num-suffix=")"/></text:list-style>`;
  const list = (attributes, item) =>
    `<text:list ${attributes}><text:list-item>${item}</text:list-item></text:list>`;
  const body =
    list('text:style-name="L"', p("One") + list("", p("Inner"))) +
    p("Then") +
    list('text:style-name="L" text:continue-numbering="true"', p("Two"));
  expect(await textOf(body, styles)).toBe("1. One\n  a) Inner\n\nThen\n\n2. Two");
});

it("reads a form's answers", async () => {
  const forms = `<office:forms><form:form><form:checkbox form:id="a" form:label="Tilt" form:current-state="checked"/>
    <form:textarea form:id="b" form:current-value="It leans."/></form:form></office:forms>`;
  const body = ["a", "b"].map((id) => p(`<draw:control draw:control="${id}"/>`)).join("");
  expect(await textOf(forms + body)).toBe("☒ Tilt\n\nIt leans.");
});

it("reports a picture and a shape, but not an icon or a picture's description", async () => {
  const picture = (side) =>
    `<draw:frame svg:width="${side}" svg:height="${side}"><draw:image/><svg:desc>The answer</svg:desc></draw:frame>`;
  const read = (content) => parseDocument(odt(p(`See:${content}`)));
  expect(await read(picture("4mm"))).toEqual({ text: "See:", unread: [] });
  expect(await read(`${picture("5cm")}<draw:ellipse svg:width="3cm" svg:height="2cm"/>`)).toEqual({
    text: "See:",
    unread: ["PICTURE", "DIAGRAM"],
  });
});
