// Sends a sheet and a zip of any size, in requests that each fit the server's limit.
import { ownersIn, type SheetFormat } from "../../sheets/archive-names.js";
import { encodeFile } from "../api/files.js";
import { request } from "../api/request.js";
import {
  PreviewSheetDocument,
  UploadWorkDocument,
  type UploadWorkMutation,
} from "../generated/graphql.js";

const MEGABYTE = 2 ** 20;
/** Leaves room in a request for the sheet, and for a zip's own headers. */
const PIECE_BYTES = 9.5 * MEGABYTE;
const STUDENTS_PER_PIECE = 10;

export interface Picked {
  sheet?: File;
  archive?: File;
  encoding?: string;
  /** The folder around the zip's files is one student's. */
  isOneStudent?: boolean;
}

async function openArchive(file: File, known?: SheetFormat, isOneStudent?: boolean) {
  const { unzipSync } = await import("fflate");
  const bytes = new Uint8Array(await file.arrayBuffer());
  const sizes = new Map<string, number>();
  try {
    unzipSync(bytes, { filter: ({ name, originalSize }) => !sizes.set(name, originalSize) });
  } catch {
    throw new Error(`${file.name} is not a zip, or is incomplete. Download it again.`);
  }
  if (((bytes[6] ?? 0) & 1) === 1)
    throw new Error(`${file.name} has a password. Save a copy without one.`);
  const found = ownersIn([...sizes.keys()], known, isOneStudent);
  if (found.refusal) throw new Error(found.refusal);
  if (found.owners.length === 0) {
    throw new Error(
      `${file.name} holds no files that are named as ${known ? "this LMS names" : "students’"} work.`,
    );
  }
  return { bytes, sizes, ...found };
}

export async function inspect(
  { sheet, archive, encoding, isOneStudent }: Picked,
  known?: SheetFormat,
) {
  const file = sheet && { base64: await encodeFile(sheet), encoding };
  const preview = file && (await request(PreviewSheetDocument, { file })).previewSheet;
  const zip = archive && (await openArchive(archive, preview?.format ?? known, isOneStudent));
  return { file, preview, zip, format: preview?.format ?? zip?.format ?? "TABLE" };
}
export type Inspected = Awaited<ReturnType<typeof inspect>>;
type Zip = NonNullable<Inspected["zip"]>;

/** A file that does not fit goes with no bytes, and the marker is told to look at the original. */
function piecesOf({ owners, sizes }: Zip, room: number) {
  const pieces: {
    students: number;
    bytes: number;
    files: { path: string; within: string; fits: boolean }[];
  }[] = [];
  for (const owner of owners) {
    let bytes = 0;
    const files = owner.files.map(({ path, within }) => {
      const fits = bytes + (sizes.get(path) ?? 0) <= room;
      if (fits) bytes += sizes.get(path) ?? 0;
      return { path, within, fits };
    });
    const last = pieces.at(-1);
    if (last && last.students < STUDENTS_PER_PIECE && last.bytes + bytes <= room) {
      Object.assign(last, {
        students: last.students + 1,
        bytes: last.bytes + bytes,
        files: [...last.files, ...files],
      });
    } else {
      pieces.push({ students: 1, bytes, files });
    }
  }
  return pieces;
}

async function pack(zip: Zip, files: ReturnType<typeof piecesOf>[number]["files"]) {
  const { unzipSync, zipSync } = await import("fflate");
  const wanted = new Set(files.filter(({ fits }) => fits).map(({ path }) => path));
  const unpacked = unzipSync(zip.bytes, { filter: ({ name }) => wanted.has(name) });
  // One folder around them all, so that a lone student's folder is not taken for such a one.
  const entries = files.map(
    ({ path, within }) => [`work/${within}`, unpacked[path] ?? new Uint8Array()] as const,
  );
  const packed = zipSync(Object.fromEntries(entries), { level: 0 });
  return { base64: await encodeFile(new File([packed], "The work")) };
}

export type Totals = Pick<
  UploadWorkMutation["uploadWork"],
  "added" | "replaced" | "unchanged" | "skipped"
>;

export async function uploadAll(
  { file: sheet, zip, preview }: Inspected,
  settings: { assignmentId: string; columns: number[]; takesMarks: boolean },
  onProgress: (fraction: number) => void,
): Promise<Totals> {
  const strays =
    zip?.strays.map((name) => ({ name, reason: "not named as a student’s work" })) ?? [];
  const totals = { added: 0, replaced: 0, unchanged: 0, skipped: strays };
  const students = zip?.owners.length ?? preview?.rowCount ?? 1;
  let done = 0;
  for (const piece of zip
    ? piecesOf(zip, PIECE_BYTES - (sheet?.base64.length ?? 0))
    : [undefined]) {
    const archive = zip && piece && (await pack(zip, piece.files));
    for (let from: number | null = 0; from !== null;) {
      const input = { ...settings, sheet, archive, from };
      const sent: UploadWorkMutation["uploadWork"] = (await request(UploadWorkDocument, { input }))
        .uploadWork;
      for (const count of ["added", "replaced", "unchanged"] as const) totals[count] += sent[count];
      totals.skipped.push(...sent.skipped);
      done += (sent.next ?? sent.total) - from;
      onProgress(Math.min(1, done / students));
      from = sent.next;
    }
  }
  return totals;
}
