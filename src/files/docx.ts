import mammoth from "mammoth";

interface DocumentElement {
  type: string;
  value?: string;
  children?: DocumentElement[];
}

/** The body's text, with tracked changes accepted and without notes, comments or page headers. */
export async function docxText(buffer: Buffer): Promise<string> {
  let text = "";
  // mammoth's extractRawText drops line breaks, which joins the words on either side.
  await mammoth.convertToHtml(
    { buffer },
    {
      transformDocument(document: DocumentElement) {
        text = textOf(document);
        return { ...document, children: [] };
      },
    },
  );
  return text.replace(/\n{3,}/g, "\n\n");
}

function textOf({ type, value = "", children = [] }: DocumentElement): string {
  if (type === "text") return value;
  if (type === "tab") return "\t";
  if (type === "break") return "\n";
  return children.map(textOf).join("") + (type === "paragraph" ? "\n\n" : "");
}
