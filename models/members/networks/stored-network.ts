/** What a model file holds of a network. The kernels trust its sizes, so they are checked here. */
import { z } from "zod";
import { architectureSchema } from "../../compute/tensorflow/architecture.js";
import { sizeOf, weightShapes, type Weights } from "../../compute/tensorflow/weights.js";
import { ModelError } from "../../errors.js";
import { floats } from "../../schemas.js";

export const networkSettingsSchema = z.object({
  architecture: architectureSchema,
  /** The marks that estimates of 0 and 1 stand for. */
  lowest: z.number(),
  highest: z.number(),
});
export type NetworkSettings = z.infer<typeof networkSettingsSchema>;

export interface StoredNetwork<Settings = NetworkSettings> {
  settings: Settings;
  weights: Weights;
}

export function parseNetwork<Settings extends NetworkSettings>(
  saved: unknown,
  settings: z.ZodType<Settings>,
): StoredNetwork<Settings> {
  const parsed = z.object({ settings, weights: z.record(z.string(), floats) }).safeParse(saved);
  if (!parsed.success) throw damagedNetwork("its settings cannot be read", parsed.error);
  for (const [name, shape] of weightShapes(parsed.data.settings.architecture)) {
    const values = parsed.data.weights[name];
    if (values?.length !== sizeOf(shape) || !values.every(Number.isFinite)) {
      throw damagedNetwork(`its weights "${name}" are missing or wrong`);
    }
  }
  return parsed.data;
}

export function damagedNetwork(reason: string, cause?: unknown): ModelError {
  const message = `The model file's network is damaged: ${reason}. Restore the file, or train again.`;
  return new ModelError("MODEL_FILE_DAMAGED", message, { cause });
}
