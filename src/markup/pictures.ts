// A text names a picture that Comarker keeps as ![what it shows](picture:ID).

export const MAX_PICTURE_BYTES = 2 * 1024 * 1024;
export const MAX_DESCRIPTION_LENGTH = 1000;

/** Its one group is the id. PostgreSQL reads it as JavaScript does. */
export const PICTURE_ADDRESS = "picture:([0-9a-f]{32})";

const ADDRESS = new RegExp(`^${PICTURE_ADDRESS}$`);
const PICTURE = new RegExp(
  String.raw`!\[((?:[^[\]]|\[[^[\]]*\])*)\]\(\s*${PICTURE_ADDRESS}[^()]*\)`,
  "g",
);

export function pictureIdOf(address: string): string | undefined {
  return ADDRESS.exec(address)?.[1];
}

export function pictureIdsIn(text: string): string[] {
  return [...text.matchAll(new RegExp(PICTURE_ADDRESS, "g"))].flatMap(([, id]) => id ?? []);
}

export function pictureMarkup(id: string, description: string): string {
  // These would end the description, or the table cell that holds it.
  const words = description.replace(/[\s`|]+/g, " ").replace(/[\\\s]+$/, "");
  return `![${words.replaceAll("[", "(").replaceAll("]", ")").trim()}](picture:${id})`;
}

export function inPlaceOfPicture(description: string): string {
  return description.trim() ? `[Picture: ${description.trim()}]` : "[Picture]";
}

function describe(value: unknown): unknown {
  if (typeof value === "string")
    return value.replace(PICTURE, (_markup, description: string) => inPlaceOfPicture(description));
  if (Array.isArray(value)) return value.map(describe);
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, describe(inner)]));
}

/** Puts each picture's description in its place, in every text of some plain data. No other character changes. */
export function withPicturesDescribed<Data>(data: Data): Data {
  return describe(data) as Data;
}
