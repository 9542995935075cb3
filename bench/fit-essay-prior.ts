// Writes the weights of the essay prior: npx tsx bench/fit-essay-prior.ts DATA_FOLDER
import { asapAes } from "./datasets.js";
import { fitEssayPrior, measurePrompt, type MeasuredPrompt } from "./essay-prior/fit.js";
import { saveSource } from "./save-source.js";

const dataDir = process.argv[2];
if (dataDir === undefined) throw new Error("Name the folder that holds asap-aes.");

const measured = new Map<string, MeasuredPrompt>();
for (const { id, question, train } of await asapAes(dataDir, 0)) {
  console.error(`Measuring prompt ${id}`);
  measured.set(id, await measurePrompt({ question, examples: train }));
}

const without = (id: string) =>
  [...measured].flatMap(([other, prompt]) => (other === id ? [] : prompt));
const heldOut = Array.from(measured.keys(), (id) => [id, fitEssayPrior(without(id))] as const);
await saveSource("bench/essay-prior/held-out-weights.json", toJson(Object.fromEntries(heldOut)));
await saveSource(
  "models/language/english/essay-prior-weights.ts",
  `// Written by bench/fit-essay-prior.ts, from fold 0's training essays of the Hewlett Foundation's ASAP.
  export const ESSAY_PRIOR_WEIGHTS = ${toJson(fitEssayPrior([...measured.values()]))};`,
);

function toJson(weights: object): string {
  return JSON.stringify(weights, (_, value: unknown) =>
    typeof value === "number" ? Number(value.toPrecision(3)) : value,
  );
}
