/** What a `config.json` must say for its model to be one that `bert-graph.ts` can build. */
import { z } from "zod";

const common = {
  hidden_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  max_position_embeddings: z.int(),
  layer_norm_eps: z.number().default(1e-12),
  hidden_act: z.literal("gelu"),
  id2label: z.record(z.string(), z.string()).default({}),
};

const configSchema = z.discriminatedUnion("model_type", [
  z.object({
    ...common,
    model_type: z.literal("bert"),
    position_embedding_type: z.literal("absolute").optional(),
  }),
  // DeBERTa v3 (He, Gao and Chen, 2021) keeps the name of v2, and has these settings.
  z.object({
    ...common,
    model_type: z.literal("deberta-v2"),
    position_buckets: z.int().positive(),
    position_biased_input: z.literal(false),
    share_att_key: z.literal(true),
    norm_rel_ebd: z.literal("layer_norm"),
    type_vocab_size: z.literal(0),
    conv_kernel_size: z.literal(0).optional(),
  }),
]);
export type BertConfig = z.infer<typeof configSchema>;

export function parseConfig(json: string): BertConfig {
  const config = configSchema.safeParse(JSON.parse(json));
  if (config.success) return config.data;
  const setting = z.core.toDotPath(config.error.issues[0]!.path);
  throw new Error(`it is not a BERT or DeBERTa v3 model (see ${setting} in its config.json)`);
}

const LABELS = [/^entail/i, /^contradict/i];

/** Where an inference model gives "entails" and "contradicts". Null for any other model. */
export function inferenceLabels({ id2label }: BertConfig): number[] | null {
  const labels = Object.entries(id2label);
  const places = LABELS.flatMap((name) => labels.find(([, label]) => name.test(label))?.[0] ?? []);
  return places.length === LABELS.length ? places.map(Number) : null;
}
