import { screen, type Screened } from "../guards/screen.js";
import { DEFAULT_LANGUAGE } from "../language/index.js";
import { networkIfThere } from "../meaning/networks.js";
import type { TrainOptions } from "../model.js";
import { asWritten, Batch } from "../readings/batch.js";
import { languageOf } from "./train-options.js";

export type ScreenOptions = Pick<TrainOptions, "question" | "language" | "resources" | "readings">;

/** Finds `CONCERN` and `ADDRESSES_MARKER` for a question that has no model to do so. */
export async function screenTexts(
  texts: readonly string[],
  { question, language: tag = DEFAULT_LANGUAGE.tag, resources = {}, readings }: ScreenOptions,
): Promise<Screened[][]> {
  const language = languageOf(tag);
  const reader = await networkIfThere("reader", language, resources);
  const encoder = reader && (await networkIfThere("encoder", language, resources));
  return screen(new Batch(texts.map(asWritten), readings), { question, language, encoder, reader });
}
