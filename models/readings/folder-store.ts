import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { access, constants, mkdir } from "node:fs/promises";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { ModelError } from "../errors.js";
import type { ReadingKey, ReadingStore } from "../model.js";
import { nameOf } from "./memory-store.js";

/** Keeps each reading in a file of its own, so that a run which is stopped loses none. */
export async function folderStore(folder: string): Promise<ReadingStore> {
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    await access(folder, constants.W_OK);
  } catch (cause) {
    const message = `Readings cannot be kept in ${folder}. Name a folder that you can write to.`;
    throw new ModelError("RESOURCE_UNREADABLE", message, { cause });
  }
  const fileOf = (key: ReadingKey) =>
    join(folder, createHash("sha256").update(nameOf(key)).digest("hex"));
  return {
    get: (keys) =>
      Promise.resolve(
        keys.map(fileOf).map((file) => (existsSync(file) ? readFileSync(file) : undefined)),
      ),
    async put(readings) {
      for (const reading of readings) {
        await writeFileAtomic(fileOf(reading), Buffer.from(reading.value), { fsync: false });
      }
    },
  };
}
