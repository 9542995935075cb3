import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { packagePath } from "../../package-root.js";

/** A byte offset into the kernels' memory. */
export type Address = number;

/** The exports of ./assembly, where each is described. */
export interface Kernels {
  workspaceLength(): number;
  packedLength(inner: number, columns: number): number;
  pack(matrix: Address, inner: number, columns: number, transposed: boolean, packed: Address): void;
  addProduct(
    left: Address,
    rows: number,
    inner: number,
    transposed: boolean,
    packedRight: Address,
    columns: number,
    result: Address,
    workspace: Address,
  ): void;
  mixRows(
    source: Address,
    width: number,
    from: Address,
    to: Address,
    weights: Address,
    links: number,
    result: Address,
  ): void;
  copyColumns(
    source: Address,
    sourceWidth: number,
    rows: number,
    columns: number,
    target: Address,
    targetWidth: number,
  ): void;
  tanh(x: Address, length: number, y: Address): void;
  tanhBackward(y: Address, dy: Address, length: number, dx: Address): void;
  relu(x: Address, length: number, y: Address): void;
  reluBackward(y: Address, dy: Address, length: number, dx: Address): void;
  lstmStep(
    rows: number,
    units: number,
    inputRows: Address,
    positions: Address,
    projected: Address,
    gates: Address,
    cellsBefore: Address,
    cells: Address,
    states: Address,
    outputs: Address,
  ): void;
  lstmStepBackward(
    rows: number,
    units: number,
    inputRows: Address,
    positions: Address,
    gates: Address,
    cellsBefore: Address,
    cells: Address,
    dOutputs: Address,
    dStates: Address,
    dCells: Address,
    dGates: Address,
    dProjected: Address,
  ): void;
  sumOfSquares(values: Address, length: number): number;
  optimiserStep(
    values: Address,
    gradients: Address,
    means: Address,
    squares: Address,
    averages: Address,
    length: number,
    gradientScale: number,
    rate: number,
    meanDecay: number,
    squareDecay: number,
    epsilon: number,
    averageDecay: number,
  ): void;
}

/** The part of WebAssembly's API used here. TypeScript declares it only among the DOM's types. */
declare const WebAssembly: {
  validate(bytes: Uint8Array): boolean;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Kernels };
  Memory: new (limits: { initial: number }) => Memory;
};

export interface Memory {
  readonly buffer: ArrayBuffer;
  grow(pages: number): number;
}

export const PAGE_BYTES = 65_536;

export function createMemory(): Memory {
  return new WebAssembly.Memory({ initial: 1 });
}

export function isMemory(value: unknown): value is Memory {
  return value instanceof WebAssembly.Memory;
}

let compiled: object | undefined;

/** Kernels that work in place in the given memory. */
export function kernelsIn(memory: Memory): Kernels {
  compiled ??= new WebAssembly.Module(fastestBuild());
  return new WebAssembly.Instance(compiled, { env: { memory } }).exports;
}

function fastestBuild(): Uint8Array {
  // Fused multiply-add is part of relaxed SIMD, which Node 20 keeps behind a flag.
  if (process.versions.node.startsWith("20."))
    setFlagsFromString("--experimental-wasm-relaxed-simd");
  const fused = readFileSync(packagePath("dist/assets/kernels-fma.wasm"));
  return WebAssembly.validate(fused)
    ? fused
    : readFileSync(packagePath("dist/assets/kernels.wasm"));
}
