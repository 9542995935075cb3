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
    return id ? { id, name, file: file ?? page, isTyped: page === "text.html" } : undefined;
  },
  TABLE(path) {
    const [first = ""] = path.split("/");
    const name = first === path ? first.replace(/\.\w{1,5}$/, "") : first;
    return { id: name, name, file: path, isTyped: /\.html?$/i.test(path) };
  },
};

/** Any other zip has a file, or a folder, for each student. `known` is the format of earlier uploads. */
export function ownersIn(paths: string[], known?: SheetFormat | null) {
  const files = paths
    .map((path) => ({ path, within: path.replaceAll("\\", "/") }))
    .filter(({ within }) => !CLUTTER.test(within));
  const root = /^[^/]+\//.exec(files[0]?.within ?? "")?.[0] ?? "";
  const isWrapped =
    !root.includes("_assignsubmission_") && files.every(({ within }) => within.startsWith(root));
  if (isWrapped) for (const file of files) file.within = file.within.slice(root.length);

  const fits = (format: SheetFormat) =>
    files.filter(({ within }) => READERS[format](within)).length * 2 > files.length;
  const format = known ?? (["MOODLE_WORKSHEET", "CANVAS_GRADEBOOK"] as const).find(fits) ?? "TABLE";
  const owners = new Map<string, Owner>();
  const strays: string[] = [];
  for (const { path, within } of files.sort((a, b) => (a.within < b.within ? -1 : 1))) {
    const found = READERS[format](within);
    if (!found) {
      strays.push(within);
      continue;
    }
    const owner = owners.get(found.id) ?? { id: found.id, name: found.name, files: [] };
    owner.files.push({ path, within, name: found.file, isTyped: found.isTyped });
    owners.set(found.id, owner);
  }
  return { format, owners: [...owners.values()], strays };
}
