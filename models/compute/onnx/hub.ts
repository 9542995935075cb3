/** Fetches a model's files from huggingface.co, once. */
import { createHash } from "node:crypto";
import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { readProxies } from "../../network/proxies.js";

/** A firewall that drops packets must not hold training up for long. */
const FIRST_REPLY_TIMEOUT_MS = 10_000;
const REQUEST_TIMEOUT_MS = 300_000;
const TRIES_FOR_A_SLICE = 3;
const SLICE_BYTES = 16 * 2 ** 20;

export interface HubModel {
  repo: string;
  /** A commit hash, or a branch. */
  revision: string;
  /** The SHA-256 that a file must have, by its path. */
  checksums?: Record<string, string>;
}

export interface CheckedFile {
  path: string;
  checksum: string;
}

export type OnBytes = (received: number, total: number) => void;

export const sha256 = (data: string): string => createHash("sha256").update(data).digest("hex");

export async function checked(path: string): Promise<CheckedFile> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(path), hash);
  return { path, checksum: hash.digest("hex") };
}

/**
 * The file in `folder`, which is downloaded if it is missing or has the wrong checksum. Null if the
 * model has no such file.
 */
export async function cachedHubFile(
  model: HubModel,
  file: string,
  folder: string,
  onBytes?: OnBytes,
): Promise<CheckedFile | null> {
  const isIntact = ({ checksum }: CheckedFile) =>
    !model.checksums || checksum === model.checksums[file];
  const path = join(folder, file);
  const kept = existsSync(path) && (await checked(path));
  if (kept && isIntact(kept)) return kept;

  const partial = `${path}.partial`;
  await mkdir(dirname(path), { recursive: true });
  try {
    if (!(await download(model, file, partial, onBytes))) return null;
    const fetched = await checked(partial);
    if (!isIntact(fetched)) throw new Error(`the download of ${file} has the wrong checksum`);
    await rename(partial, path);
    return { ...fetched, path };
  } finally {
    await rm(partial, { force: true });
  }
}

async function download({ repo, revision }: HubModel, path: string, to: string, onBytes?: OnBytes) {
  const { downloadFile } = await import("@huggingface/hub");
  const { fetchThrough } = await import("../../network/fetch.js");
  const blob = await downloadFile({
    repo,
    revision,
    path,
    hubUrl: process.env.HF_ENDPOINT,
    fetch: hubFetch(fetchThrough(readProxies(process.env))),
    // Plain HTTP is all that a mirror serves.
    xet: false,
  });
  if (!blob) return false;
  // A request for each slice, so that a slow line has time enough and little is held in memory.
  async function* slices(whole: Blob) {
    for (let start = 0; start < whole.size; start += SLICE_BYTES) {
      const end = Math.min(whole.size, start + SLICE_BYTES);
      yield await bytesOf(whole.slice(start, end));
      onBytes?.(end, whole.size);
    }
  }
  await pipeline(slices(blob), createWriteStream(to));
  return true;
}

async function bytesOf(slice: Blob, tries = TRIES_FOR_A_SLICE): Promise<Uint8Array> {
  try {
    return new Uint8Array(await slice.arrayBuffer());
  } catch (error) {
    if (tries === 1) throw error;
    return bytesOf(slice, tries - 1);
  }
}

/** Those that have replied. A mirror may then take long to fetch a large file itself. */
const reached = new Set<string>();

const hubFetch =
  (send: typeof fetch): typeof fetch =>
  async (url, init) => {
    const { host } = new URL(new Request(url).url);
    const firstReply = new AbortController();
    const timer = setTimeout(() => reached.has(host) || firstReply.abort(), FIRST_REPLY_TIMEOUT_MS);
    const signal = AbortSignal.any([firstReply.signal, AbortSignal.timeout(REQUEST_TIMEOUT_MS)]);
    const response = await send(url, { ...init, signal })
      .catch((cause: unknown) => {
        throw new Error(`${host} cannot be reached`, { cause });
      })
      .finally(() => clearTimeout(timer));
    reached.add(host);
    if (!response.ok || response.headers.has("ETag")) return response;

    // The client refuses a reply with no ETag, which some mirrors leave out. Our checksum needs none.
    const headers = new Headers(response.headers);
    headers.set("ETag", '"unknown"');
    return new Response(response.body, { status: response.status, headers });
  };
