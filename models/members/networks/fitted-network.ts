import type { z } from "zod";
import type { Resources } from "../../model.js";
import { openBackend } from "../../compute/tensorflow/backend.js";
import type { Backend, ScoringJob } from "../../compute/tensorflow/jobs.js";
import type { Weights } from "../../compute/tensorflow/weights.js";
import type { ExplainedEstimate } from "../../blend/estimator.js";
import type { Language } from "../../language/index.js";
import { explanationOf } from "./explanation.js";
import {
  damagedNetwork,
  networkSettingsSchema,
  parseNetwork,
  type NetworkSettings,
  type StoredNetwork,
} from "./stored-network.js";
import { readerSettingsSchema, TextReader } from "./text-reader.js";

const settingsSchema = networkSettingsSchema.extend({ reader: readerSettingsSchema });
export type SavedNetwork = StoredNetwork<z.infer<typeof settingsSchema>>;

export class FittedNetwork {
  constructor(
    private readonly settings: NetworkSettings,
    private readonly weights: Weights,
    private readonly reader: TextReader,
    private readonly backend: Backend,
  ) {}

  static async load(
    saved: unknown,
    language: Language,
    resources: Resources,
  ): Promise<FittedNetwork> {
    const { settings, weights } = parseNetwork(saved, settingsSchema);
    const reader = await TextReader.open(settings.reader, language, resources);
    if (!reader.suits(settings.architecture))
      throw damagedNetwork("its layers do not fit its inputs");
    return new FittedNetwork(settings, weights, reader, await openBackend(resources.backend));
  }

  async predict(texts: readonly string[]): Promise<number[]> {
    const { lowest, highest } = this.settings;
    const estimates = await this.backend.estimate(this.jobFor(texts));
    return estimates.map((estimate) => lowest + estimate * (highest - lowest));
  }

  async explain(texts: readonly string[]): Promise<ExplainedEstimate[]> {
    const credits = await this.backend.credit(this.jobFor(texts));
    return credits.map((credit, index) =>
      explanationOf(texts[index]!, credit, this.settings, this.reader),
    );
  }

  save(): SavedNetwork {
    return { settings: { ...this.settings, reader: this.reader.settings }, weights: this.weights };
  }

  private jobFor(texts: readonly string[]): ScoringJob {
    return {
      architecture: this.settings.architecture,
      weights: this.weights,
      ...this.reader.read(texts),
    };
  }
}
