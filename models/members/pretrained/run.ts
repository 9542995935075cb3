/** One run of a network that reads a pretrained network's states. */
import { pause } from "../../cancellation.js";
import { configIn } from "../../compute/onnx/network-files.js";
import type { Network } from "../../compute/onnx/network.js";
import { openBackend } from "../../compute/tensorflow/backend.js";
import type { Weights } from "../../compute/tensorflow/weights.js";
import type { Batch } from "../../readings/batch.js";
import type { Fit, FitContext, FittedMember, MarkedAnswer, Setting } from "../member.js";
import { splitForRun } from "../networks/held-out.js";
import type { Recipe } from "../networks/recipes.js";
import { damagedNetwork, networkSettingsSchema, parseNetwork } from "../networks/stored-network.js";
import { trainNetwork, withDevRows } from "../networks/training.js";
import { encode, fitStandard, standardSchema } from "./encoding.js";
import { explanationOf } from "./explanation.js";
import { readStates } from "./states.js";

/** The share of the progress bar for the pretrained network. */
const READING_SHARE = 0.6;

const settingsSchema = networkSettingsSchema.extend({ standard: standardSchema.nullable() });

export interface StatesRecipe extends Pick<Recipe, "layers" | "training"> {
  /** Layers that start from these get the states as they are. Any others get them standardised. */
  pretrained?: Weights;
}

/** By a training's examples, so that runs side by side do not each read them. */
const batches = new WeakMap<object, Batch>();

export async function fitOnStates(
  network: Network,
  recipe: StatesRecipe,
  context: FitContext,
): Promise<Fit> {
  const { examples, dev, resources, batchOf, signal, onProgress } = context;
  const { heldOutBy, ...split } = splitForRun(context);
  const lesson = withDevRows({ ...context, ...split });
  const marked = [...examples, ...dev];
  if (!batches.has(examples)) batches.set(examples, batchOf(marked));
  const states = await readStates(network, batches.get(examples)!, (fraction) => {
    onProgress({ stage: "Reading the answers", fraction: READING_SHARE * fraction });
    return pause(signal);
  });
  const byAnswer = new Map(marked.map((answer, row) => [answer, states[row]!]));
  const statesOf = (answers: readonly MarkedAnswer[]) => answers.map((each) => byAnswer.get(each)!);

  const width = (await network.fromFolder(configIn)).hidden_size;
  const standard = recipe.pretrained ? null : fitStandard(statesOf(lesson.train), width);
  const { settings, weights } = await trainNetwork(await openBackend(resources.backend), lesson, {
    ...recipe,
    ...encode(statesOf([...lesson.train, ...lesson.dev]), width, standard),
    layers: {
      ...recipe.layers,
      dimensions: width,
      pieces: 0,
      sentenceFeatures: 0,
      textFeatures: 0,
    },
    output: "sigmoid",
    done: READING_SHARE,
  });
  const fitted = await loadOnStates(
    network,
    { settings: { ...settings, standard }, weights },
    context,
  );
  return { fitted, heldOut: await heldOutBy((rows) => fitted.predict(batchOf(rows))) };
}

export async function loadOnStates(
  network: Network,
  saved: unknown,
  { language, resources }: Setting,
) {
  const { settings, weights } = parseNetwork(saved, settingsSchema);
  const { architecture, standard, lowest, highest } = settings;
  const width = (await network.fromFolder(configIn)).hidden_size;
  const widths = [
    architecture.dimensions,
    ...Object.values(standard ?? {}).map(({ length }) => length),
  ];
  if (
    widths.some((each) => each !== width) ||
    architecture.sentenceFeatures + architecture.textFeatures > 0
  ) {
    throw damagedNetwork("its layers do not fit its inputs");
  }
  const backend = await openBackend(resources.backend);
  async function jobFor(batch: Batch) {
    const states = await readStates(network, batch);
    return { states, job: { architecture, weights, ...encode(states, width, standard) } };
  }
  return {
    async predict(batch: Batch) {
      const estimates = await backend.estimate((await jobFor(batch)).job);
      return estimates.map((estimate) => lowest + estimate * (highest - lowest));
    },
    async explain(batch: Batch) {
      const { states, job } = await jobFor(batch);
      return (await backend.credit(job)).map((credit, at) =>
        explanationOf(credit, states[at]!.owners(), language.tokenize(batch.texts[at]!), settings),
      );
    },
    save: () => ({ settings, weights }),
  } satisfies FittedMember;
}
