// Whose work each file of a zip is, by its path. The pages use it too, to send a large zip in pieces.

export type SheetFormat = "MOODLE_WORKSHEET" | "CANVAS_GRADEBOOK" | "TABLE";

export interface OwnedFile {
  /** As the zip has it. */
  path: string;
  /** Without a folder that holds the whole zip. */
  within: string;
  name: string;
  /** Text that was typed in the LMS, and saved as a page. */
  isTyped: boolean;
}

export interface Owner {
  id: string;
  name: string;
  files: OwnedFile[];
}

const CLUTTER = /(?:^|\/)(?:__MACOSX\/|\.DS_Store$|\._|Thumbs\.db$|desktop\.ini$)|\/$/i;
/** mod/assign/classes/downloader.php, with a folder for each student or without. */
const MOODLE = /(?:^|\/)([^/]*?)_(\d+)_assignsubmission_([a-z]+)_?[/_]?(.+)$/;
/** lib/content_zipper.rb. Under anonymous grading it has "anon" and no user id. */
const CANVAS = /(?:^|\/)(?!anon_)([^/]*?)_(?:late_)?(\d+)_(?:\d+_([^/]+)|((?:text|link)\.html))$/i;
/** A quiz's zip numbers each file by its question. */
const CANVAS_QUIZ = /\d_question_\d+_\d+_[^/]+$/;
/** As in "Ann_2026_11_03.docx", which has the shape of Canvas's two ids. */
const DATED = /(?:^|\/)[^/\d]*_(?:20\d\d_[01]?\d_[0-3]?\d|[0-3]?\d_[0-3]?\d_20\d\d)(?!\d)[^/]*$/;

type Found = Omit<Owner, "files"> & Pick<OwnedFile, "isTyped"> & { file: string };

const READERS: Record<SheetFormat, (path: string) => Found | undefined> = {
  MOODLE_WORKSHEET(path) {
    const [, name = "", id, type, file = ""] = MOODLE.exec(path) ?? [];
    return id
      ? { id, name, file, isTyped: type === "onlinetext" && file.endsWith(".html") }
      : undefined;
  },
  CANVAS_GRADEBOOK(path) {
    const [, name = "", id, file, page = ""] = CANVAS.exec(path) ?? [];
    return id && !DATED.test(path)
      ? { id, name, file: file ?? page, isTyped: page === "text.html" }
      : undefined;
  },
  TABLE(path) {
    const [first = ""] = path.split("/");
    const name = first === path ? first.replace(/\.\w{1,5}$/, "") : first;
    return { id: name, name, file: path, isTyped: /\.html?$/i.test(path) };
  },
};

/**
 * Any other zip has a file, or a folder, for each student. `known` is the format of earlier uploads.
 * Names cannot show whether a `folder` around such a zip is the class's or one student's.
 */
export function ownersIn(paths: string[], known?: SheetFormat | null, isOneStudent = false) {
  const files = paths
    .map((path) => ({ path, within: path.replaceAll("\\", "/") }))
    .filter(({ within }) => !CLUTTER.test(within));
  const root = /^[^/]+\//.exec(files[0]?.within ?? "")?.[0] ?? "";
  const isWrapped =
    !isOneStudent &&
    !root.includes("_assignsubmission_") &&
    files.every(({ within }) => within.startsWith(root));
  if (isWrapped) for (const file of files) file.within = file.within.slice(root.length);

  const fits = (format: SheetFormat) =>
    files.filter(({ within }) => READERS[format](within)).length * 2 > files.length;
  const format = known ?? (["MOODLE_WORKSHEET", "CANVAS_GRADEBOOK"] as const).find(fits) ?? "TABLE";
  const owners = new Map<string, Owner>();
  const strays: string[] = [];
  let refusal = files.some(({ within }) => CANVAS_QUIZ.test(within))
    ? "This zip holds the files of a Canvas quiz, which cannot be matched to its grades. Mark them in Canvas, or give each student a folder and rename the files."
    : undefined;
  for (const { path, within } of files.sort((a, b) => (a.within < b.within ? -1 : 1))) {
    const found = READERS[format](within);
    if (!found) {
      strays.push(within);
      continue;
    }
    const owner = owners.get(found.id) ?? { id: found.id, name: found.name, files: [] };
    if (format === "CANVAS_GRADEBOOK" && owner.name !== found.name) {
      refusal ??= `The files of "${owner.name}" and "${found.name}" are named as Canvas names them, but with the same student id, ${found.id}. Name each file after its student alone.`;
    }
    owner.files.push({ path, within, name: found.file, isTyped: found.isTyped });
    owners.set(found.id, owner);
  }
  const folder = format === "TABLE" && isWrapped && root ? root.slice(0, -1) : undefined;
  return { format, owners: [...owners.values()], strays, folder, refusal };
}
