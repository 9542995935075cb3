import type { ReadingStore } from "../model.js";
import { isPlaceholder } from "../text/placeholder.js";
import { withoutRepeats } from "../text/repeats.js";
import { memoryStore } from "./memory-store.js";
import {
  isAnyStored,
  readThrough,
  type Reader,
  type ReadingWatch,
  type SubmittedText,
} from "./read.js";

/** Serves every caller who brings no store. */
const recentReadings = memoryStore(96 * 2 ** 20);

/** Saying something twice earns nothing, so members read an answer with its repeats blanked. */
export const asAnswer = (submitted: string): SubmittedText => ({
  text: isPlaceholder(submitted) ? "" : withoutRepeats(submitted),
  submitted,
});

/** The instructor's own texts are read as they are. */
export const asWritten = (text: string): SubmittedText => ({ text, submitted: text });

/** Texts that are scored together, with the store that their readings go through. */
export class Batch {
  readonly texts: readonly string[];
  private readonly readings = new Map<Reader, Promise<Uint8Array[]>>();

  constructor(
    readonly entries: readonly SubmittedText[],
    readonly store: ReadingStore = recentReadings,
  ) {
    this.texts = entries.map(({ text }) => text);
  }

  /** One reading for each text. The store is asked once, however often a reader comes back. */
  read<Input>(reader: Reader<Input>, watch?: ReadingWatch): Promise<Uint8Array[]> {
    if (!this.readings.has(reader)) {
      this.readings.set(reader, readThrough(this.store, reader, this.entries, watch));
    }
    return this.readings.get(reader)!;
  }

  isAnyStored<Input>(reader: Reader<Input>): Promise<boolean> {
    return isAnyStored(this.store, reader, this.entries);
  }

  /** Other texts, such as the question's, read through the same store. */
  beside(entries: readonly SubmittedText[]): Batch {
    return new Batch(entries, this.store);
  }
}
