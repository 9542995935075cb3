/** Asks a slow member only for what the store lacks. */
import { createHash } from "node:crypto";
import type { ReadingKey, ReadingStore } from "../model.js";
import { nameOf } from "./memory-store.js";

/** Bounds the size of one message to a store in another process. */
const KEYS_PER_CALL = 256;
/** How often progress is told, and a cancellation heard. */
const TEXTS_PER_STEP = 16;
const DIGEST_LENGTH = 22;

/** The slow part of a member, whose results are worth keeping. */
export interface Reader<Input = unknown> {
  /** Changes whenever the same input could give another reading: a name and a checksum, say. */
  identity: string;
  /**
   * All that `read` is shown of a text, as JSON data. Its digest is part of the key, so it must not
   * hold the scale. Null stands for nothing to read, whose reading is empty.
   */
  inputOf(text: string): Input | null;
  /** One reading for each input. It throws when the member is down. */
  read(inputs: Input[]): Promise<Uint8Array[]>;
}

export interface SubmittedText {
  /** What members read. Its offsets are those of `submitted`. */
  text: string;
  /** As the caller gave it. */
  submitted: string;
}

/** Awaited with the share of the texts that has been read. */
export type ReadingWatch = (fraction: number) => Promise<void>;

export async function readThrough<Input>(
  store: ReadingStore,
  reader: Reader<Input>,
  texts: readonly SubmittedText[],
  watch?: ReadingWatch,
): Promise<Uint8Array[]> {
  const { wanted, names } = keysOf(reader, texts);
  const readings = new Map<string, Uint8Array>();
  for (const chunk of chunksOf([...wanted.values()], KEYS_PER_CALL)) {
    const stored = await store.get(chunk.map(({ key }) => key));
    stored.forEach((value, index) => value && readings.set(chunk[index]!.name, value));

    const made: (ReadingKey & { value: Uint8Array })[] = [];
    try {
      const missing = chunk.filter(({ name }) => !readings.has(name));
      for (const step of chunksOf(missing, TEXTS_PER_STEP)) {
        const values = await reader.read(step.map(({ input }) => input));
        if (values.length !== step.length) {
          throw new Error(
            `${reader.identity} gave ${values.length} readings of ${step.length} texts.`,
          );
        }
        for (const [index, { name, key }] of step.entries()) {
          readings.set(name, values[index]!);
          made.push({ ...key, value: values[index]! });
        }
        await watch?.(readings.size / wanted.size);
      }
    } finally {
      // What was read before a failure or a cancellation serves the next try.
      if (made.length > 0) await store.put(made);
    }
  }
  return names.map((name) => (name === null ? new Uint8Array() : readings.get(name)!));
}

/** Whether the store holds a reading of any of the texts. Nothing is read. */
export async function isAnyStored<Input>(
  store: ReadingStore,
  reader: Reader<Input>,
  texts: readonly SubmittedText[],
): Promise<boolean> {
  for (const chunk of chunksOf([...keysOf(reader, texts).wanted.values()], KEYS_PER_CALL)) {
    if ((await store.get(chunk.map(({ key }) => key))).some(Boolean)) return true;
  }
  return false;
}

/** The distinct keys by name, and each text's name. */
function keysOf<Input>(reader: Reader<Input>, texts: readonly SubmittedText[]) {
  const wanted = new Map<string, { name: string; key: ReadingKey; input: Input }>();
  const names = texts.map(({ text, submitted }) => {
    const input = reader.inputOf(text);
    if (input === null) return null;
    const key = { text: submitted, member: reader.identity, inputs: digestOf(input) };
    const name = nameOf(key);
    wanted.set(name, { name, key, input });
    return name;
  });
  return { wanted, names };
}

function digestOf(input: unknown): string {
  const digest = createHash("sha256").update(JSON.stringify(input)).digest("base64url");
  return digest.slice(0, DIGEST_LENGTH);
}

function chunksOf<T>(items: readonly T[], size: number): T[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** The copy aligns the numbers, wherever a store kept them. */
export const floatsOf = (reading: Uint8Array): Float32Array =>
  new Float32Array(new Uint8Array(reading).buffer);
