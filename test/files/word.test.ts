import { describe, expect, it } from "vitest";
import { parseDocument } from "../../src/files/document-parser.js";
import { describeUnread } from "../../src/files/unread.js";
import { docx } from "./sample-files.js";

const run = (text, look = "") =>
  `<w:r><w:rPr>${look}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
const p = (content, properties = "") => `<w:p><w:pPr>${properties}</w:pPr>${content}</w:p>`;
const set = (name, value) => `<w:${name} w:val="${value}"/>`;
const textOf = async (body, parts?) => (await parseDocument(docx(body, parts))).text;

describe("a Word file's text", () => {
  it.each([
    ["hidden", "<w:vanish/>"],
    ["doubly struck", "<w:dstrike/>"],
    ["white", set("color", "FEFEFE")],
    ["black on black", set("color", "000000") + set("highlight", "black")],
    [
      "transparent",
      `<w:textFill><w:solidFill><w:srgbClr>${set("alpha", 100_000)}</w:srgbClr></w:solidFill></w:textFill>`,
    ],
    ["tiny", set("sz", "2")],
    ["hidden by a style's parent", set("rStyle", "Child")],
  ])("leaves out what is %s", async (_, look) => {
    const styles = `<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>
      <w:style w:styleId="Child">${set("basedOn", "Secret")}</w:style>`;
    expect(await textOf(p(run("It ") + run("never", look) + run(" rises.")), { styles })).toBe(
      "It rises.",
    );
  });

  it("keeps white text on a dark cell, and text whose hiding is switched off", async () => {
    const dark = `<w:tc><w:tcPr><w:shd w:fill="003366"/></w:tcPr>${p(run("Tilt", set("color", "FFFFFF")))}</w:tc>`;
    const plain = `<w:tc>${p(run("23.5", set("vanish", "0")))}</w:tc>`;
    const deleted = `<w:tr><w:trPr><w:del/></w:trPr>${plain}</w:tr>`;
    expect(await textOf(`<w:tbl><w:tr>${dark}${plain}</w:tr>${deleted}</w:tbl>`)).toBe(
      "Tilt\t23.5",
    );
  });

  it("raises and lowers, but leaves an ordinal's ending", async () => {
    const [up, down] = [set("vertAlign", "superscript"), set("vertAlign", "subscript")];
    const runs = [
      run("H"),
      run("2", down),
      run("O, 10"),
      run("-", up),
      run("19", up),
      run(", e"),
      run("2x", up),
      run(", 4"),
      run("th", up),
    ];
    expect(await textOf(p(runs.join("")))).toBe("H₂O, 10⁻¹⁹, e^(2x), 4th");
  });

  it("writes an equation on one line, with the brackets that it then needs", async () => {
    const m = (name, ...inside) => `<m:${name}>${inside.join("")}</m:${name}>`;
    const r = (text) => m("r", m("t", text));
    const square = m("sSup", m("e", r("b")), m("sup", r("2")));
    const above = m("num", r("-b±"), m("rad", m("deg"), m("e", square, r("-4ac"))));
    const half = m("f", m("num", r("1")), m("den", r("2")));
    const body =
      p(m("oMath", r("x="), m("f", above, m("den", r("2a"))))) + p(m("oMath", r("1"), half));
    expect(await textOf(body)).toBe("x=(-b±√(b²-4ac))/(2a)\n\n1 1/2");
  });

  it("gives a field's result and a form's boxes, and no code", async () => {
    const mark = (type, form = "") =>
      `<w:r><w:fldChar w:fldCharType="${type}">${form}</w:fldChar></w:r>`;
    const field = (code, result, form = "") =>
      `${mark("begin", form)}<w:r><w:instrText>CODE</w:instrText></w:r>${code}${mark("separate")}${result}${mark("end")}`;
    const box = (state) => field("", "", `<w:ffData><w:checkBox>${state}</w:checkBox></w:ffData>`);
    const nested = field(field("", run("inner")), run("(Smith, 2020)"));
    const arrow = '<w:r><w:sym w:font="Symbol" w:char="F0AE"/></w:r>';
    expect(await textOf(p(nested + box("<w:checked/>") + box(set("default", "0")) + arrow))).toBe(
      "(Smith, 2020)☒☐→",
    );
  });

  it("counts lists by level, and restarts one that asks to", async () => {
    const level = (depth, format, text) =>
      `<w:lvl w:ilvl="${depth}">${set("start", 1)}${set("numFmt", format)}${set("lvlText", text)}</w:lvl>`;
    const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, "upperRoman", "%1.")}${level(1, "lowerLetter", "(%2)")}</w:abstractNum>
      <w:num w:numId="1">${set("abstractNumId", 0)}</w:num>
      <w:num w:numId="2">${set("abstractNumId", 0)}<w:lvlOverride w:ilvl="0">${set("startOverride", 49)}</w:lvlOverride></w:num>`;
    const item = ([list, depth]) =>
      p(run("x"), `<w:numPr>${set("ilvl", depth)}${set("numId", list)}</w:numPr>`);
    const items = ["10", "11", "11", "10", "11", "20", "20"].map((pair) => item([...pair]));
    expect(await textOf(items.join(""), { numbering })).toBe(
      "I. x\n  (a) x\n  (b) x\nII. x\n  (a) x\nXLIX. x\nL. x",
    );
  });

  it.each([
    ['<a:schemeClr val="lt1"/>', "DNA"],
    ['<a:srgbClr val="000080"/>', "DNA copies"],
    ['<a:schemeClr val="lt1"><a:lumMod val="50000"/></a:schemeClr>', "DNA copies"],
  ])("reads capitals and white text in a box of %s", async (fill, text) => {
    const runs = run("dna", "<w:caps/>") + run(" copies", set("color", "FFFFFF"));
    const box = `<a:spPr><a:solidFill>${fill}</a:solidFill></a:spPr><w:txbxContent>${p(runs)}</w:txbxContent>`;
    expect(await textOf(p(`<w:r><w:drawing><wp:anchor>${box}</wp:anchor></w:drawing></w:r>`))).toBe(
      text,
    );
  });

  it("puts footnotes last, and reads a text box once", async () => {
    const box = `<w:txbxContent>${p(run("Boxed."))}</w:txbxContent>`;
    const shape = `<w:r><mc:AlternateContent><mc:Choice><w:drawing><wp:anchor>${box}</wp:anchor></w:drawing></mc:Choice>
      <mc:Fallback><w:pict>${box}</w:pict></mc:Fallback></mc:AlternateContent></w:r>`;
    const body = p(`${run("Tilt.")}<w:r><w:footnoteReference w:id="7"/></w:r>${shape}`);
    const footnotes = `<w:footnote w:id="7">${p(run(" See Smith."))}</w:footnote>`;
    expect(await parseDocument(docx(body, { footnotes }))).toEqual({
      text: "Tilt.[1]\n\nBoxed.\n\n[1] See Smith.",
      unread: [],
    });
  });
});

describe("what a Word file's text lacks", () => {
  const drawing = (width, height, inside) =>
    `<w:drawing><wp:inline><wp:extent cx="${width * 12_700}" cy="${height * 12_700}"/>${inside}</wp:inline></w:drawing>`;

  it.each([
    ["a photo", drawing(300, 200, "<a:blip/>"), ["PICTURE"]],
    ["a picture of an equation", drawing(90, 14, "<a:blip/>"), ["PICTURE"]],
    ["a chart", drawing(300, 200, "<a:chart/>"), ["DIAGRAM"]],
    ["an arrow", drawing(100, 0, '<a:tailEnd type="triangle"/>'), ["DIAGRAM"]],
    ["ink", drawing(100, 50, "<w:contentPart/>"), ["HANDWRITING"]],
    ["an old equation", "<w:object><o:OLEObject/></w:object>", ["OBJECT"]],
    ["an icon", drawing(16, 16, "<a:blip/>"), []],
    ["a rule", '<w:pict><v:rect o:hr="t"/></w:pict>', []],
    ["a box to answer in", drawing(400, 100, '<a:prstGeom prst="rect"/>'), []],
  ])("with %s", async (_, piece, unread) => {
    expect(await parseDocument(docx(p(`${run("See:")}<w:r>${piece}</w:r>`)))).toEqual({
      text: "See:",
      unread,
    });
  });

  it("is put into one sentence", () => {
    expect(describeUnread(["PICTURE", "HANDWRITING"])).toBe(
      "The file holds a picture and handwriting that could not be read as text.",
    );
    expect(describeUnread([])).toBeUndefined();
  });
});
