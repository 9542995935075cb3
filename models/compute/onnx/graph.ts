/** Writes a graph in the ONNX format. The field numbers are those of onnx.proto. */
import protobuf from "protobufjs";

const MODEL = protobuf
  .parse(
    `message Model { optional int64 irVersion = 1; optional Graph graph = 7; repeated Opset opsets = 8; }
    message Opset { optional string domain = 1; optional int64 version = 2; }
    message Graph {
      repeated Node nodes = 1; optional string name = 2; repeated Tensor constants = 5;
      repeated Value inputs = 11; repeated Value outputs = 12;
    }
    message Node {
      repeated string inputs = 1; repeated string outputs = 2; optional string op = 4;
      repeated Attribute attributes = 5; optional string domain = 7;
    }
    message Attribute {
      optional string name = 1; optional float real = 2; optional int64 integer = 3;
      repeated int64 integers = 8; optional int32 type = 20;
    }
    message Tensor {
      repeated int64 shape = 1; optional int32 type = 2; optional string name = 8; optional bytes data = 9;
    }
    message Value { optional string name = 1; optional Type type = 2; }
    message Type { optional TensorType tensor = 1; }
    message TensorType { optional int32 type = 1; }`,
  )
  .root.lookupType("Model");

const ELEMENTS = { float32: 1, int8: 3, int32: 6, int64: 7 };
const RUNTIME_DOMAIN = "com.microsoft";
/** ONNX Runtime's own operators. */
const OF_THE_RUNTIME = new Set(["DynamicQuantizeMatMul", "Gelu"]);

/** The name of a value in the graph. */
export type Value = string;
type Attributes = Record<string, number | number[]>;

function attributeOf([name, value]: [string, number | number[]]) {
  if (Array.isArray(value)) return { name, integers: value, type: 7 };
  return Number.isInteger(value)
    ? { name, integer: value, type: 2 }
    : { name, real: value, type: 1 };
}

const declared = (name: string, type: keyof typeof ELEMENTS) => ({
  name,
  type: { tensor: { type: ELEMENTS[type] } },
});

export class Graph {
  private readonly inputs: object[] = [];
  private readonly nodes: object[] = [];
  private readonly constants: object[] = [];

  input(name: string, type: keyof typeof ELEMENTS): Value {
    this.inputs.push(declared(name, type));
    return name;
  }

  floats(values: Float32Array, shape = [values.length]): Value {
    return this.constant(values, "float32", shape);
  }

  bytes(values: Int8Array, shape: number[]): Value {
    return this.constant(values, "int8", shape);
  }

  integers(...values: number[]): Value {
    return this.constant(BigInt64Array.from(values, BigInt), "int64", [values.length]);
  }

  asFloats(value: Value): Value {
    return this.op("Cast", [value], { to: ELEMENTS.float32 });
  }

  op(op: string, inputs: Value[], attributes: Attributes = {}): Value {
    const output = `value${this.nodes.length}`;
    this.nodes.push({
      op,
      domain: OF_THE_RUNTIME.has(op) ? RUNTIME_DOMAIN : "",
      inputs,
      outputs: [output],
      attributes: Object.entries(attributes).map(attributeOf),
    });
    return output;
  }

  finish(output: Value): Uint8Array {
    const { inputs, nodes, constants } = this;
    return MODEL.encode({
      irVersion: 8,
      opsets: [
        { domain: "", version: 17 },
        { domain: RUNTIME_DOMAIN, version: 1 },
      ],
      graph: { name: "network", inputs, nodes, constants, outputs: [declared(output, "float32")] },
    }).finish();
  }

  private constant(values: ArrayBufferView, type: keyof typeof ELEMENTS, shape: number[]): Value {
    const name = `constant${this.constants.length}`;
    const data = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    this.constants.push({ name, type: ELEMENTS[type], shape, data });
    return name;
  }
}
