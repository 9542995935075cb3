import { readFile, stat } from "node:fs/promises";
import { ModelError } from "../errors.js";
import { normalize } from "../text/normalize.js";
import type { CategoryDictionary } from "./psychological-categories.js";

const MAX_BYTES = 20_000_000;
const FORMAT =
  "A LIWC .dic file is UTF-8 text: a % line, numbered categories, a % line, and then words " +
  "with their categories' numbers.";

/** LIWC 2007 writes "if the word before is in 2, then 125, else 464" as `(2)125/464`. */
const CONDITION = /(?:\([\d\s]+\)|<[^<>]+>)\d+\/?/g;

/** Reads a dictionary in the `.dic` format of LIWC 2001 to 2015. */
export async function readLiwc(path: string): Promise<CategoryDictionary> {
  try {
    if ((await stat(path)).size > MAX_BYTES) throw new Error(`it is over 20 MB. ${FORMAT}`);
    return parseLiwc(await readFile(path, "utf8"));
  } catch (cause) {
    const message = `Cannot use the LIWC dictionary ${path}: ${(cause as Error).message}`;
    throw new ModelError("RESOURCE_UNREADABLE", message, { cause });
  }
}

function parseLiwc(source: string): CategoryDictionary {
  const dictionary: CategoryDictionary = { categories: new Map(), entries: new Map() };
  let dividers = 0;
  for (const [index, untrimmed] of source.split(/\r\n|[\r\n]/).entries()) {
    const line = untrimmed.trim();
    if (line === "") continue;
    if (line === "%") dividers++;
    else if (dividers === 0) throw new Error(`it does not begin with a % line. ${FORMAT}`);
    else if (line.includes("\ufffd")) throw new Error(`line ${index + 1} is not in UTF-8.`);
    else (dividers === 1 ? addCategory : addEntry)(dictionary, line, index + 1);
  }
  if (dictionary.entries.size === 0) throw new Error(`it lists no words. ${FORMAT}`);
  return dictionary;
}

function addCategory({ categories }: CategoryDictionary, line: string, number: number): void {
  const [id = "", ...words] = line.split(/\s+/);
  const name = words.join(" ");
  if (!/^\d+$/.test(id) || !name) {
    throw new Error(`line ${number} is not a category's number and name. ${FORMAT}`);
  }
  if (categories.has(plainId(id)) || [...categories.values()].includes(name)) {
    throw new Error(`line ${number} repeats a category's number or name.`);
  }
  categories.set(plainId(id), name);
}

function addEntry({ categories, entries }: CategoryDictionary, line: string, number: number): void {
  const fields = line.replace(CONDITION, " ").trim().split(/\s+/);
  const wordCount =
    Math.max(
      fields.findLastIndex((field) => !/^\d+$/.test(field)),
      0,
    ) + 1;
  const ids = fields.slice(wordCount).map(plainId);
  const unknown = ids.find((id) => !categories.has(id));
  if (unknown) throw new Error(`line ${number} names category ${unknown}, which is not declared.`);
  if (ids.length === 0 && line.search(CONDITION) < 0) {
    throw new Error(`line ${number} has no category numbers after its word. ${FORMAT}`);
  }
  const entry = normalize(fields.slice(0, wordCount).join(" "));
  entries.set(entry, [...new Set([...(entries.get(entry) ?? []), ...ids])]);
}

/** "02" and "2" are one category. */
function plainId(id: string): string {
  return String(Number(id));
}
