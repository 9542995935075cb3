/**
 * BERT and DeBERTa v3 as graphs with 8-bit products, for one text at a time. The words' vectors come
 * in from outside, since their table is most of a model and a text needs only a few rows.
 */
import type { BertConfig } from "./bert-config.js";
import { Graph, type Value } from "./graph.js";
import { quantiseRows } from "./quantise.js";
import type { Safetensors } from "./safetensors.js";

/**
 * Processors without VNNI add pairs of 8-bit products in 16 bits. Weights up to this size cannot
 * overflow there, so every processor gives the same result.
 */
const LARGEST_WEIGHT = 64;

/** From the words' vectors to the tokens' states after `layers` layers. */
export function lowerGraph(config: BertConfig, weights: Safetensors, layers: number): Uint8Array {
  const bert = new Bert(config, weights);
  let states = bert.embeddings();
  for (let layer = 0; layer < layers; layer++) states = bert.layer(layer, states);
  return bert.graph.finish(states);
}

/** From the states after `layers` layers to the chance of each label. */
export function upperGraph(config: BertConfig, weights: Safetensors, layers: number): Uint8Array {
  const bert = new Bert(config, weights);
  let states = bert.graph.input("states", "float32");
  for (let layer = layers; layer < config.num_hidden_layers; layer++) {
    states = bert.layer(layer, states, layer === config.num_hidden_layers - 1);
  }
  return bert.graph.finish(bert.classifier(states));
}

/** A publisher keeps a row of weights for each output, and our products take one for each input. */
export function byInput<Values extends Int8Array | Float32Array>(
  weights: Values,
  outputs: number,
): Values {
  const inputs = weights.length / outputs;
  const result = weights.slice() as Values;
  for (let output = 0; output < outputs; output++) {
    for (let input = 0; input < inputs; input++) {
      result[input * outputs + output] = weights[output * inputs + input]!;
    }
  }
  return result;
}

interface Linear {
  apply(input: Value): Value;
  /** For a constant. The runtime works this out once, as it loads, which it cannot do for `apply`. */
  applyOnce(input: Value): Value;
}

class Bert {
  readonly graph = new Graph();
  private readonly op = this.graph.op.bind(this.graph);
  private readonly scaled = new Map<Value, { rows: Value; sizes: Value }>();
  private relative?: { table: Value; span: Value[]; byQuery: Value; byKey: Value };

  constructor(
    private readonly config: BertConfig,
    private readonly weights: Safetensors,
  ) {}

  embeddings(): Value {
    const { graph, op } = this;
    let sum = graph.input("words", "float32");
    if (this.config.model_type === "bert") {
      for (const name of ["position", "token_type"]) {
        const table = this.tensor(`embeddings.${name}_embeddings.weight`);
        sum = op("Add", [sum, op("Gather", [table, graph.input(name, "int32")])]);
      }
    }
    return this.norm("embeddings.LayerNorm", sum);
  }

  /** The classifier reads only the first token, so the last layer need not finish the others. */
  layer(index: number, states: Value, firstTokenOnly = false): Value {
    const { graph, op } = this;
    const at = `encoder.layer.${index}`;
    const kept = (rows: Value) => (firstTokenOnly ? op("Gather", [rows, graph.integers(0)]) : rows);
    const attended = this.linear(`${at}.attention.output.dense`).apply(
      kept(this.attention(at, states)),
    );
    const middle = this.norm(
      `${at}.attention.output.LayerNorm`,
      op("Add", [attended, kept(states)]),
    );
    const wide = op("Gelu", [this.linear(`${at}.intermediate.dense`).apply(middle)]);
    const output = this.linear(`${at}.output.dense`).apply(wide);
    return this.norm(`${at}.output.LayerNorm`, op("Add", [output, middle]));
  }

  classifier(first: Value): Value {
    const dense = (name: string, input: Value) =>
      this.op("Gemm", [input, this.tensor(`${name}.weight`), this.tensor(`${name}.bias`)], {
        transB: 1,
      });
    const activation = this.config.model_type === "bert" ? "Tanh" : "Gelu";
    const pooled = this.op(activation, [dense("pooler.dense", first)]);
    return this.op("Softmax", [dense("classifier", pooled)]);
  }

  private attention(at: string, states: Value): Value {
    const { graph, op, config } = this;
    const isRelative = config.model_type === "deberta-v2";
    const headSize = config.hidden_size / config.num_attention_heads;
    const [query, key, value] = ["query", "key", "value"].map((name) =>
      this.linear(`${at}.attention.self.${name}${isRelative ? "_proj" : ""}`),
    ) as [Linear, Linear, Linear];
    const heads = (rows: Value, perm = [1, 0, 2]) =>
      op("Transpose", [op("Reshape", [rows, graph.integers(0, -1, headSize)])], { perm });
    const columns = (rows: Value) => heads(rows, [1, 2, 0]);

    const [queries, keys] = [heads(query.apply(states)), key.apply(states)];
    let scores = op("MatMul", [queries, columns(keys)]);
    if (isRelative) {
      // Content to position, and position to content (He et al., 2020, equation 4).
      const { table, span, byQuery, byKey } = this.relativePositions();
      const against = (content: Value, project: Linear, places: Value) => {
        const positions = op("Slice", [columns(project.applyOnce(table)), ...span]);
        return op("GatherElements", [op("MatMul", [content, positions]), places], { axis: 2 });
      };
      const fromKeys = op("Transpose", [against(heads(keys), query, byKey)], { perm: [0, 2, 1] });
      scores = op("Sum", [scores, against(queries, key, byQuery), fromKeys]);
    }
    const scale = graph.floats(Float32Array.of((headSize * (isRelative ? 3 : 1)) ** -0.5));
    const mixed = op("MatMul", [
      op("Softmax", [op("Mul", [scores, scale])]),
      heads(value.apply(states)),
    ]);
    return op("Reshape", [op("Transpose", [mixed], { perm: [1, 0, 2] }), graph.integers(0, -1)]);
  }

  /** `distances` holds each pair of tokens' row among those of the table from `firstRow` to `endRow`. */
  private relativePositions() {
    if (this.relative) return this.relative;
    const { graph, op } = this;
    const distances = graph.input("distances", "int32");
    const forEachHead = (places: Value) =>
      op("Expand", [places, graph.integers(this.config.num_attention_heads, 1, 1)]);
    return (this.relative = {
      table: this.norm("encoder.LayerNorm", this.tensor("encoder.rel_embeddings.weight")),
      span: [graph.input("firstRow", "int64"), graph.input("endRow", "int64"), graph.integers(2)],
      byQuery: forEachHead(distances),
      byKey: forEachHead(op("Transpose", [distances], { perm: [1, 0] })),
    });
  }

  private linear(name: string): Linear {
    const { graph, op } = this;
    const [outputs, inputs] = this.weights.shapeOf(`${name}.weight`) as [number, number];
    const values = this.weights.values(`${name}.weight`);
    const { levels, scales } = quantiseRows(values, inputs, LARGEST_WEIGHT);
    const [matrix, units] = [
      graph.bytes(byInput(levels, outputs), [inputs, outputs]),
      graph.floats(scales),
    ];
    const bias = this.tensor(`${name}.bias`);
    const finish = (product: Value, factor: Value) =>
      op("Add", [op("Mul", [product, factor]), bias]);
    return {
      apply: (input) => {
        const { rows, sizes } = this.evenRows(input);
        return finish(op("DynamicQuantizeMatMul", [rows, matrix, units]), sizes);
      },
      applyOnce: (input) => finish(op("MatMul", [input, graph.asFloats(matrix)]), units),
    };
  }

  /** A few tokens have huge states, and on their scale all the others would round to nothing. */
  private evenRows(input: Value) {
    const { op, scaled } = this;
    if (!scaled.has(input)) {
      const sizes = op("ReduceMax", [op("Abs", [input])], { axes: [1] });
      scaled.set(input, { rows: op("Div", [input, sizes]), sizes });
    }
    return scaled.get(input)!;
  }

  private norm(name: string, input: Value): Value {
    const parts = [input, this.tensor(`${name}.weight`), this.tensor(`${name}.bias`)];
    return this.op("LayerNormalization", parts, { epsilon: this.config.layer_norm_eps });
  }

  private tensor(name: string): Value {
    return this.graph.floats(this.weights.values(name), this.weights.shapeOf(name));
  }
}
