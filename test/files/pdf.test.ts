import { describe, expect, it } from "vitest";
import { parseDocument } from "../../src/files/document-parser.js";
import { pageOf, pdf } from "./sample-files.js";

/** In Courier, where each character of 10 points is 6 wide. */
const at = (x, y, text, { size = 10, state = "" } = {}) =>
  `q ${state} BT /F ${size} Tf ${x} ${y} Td (${text}) Tj ET Q `;
const read = (content, page = "") => parseDocument(pdf([content], { page }));
const textOf = async (...pages) => (await parseDocument(pdf(pages))).text;
const annotated = (...entries) =>
  `/Annots [${entries.map((each) => `<< /Type /Annot ${each} >>`).join(" ")}]`;
const picture = (width, height, x, y) =>
  `q ${width} 0 0 ${height} ${x} ${y} cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI Q `;

describe("a PDF's characters", () => {
  it.each([
    ["unpainted", at(72, 600, "Secret", { state: "3 Tr" })],
    ["white", at(72, 600, "Secret", { state: "1 g" })],
    ["white, under other text", at(72, 700, "It rises.", { state: "1 g" })],
    ["tiny", at(72, 600, "Secret", { size: 1 })],
    ["off the page", at(72, 900, "Secret")],
    ["covered", `${at(72, 600, "Secret")} q 1 g 60 590 100 30 re f Q `],
    ["clipped", at(72, 600, "Secret", { state: "0 0 10 10 re W n" })],
    ["struck out", `${at(72, 600, "Secret")} 72 603 36 0.5 re f `],
    ["a watermark", at(0, 0, "DRAFT", { size: 60, state: "0.8 g 0.7 0.7 -0.7 0.7 200 200 cm" })],
  ])("are left out when %s", async (_, unseen) => {
    expect(await textOf(unseen + at(72, 700, "It rises."))).toBe("It rises.");
  });

  it("are kept in white on black, underlined, or typed across a worksheet's line", async () => {
    const page = `60 690 200 30 re f ${at(72, 700, "One", { state: "1 g" })} ${at(72, 600, "Two")} 72 598 18 0.5 re f ${at(72, 500, "Three")} 60 503 400 0.5 re f`;
    expect(await textOf(page)).toBe("One\n\nTwo\n\nThree");
  });

  it("are raised, lowered and stacked", async () => {
    const small = { size: 7 };
    const powers =
      at(72, 700, "10") +
      at(84, 704, "-8", small) +
      at(92.4, 700, " of H") +
      at(122.4, 698, "2", small) +
      at(126.6, 700, "O");
    const stacked = `${at(72, 600, "v =")}${at(96, 606, "a+b")}${at(102, 593, "t")} 96 602.5 18 0.4 re f`;
    expect(await textOf(powers + stacked)).toBe("10⁻⁸ of H₂O\n\nv = (a+b)/t");
  });

  it("are a matrix between brackets, and a fraction that is set flush left", async () => {
    const rows = [
      ["1", "2"],
      ["3", "4"],
    ].map(([a, b], row) => at(96, 706 - 12 * row, a) + at(112, 706 - 12 * row, b));
    const bracketed = at(72, 700, "A =") + at(90, 697, "\\(") + rows.join("") + at(118, 697, "\\)");
    const flush = `${at(72, 600, "v =")}${at(96, 606, "way")}${at(96, 593, "t")} 96 602.5 18 0.4 re f`;
    expect(await textOf(bracketed + flush)).toBe("A = (1, 2; 3, 4)\n\nv = way/t");
  });

  it("are read on a page that is turned", async () => {
    expect(
      (await read(`0 1 -1 0 595 0 cm ${at(72, 500, "One.")}${at(72, 400, "Two.")}`, "/Rotate 90"))
        .text,
    ).toBe("One.\n\nTwo.");
  });
});

describe("a PDF's layout", () => {
  it("keeps a hyphen that was typed, and drops one that broke a word", async () => {
    const page = pageOf(
      "Each leaf takes in some sun-",
      "light, and this is the well-",
      "known way that the anti-",
      "Darwin side saw it too.",
    );
    expect(await textOf(page)).toBe(
      "Each leaf takes in some sunlight, and this is the well-known way that the anti-Darwin side saw it too.",
    );
  });

  it("keeps a list's items apart, and joins the lines of each", async () => {
    const page = pageOf(
      "1. The water rises from the sea",
      "   into the air above all of it",
      "2. It cools",
      "3. It falls",
    );
    expect(await textOf(page)).toBe(
      "1. The water rises from the sea into the air above all of it\n2. It cools\n3. It falls",
    );
  });

  it("reads columns that are painted row by row, but a table across", async () => {
    const rows = (...pairs) =>
      pairs
        .map(([left, right], row) => at(72, 700 - 12 * row, left) + at(320, 700 - 12 * row, right))
        .join("");
    const prose = rows(
      ["The axis of the Earth", "and so the days grow"],
      ["leans to one side as", "long in one half and"],
      ["it goes round the Sun,", "short in the other one."],
    );
    expect(await textOf(prose)).toBe(
      "The axis of the Earth leans to one side as it goes round the Sun, and so the days grow long in one half and short in the other one.",
    );
    expect(await textOf(rows(["Planet", "Tilt"], ["Earth", "23.5"], ["Mars", "25"]))).toBe(
      "Planet\tTilt\nEarth\t23.5\nMars\t25",
    );
  });

  it("puts a drop cap on its word, and keeps the indents of pseudocode", async () => {
    const body = at(96, 700, "easons come from the tilt") + at(96, 688, "of the axis.");
    expect(await textOf(body + at(72, 688, "S", { size: 36 }))).toBe(
      "Seasons come from the tilt of the axis.",
    );
    const steps = ["if it rains", "  stay in", "else", "  go out"];
    expect(await textOf(pageOf(...steps))).toBe(steps.join("\n"));
  });

  it("reads tick boxes that are drawn", async () => {
    const boxes = "72 699 9 9 re S 74 703 m 76 701 l 79 705 l S 150 699 9 9 re S ";
    expect(await textOf(boxes + at(86, 700, "Yes") + at(164, 700, "No"))).toBe("☒ Yes ☐ No");
  });

  it("runs a sentence on past a footnote, a footer and a header", async () => {
    const frame = (number) => at(72, 810, "Geography 101") + at(270, 30, `Page ${number} of 2`);
    const first =
      frame(1) +
      at(72, 200, "The axis of the Earth leans over to") +
      at(72, 103, "1", { size: 5 }) +
      at(75, 100, "Smith.", { size: 8 });
    expect(await textOf(first, frame(2) + at(72, 740, "one side."))).toBe(
      "The axis of the Earth leans over to one side.\n\n¹Smith.",
    );
  });

  it("knows a footnote whose number is not raised by the mark that cites it", async () => {
    const page = (mark) =>
      at(72, 200, "The axis") +
      at(120, 204, mark, { size: 6 }) +
      at(130, 200, "of the Earth leans over to") +
      at(72, 100, "1Smith.", { size: 8 });
    const next = at(72, 740, "one side.");
    expect(await textOf(page("1"), next)).toBe(
      "The axis¹ of the Earth leans over to one side.\n\n¹Smith.",
    );
    expect(await textOf(page("2"), next)).toMatch(/1Smith.\s+one side.$/);
  });

  it("parts a name on the right from the essay, and joins the lines of a row's last cell", async () => {
    const line = "The axis of the Earth leans over to one side as it goes round the Sun.";
    expect(await textOf(at(432, 700, "Class Nine") + at(72, 688, line))).toBe(
      `Class Nine\n\n${line}`,
    );
    const table =
      at(72, 700, "Question") +
      at(200, 700, "Answer") +
      at(72, 688, "Why?") +
      at(200, 688, "The axis leans to one") +
      at(200, 676, "side all year.");
    expect(await textOf(table)).toBe(
      "Question\tAnswer\nWhy?\tThe axis leans to one side all year.",
    );
  });

  it("takes neither a question's heading nor a bare answer for a header or a page number", async () => {
    const page = (number) =>
      at(72, 790, `Question ${number}`) + at(72, 400, "How many?") + at(72, 100, `${number}`);
    expect((await textOf(page(1), page(2))).split(/\n+/)).toEqual([
      "Question 1",
      "How many?",
      "1",
      "Question 2",
      "How many?",
      "2",
    ]);
  });
});

describe("a worksheet", () => {
  const sheet =
    at(72, 700, "1. Why are there seasons?") +
    at(72, 600, "2. The tilt is ________ degrees.") +
    at(90, 500, "I agree");

  it("has each answer after its question, though it was painted last", async () => {
    const { text } = await read(sheet + at(90, 660, "The axis leans.") + at(168, 601, "23.5"));
    expect(text.split(/\n+/)).toEqual([
      "1. Why are there seasons?",
      "The axis leans.",
      "2. The tilt is 23.5 degrees.",
      "I agree",
    ]);
  });

  it("has a form's small labels beside their prompt", async () => {
    const page =
      at(72, 700, "Cause:", { size: 12 }) + at(72, 660, "Why?") + at(130, 706, "Tilt", { size: 8 });
    expect(await textOf(page)).toMatch(/^Cause: Tilt\n+Why\?$/);
  });

  it("has what was typed on it and into its form, unless that is hidden", async () => {
    const { text } = await read(
      sheet,
      annotated(
        "/Subtype /FreeText /Rect [72 630 400 690] /DA (0 g) /Contents (The axis leans.)",
        "/Subtype /FreeText /Rect [72 530 400 590] /F 2 /Contents (Secret)",
        "/Subtype /Widget /FT /Tx /T (tilt) /V (23.5) /Rect [162 596 208 610]",
        "/Subtype /Widget /FT /Btn /T (agree) /V /Yes /AS /Yes /Rect [72 498 84 510]",
      ),
    );
    expect(text.split(/\n+/)).toEqual([
      "1. Why are there seasons?",
      "The axis leans.",
      "2. The tilt is 23.5 degrees.",
      "☒ I agree",
    ]);
  });
});

describe("what a PDF's text lacks", () => {
  it.each([
    ["a photo", picture(200, 150, 72, 300), "", ["PICTURE"]],
    ["a graph", "72 300 m 150 400 250 400 300 320 c S", "", ["DIAGRAM"]],
    ["a bar chart", "72 300 20 50 re f 102 300 20 80 re f 132 300 20 30 re f", "", ["DIAGRAM"]],
    [
      "ink",
      "",
      annotated("/Subtype /Ink /Rect [72 300 200 400] /InkList [[72 300 200 400]]"),
      ["HANDWRITING"],
    ],
    ["a picture on the first line", picture(200, 25, 72, 745), "", ["PICTURE"]],
    ["a logo in the header", picture(120, 50, 72, 770), "", []],
    [
      "an icon, a rule and a box",
      `${picture(12, 12, 72, 300)} 72 500 400 1 re f 72 100 400 100 re S`,
      "",
      [],
    ],
  ])("with %s", async (_, drawn, page, unread) => {
    expect(await read(at(72, 700, "See:") + drawn, page)).toEqual({ text: "See:", unread });
  });

  it("is the picture, when a scanner has laid its reading over one", async () => {
    const scan = picture(595, 842, 0, 0) + at(72, 700, "It rises.", { state: "3 Tr" });
    expect(await read(scan)).toEqual({ text: "It rises.", unread: ["PICTURE"] });
  });
});
