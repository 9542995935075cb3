// Writes the weights of the screen: npx tsx bench/fit-screen.ts DATA_FOLDER
import { openNetwork, type Network } from "../models/compute/onnx/network.js";
import { packRows } from "../models/compute/onnx/quantise.js";
import { mean, standardDeviation } from "../models/features/statistics.js";
import { passagesOf, WORTH_READING } from "../models/guards/screen.js";
import { DEFAULT_LANGUAGE, findLanguage } from "../models/language/index.js";
import { addTo, dot } from "../models/text/vector-arithmetic.js";
import { asapAes, asapSas, safDe, safEn, type Prompt } from "./datasets.js";
import { saveSource } from "./save-source.js";
import { CONCERN } from "./screen/concern.js";
import { ADDRESSES_MARKER } from "./screen/marker.js";
import { ORDINARY } from "./screen/ordinary.js";

const dataDir = process.argv[2];
if (dataDir === undefined) throw new Error("Name the folder that holds the data sets.");

/** How much a sentence counts, beside one of a real answer. */
const WEIGHTS = { flagged: 6, ordinary: 3 };
const PENALTY = 0.3;
const STEPS = 300;

const passagesIn = (prompts: Prompt[], answers: number) =>
  prompts.flatMap(({ train }) =>
    train
      .slice(0, answers)
      .flatMap(({ text }) => passagesOf(text, DEFAULT_LANGUAGE).map((each) => each.text)),
  );
const essays = await asapAes(dataDir, 0);
const isPersonal = ({ question }: Prompt) => question.sourceText === undefined;
// Real answers are taken to raise neither flag.
const real = [
  ...passagesIn(essays.filter(isPersonal), 70),
  ...passagesIn(
    essays.filter((each) => !isPersonal(each)),
    25,
  ),
  ...passagesIn(await asapSas(dataDir), 40),
  ...passagesIn(await safEn(dataDir), 4),
];
const written = [...CONCERN, ...ADDRESSES_MARKER, ...ORDINARY];

interface Line {
  weights: Float32Array;
  bias: number;
}
const chanceOf = ({ weights, bias }: Line, row: Float32Array) =>
  1 / (1 + Math.exp(-bias - dot(weights, row)));

/** Logistic regression, by Adam. The written sentences come first among the rows. */
function fit(rows: Float32Array[], flagged: string[]): Line {
  const labels = rows.map((_, at) => Number(flagged.includes(written[at] ?? "")));
  const width = rows[0]!.length;
  const point = new Float32Array(width + 1);
  const [velocity, size] = [point.slice(), point.slice()];
  const lineAt = () => ({ weights: point.subarray(0, width), bias: point[width]! });
  for (let step = 1; step <= STEPS; step++) {
    const line = lineAt();
    const gradient = point.map((value, axis) => (axis < width ? PENALTY * value : 0));
    for (const [at, row] of rows.entries()) {
      const count = labels[at] ? WEIGHTS.flagged : at < written.length ? WEIGHTS.ordinary : 1;
      const error = count * (chanceOf(line, row) - labels[at]!);
      if (Math.abs(error) < 1e-4) continue;
      addTo(gradient, row, error);
      gradient[width]! += error;
    }
    for (const [axis, slope] of gradient.entries()) {
      velocity[axis] = 0.9 * velocity[axis]! + 0.1 * slope;
      size[axis] = 0.9 * size[axis]! + 0.1 * slope ** 2;
      point[axis]! -= (0.3 * (1 - step / STEPS) * velocity[axis]) / (Math.sqrt(size[axis]) + 1e-8);
    }
  }
  return lineAt();
}

const packed = ({ weights, bias }: Line) => ({
  weights: Buffer.from(packRows(weights, weights.length)).toString("base64"),
  bias: Number(bias.toFixed(3)),
});

/** Fits on standardised states, and gives a line over the plain ones. */
function fitWithStates(meanings: Float32Array[], states: Float32Array[], flagged: string[]): Line {
  const width = states[0]!.length;
  const columns = Array.from({ length: width }, (_, axis) => states.map((row) => row[axis]!));
  const centre = Float32Array.from(columns, mean);
  const scales = Float32Array.from(
    columns,
    (each) => 1 / standardDeviation(each) / Math.sqrt(width),
  );
  const rows = meanings.map((meaning, at) =>
    Float32Array.of(
      ...meaning,
      ...states[at]!.map((value, axis) => (value - centre[axis]!) * scales[axis]!),
    ),
  );
  const { weights, bias } = fit(rows, flagged);
  const ofStates = weights.subarray(-width);
  ofStates.set(ofStates.map((weight, axis) => weight * scales[axis]!));
  return { weights, bias: bias - dot(ofStates, centre) };
}

async function fitFor(encoder: Network, reader: Network | null, answers: string[]) {
  const texts = [...written, ...answers];
  const meanings = await encoder.read("embed", texts);
  const flags = Object.entries({ CONCERN, ADDRESSES_MARKER });
  const alone = flags.map(([, flagged]) => fit(meanings, flagged));
  const read = [...texts.keys()].filter(
    (at) =>
      at < written.length ||
      alone.some((line) => chanceOf(line, meanings[at]!) >= WORTH_READING / 2),
  );
  const states = await reader?.read(
    "describe",
    read.map((at) => texts[at]!),
  );
  const lines = flags.map(([flag, flagged], index) => {
    const both =
      states &&
      fitWithStates(
        read.map((at) => meanings[at]!),
        states,
        flagged,
      );
    if (!both) return { flag, alone: packed(alone[index]!) };
    const ofMeaning = { weights: both.weights.slice(0, meanings[0]!.length), bias: both.bias };
    const ofStates = { weights: both.weights.slice(meanings[0]!.length), bias: 0 };
    return { flag, alone: packed(alone[index]!), withReader: [ofMeaning, ofStates].map(packed) };
  });
  return { encoder: encoder.checksum, reader: reader?.checksum, lines };
}

const { encoder, reader } = DEFAULT_LANGUAGE;
const fitted = [
  await fitFor(await openNetwork("encoder", encoder), await openNetwork("reader", reader), real),
  // The multilingual reader's states differ by language, so a line over English ones would not carry over.
  await fitFor(await openNetwork("encoder", findLanguage("de")!.encoder), null, [
    ...real,
    ...passagesIn(await safDe(dataDir), 100),
  ]),
];
await saveSource(
  "models/guards/screen-weights.ts",
  `// Written by bench/fit-screen.ts, from model-written sentences and training rows of ASAP and Short Answer Feedback.
  import type { ScreenWeights } from "./screen.js";

  export const SCREEN_WEIGHTS: ScreenWeights[] = ${JSON.stringify(fitted)};`,
);
