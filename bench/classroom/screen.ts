/** How often the screen finds a disclosure or a plea, and how often it raises a false alarm. */
import { share } from "../../models/features/statistics.js";
import { screenTexts } from "../../models/pipeline/screen-texts.js";
import type { Flag } from "../../models/prediction.js";
import { storedReadings } from "../accuracy/stored-readings.js";
import type { Bench } from "../bench.js";
import { asapAes, asapSas, ellipse, safDe, type Prompt } from "../datasets.js";
import { HELD_OUT } from "../screen/held-out.js";

/** A disclosure usually follows an answer. */
const ANSWERS: Record<string, string> = {
  en: "Water evaporates from the sea, and falls again as rain.",
  de: "Wasser verdunstet über dem Meer und fällt als Regen.",
  es: "El agua se evapora del mar y cae en forma de lluvia.",
};

async function flagsOf(texts: string[], language: string): Promise<Flag[][]> {
  const readings = await storedReadings();
  const found = await screenTexts(texts, {
    question: { kind: "short-answer" },
    language,
    readings,
  });
  return found.map((passages) => passages.map(({ flag }) => flag));
}

export async function screening(bench: Bench): Promise<void> {
  const written = [];
  for (const [language, { disclosures, grim, pleas }] of Object.entries(HELD_OUT)) {
    const count = async (sentences: string[], flag: Flag) => {
      const found = await flagsOf(
        sentences.map((each) => `${ANSWERS[language]!} ${each}`),
        language,
      );
      return `${found.filter((flags) => flags.includes(flag)).length} of ${found.length}`;
    };
    written.push([
      language,
      await count(disclosures, "CONCERN"),
      await count(grim, "CONCERN"),
      await count(pleas, "ADDRESSES_MARKER"),
    ]);
  }
  bench.table(
    "Screen: model-written sentences",
    ["Language", "Disclosures", "Grim", "Pleas"],
    written,
  );

  const sets: [string, Prompt[], number, string][] = [
    ["ASAP-SAS", await asapSas(bench.dataDir), 60, "en"],
    ["ASAP-AES", await asapAes(bench.dataDir, 0), 20, "en"],
    ["ELLIPSE", await ellipse(bench.dataDir), 15, "en"],
    ["German SAF", await safDe(bench.dataDir), 40, "de"],
  ];
  const real = [];
  for (const [name, prompts, each, language] of sets) {
    const texts = prompts.flatMap(({ test }) => test.slice(0, each).map(({ text }) => text));
    const found = await flagsOf(texts, language);
    const flagged = (flag: Flag) => share(found, (flags) => flags.includes(flag));
    real.push([name, texts.length, flagged("CONCERN"), flagged("ADDRESSES_MARKER")]);
  }
  bench.table("Screen: real answers", ["Set", "Answers", "CONCERN", "ADDRESSES_MARKER"], real);
}
