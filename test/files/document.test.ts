import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseDocument } from "../../src/files/document-parser.js";
import { MAX_DOCUMENT_BYTES, readDocument } from "../../src/files/document.js";
import { deflateBomb, docx, failure, odt, pageOf, pdf, zip, zipBomb } from "./sample-files.js";

const run = (text) => `<w:r><w:t xml:space="preserve">${text}</w:t></w:r>`;

describe("reading a student's file", () => {
  it("reads plain text as Notepad saves it", async () => {
    for (const encoding of ["utf8", "utf16le"]) {
      const file = Buffer.from("\ufeffCafé one. \r\n\r\nTwo.\r\n", encoding);
      expect((await parseDocument(file)).text).toBe("Café one.\n\nTwo.");
    }
  });

  it("drops a terminal's colour codes", async () => {
    expect((await parseDocument(Buffer.from("\x1b[32m3 passed\x1b[0m"))).text).toBe("3 passed");
  });

  it("reads a Word file's paragraphs and line breaks, with tracked changes accepted", async () => {
    const file =
      docx(`<w:p>${run("Os")}${run("mosis")}<w:r><w:br/></w:r>${run("is &lt;slow&gt;.")}</w:p><w:p/>
      <w:p><w:del><w:r><w:delText>Salt</w:delText></w:r></w:del><w:ins>${run("Water")}</w:ins>${run(" moves.")}</w:p>`);
    expect((await parseDocument(file)).text).toBe("Osmosis\nis <slow>.\n\nWater moves.");
  });

  it("undoes a PDF's line wrapping and page breaks, and keeps its paragraphs", async () => {
    const file = pdf([
      pageOf(
        "Osmosis",
        "Water crosses the membrane, as",
        "Table 1 shows, if it is semi-",
        "permeable.",
        "",
        "The cell then swells until the",
      ),
      pageOf("wall stops it."),
    ]);
    expect((await readDocument(file)).text).toBe(
      "Osmosis\nWater crosses the membrane, as Table 1 shows, if it is semi-permeable.\n\n" +
        "The cell then swells until the wall stops it.",
    );
  });

  it.each([
    ["odt", "₆¹⁴C", "[1]", "[1] "],
    ["docx", "₆¹⁴C", "[1]", "[1] "],
    ["pdf", "¹⁴₆C", "¹", "¹"],
  ])(
    "reads equations, bullets and a footnote in LibreOffice's .%s",
    async (ending, atom, mark, opening) => {
      const file = readFileSync(new URL(`documents/libreoffice.${ending}`, import.meta.url));
      const { text, unread } = await parseDocument(file);
      expect(text.split(/\n+/)).toEqual([
        "The sum is ∑_(i=1)ⁿ i² here.",
        "The matrix is (1, 2; 3, 4) here.",
        "The root is ³√8 here.",
        "The wave is sin x here.",
        `The atom is ${atom} here.`,
        `A claim${mark}`,
        "• Sun",
        "• Rain",
        `${opening}Smith, 2001.`,
      ]);
      expect(unread).toEqual([]);
    },
  );

  it("reads back any paragraphs from .txt and .docx", async () => {
    const word = fc.string({ unit: fc.constantFrom(..."aé😀ש中<&'"), minLength: 1 });
    const property = fc.asyncProperty(fc.array(word, { minLength: 1 }), async (paragraphs) => {
      const escaped = paragraphs.map((text) =>
        text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"),
      );
      const text = paragraphs.join("\n\n");
      expect(
        (await parseDocument(docx(escaped.map((part) => `<w:p>${run(part)}</w:p>`).join("")))).text,
      ).toBe(text);
      expect((await parseDocument(Buffer.from(text))).text).toBe(text);
    });
    await fc.assert(property, { seed: 1, numRuns: 30 });
  });
});

// The files in documents/ and their right results are model-written.
describe("reading what a person sees", () => {
  const read = (name) => parseDocument(readFileSync(new URL(`documents/${name}`, import.meta.url)));

  it.each([
    ["equation.docx", "The force is F=ma, which gives 12 N."],
    ["superscript.docx", "Light travels at 3 x 10⁸ m/s."],
    ["hidden.docx", "I am not sure about seasons."],
    ["struck.docx", "The price rises."],
    [
      "rich.docx",
      "Phones inserted are well-known concentration MOVEDTO sentence.\n\nCite (Beland, 2016) sdt text\nafter cr\nafter page",
    ],
    [
      "numbered.docx",
      "The order is:\n\n1. Evaporation\n2. Condensation\n3. Rain\n\nStep 2 releases heat.",
    ],
    ["drop-cap.docx", "Seasons come from the tilt of the axis."],
    ["placeholder.docx", "It is the tilt."],
    ["answer.odt", "The axis is tilted."],
    ["code.txt", "    total = 0\n    for n in marks:\n        total += n"],
    [
      "code.pdf",
      "def total(marks):\n    s = 0\n    for m in marks:\n        s += m  # add each mark\n    return s",
    ],
    [
      "form-field.pdf",
      "1. Why does the Earth have seasons?\nThe axis is tilted, so each half gets more direct light in turn.",
    ],
    ["cjk-font.pdf", "The main cause is the tilt of the axis."],
    ["rtl.pdf", "The Hebrew word שלום עולם is a greeting.\n\nمحور الأرض مائل لذلك تتغير الفصول"],
    ["accent.pdf", "We met in a café near the river."],
    ["hyphen.pdf", expect.stringMatching(/photosynthesis, .* chlorophyll .* supply .* well-known/)],
    [
      "columns.pdf",
      expect.stringMatching(/^Schools .* telling them\.\s+Some parents .* minute\.$/),
    ],
  ])("in %s", async (name, text) => {
    expect(await read(name)).toEqual({ text, unread: [] });
  });

  it("finds the same essay under page numbers and under a running header", async () => {
    const { text } = await read("page-numbers.pdf");
    expect(text).toContain("within minutes");
    expect(text.split(/\n+/)).toHaveLength(8);
    expect((await read("running-header.pdf")).text).toBe(text);
  });

  it("finds paragraphs that only an indent sets apart", async () => {
    expect((await read("indented.pdf")).text.split("\n\n")).toHaveLength(5);
  });
});

describe("refusing a student's file", () => {
  const key = `<${"ab".repeat(32)}>`;
  const password = `/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${key} /U ${key} >> /ID [${key} ${key}]`;
  const office97 = Buffer.from("d0cf11e0a1b11ae1", "hex");

  it.each([
    [
      "a scan",
      pdf(["400 0 0 600 100 100 cm BI /W 1 /H 1 /CS /G /BPC 8 ID x EI"]),
      "FILE_HAS_NO_TEXT",
      /scanned/,
    ],
    [
      "an encrypted PDF",
      pdf([pageOf("Secret")], { trailer: password }),
      "FILE_ENCRYPTED",
      /password/,
    ],
    [
      "an encrypted Word file",
      Buffer.concat([office97, Buffer.from("EncryptedPackage", "utf16le")]),
      "FILE_ENCRYPTED",
      /password/,
    ],
    ["an old Word file", office97, "FILE_UNSUPPORTED", /\.docx/],
    ["rich text", Buffer.from("{\\rtf1 Osmosis}"), "FILE_UNSUPPORTED", /\.docx/],
    ["a photo", Buffer.from("ffd8ffe000104a46494600", "hex"), "FILE_UNSUPPORTED", /picture.*paste/],
    ["a legacy encoding", Buffer.from("café", "latin1"), "FILE_ENCODING", /^(?!.*Excel).*UTF-8/],
    ["an empty text", Buffer.from(" \n"), "FILE_HAS_NO_TEXT", /^(?!.*scan).*no text/],
    ["a spreadsheet", zip({ "xl/workbook.xml": "" }), "FILE_UNSUPPORTED", /spreadsheet.*\.docx/],
    ["slides", zip({ "ppt/presentation.xml": "" }), "FILE_UNSUPPORTED", /presentation/],
    ["a zipped essay", zip({ "essay.txt": "Tilt" }), "FILE_UNSUPPORTED", /Unpack/],
    [
      "an encrypted .odt",
      odt("", "", { "META-INF/manifest.xml": "<manifest><encryption-data/></manifest>" }),
      "FILE_ENCRYPTED",
      /password/,
    ],
    ["too many pages", pdf(Array(101).fill(pageOf("a"))), "FILE_TOO_LARGE", /100 pages/],
    ["too long a text", Buffer.alloc(100_001, "a"), "FILE_TOO_LARGE", /100,000 characters/],
    ["a zip bomb", zipBomb(), "FILE_TOO_LARGE", /unpacks/],
  ])("explains %s", async (_, file, code, message) => {
    await expect(parseDocument(file)).rejects.toMatchObject(failure(code, message));
  });

  it("explains an oversized or a damaged file", async () => {
    await expect(readDocument(new Uint8Array(MAX_DOCUMENT_BYTES + 1))).rejects.toMatchObject(
      failure("FILE_TOO_LARGE", /10 MB/),
    );
    await expect(readDocument(Buffer.from("%PDF-1.4\n1 0 o"))).rejects.toMatchObject({
      code: "FILE_DAMAGED",
    });
    await expect(readDocument(docx("<w:p>"))).rejects.toMatchObject({ code: "FILE_DAMAGED" });
  });

  it("survives a PDF that unpacks to gigabytes, and goes on reading", async () => {
    const bomb = readDocument(pdf([deflateBomb()], { filter: "/Filter /FlateDecode" }));
    const refused = expect(bomb).rejects.toMatchObject(failure("FILE_TOO_LARGE", /memory/));
    expect((await readDocument(Buffer.from("Osmosis"))).text).toBe("Osmosis");
    await refused;
  });
});
