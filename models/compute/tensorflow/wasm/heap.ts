import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import {
  isMemory,
  kernelsIn,
  type Address,
  type Kernels,
  type Memory,
} from "../../wasm/kernels.js";
import type { RowMix } from "../row-mix.js";
import { shapeOf, type Multiplier, type Product, type ProductOptions } from "./multiplier.js";

/**
 * Our kernels, running in the memory of TensorFlow.js's WASM back end, so that no tensor is copied.
 * Every buffer is a tensor, which the enclosing `tf.tidy` frees.
 */
export class Heap {
  readonly kernels: Kernels;
  readonly workspace: Address;
  private readonly memory: Memory;

  constructor(
    private readonly backend: BackendWasm,
    private readonly multiplier: Multiplier,
  ) {
    // Emscripten minifies the names of its module's exports, so the memory is found by its type.
    const { asm } = backend.wasm as unknown as { asm: Record<string, unknown> };
    const memory = Object.values(asm).find(isMemory);
    if (!memory) throw new Error("TensorFlow.js's WASM back end exports no memory.");
    this.memory = memory;
    this.kernels = kernelsIn(memory);
    this.workspace = this.at(tf.keep(this.zeros(1, this.kernels.workspaceLength())));
  }

  at(tensor: tf.Tensor): Address {
    return this.backend.getMemoryOffset(tensor.dataId);
  }

  rowAt(matrix: tf.Tensor2D, row: number): Address {
    return this.at(matrix) + row * matrix.shape[1] * Float32Array.BYTES_PER_ELEMENT;
  }

  /** A view that is valid until the next tensor is made. */
  floats(address: Address, length: number): Float32Array {
    return new Float32Array(this.memory.buffer, address, length);
  }

  zeros(rows: number, columns: number): tf.Tensor2D {
    return tf.fill([rows, columns], 0, "float32");
  }

  /** A matrix that a kernel is about to overwrite. */
  uninitialised(rows: number, columns: number): tf.Tensor2D {
    const info = this.backend.makeOutput([rows, columns], "float32");
    return tf.engine().makeTensorFromTensorInfo(info) as tf.Tensor2D;
  }

  place(values: Int32Array | Float32Array): Address {
    return this.at(tf.tensor1d(values));
  }

  multiplyBy(right: tf.Tensor2D, options: ProductOptions = {}): Product {
    return this.multiplier(this, right, options);
  }

  product(left: tf.Tensor2D, right: tf.Tensor2D, options: ProductOptions): tf.Tensor2D {
    const [rows] = shapeOf(left, options.transpose === "left");
    const [, columns] = shapeOf(right, options.transpose === "right");
    const result = this.uninitialised(rows, columns);
    tf.tidy(() => this.multiplyBy(right, options)(this.at(left), rows, this.at(result)));
    return result;
  }

  mix(source: tf.Tensor2D, { from, to, weights, rows }: RowMix): tf.Tensor2D {
    const width = source.shape[1];
    const result = this.zeros(rows, width);
    this.kernels.mixRows(
      this.at(source),
      width,
      this.place(from),
      this.place(to),
      this.place(weights),
      from.length,
      this.at(result),
    );
    return result;
  }
}
