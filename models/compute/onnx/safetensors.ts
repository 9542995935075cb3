/** Reads a safetensors file a piece at a time, since a whole one may be larger than a worker should be. */
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { Float16Array } from "@petamoriken/float16";
import { z } from "zod";
import { lazy } from "../../text/lazy.js";

const entrySchema = z.object({
  dtype: z.string(),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

const HALVES = lazy(() => {
  const patterns = Uint16Array.from({ length: 2 ** 16 }, (_, bits) => bits);
  return Float32Array.from(new Float16Array(patterns.buffer));
});

/** By a table, since the library takes a minute over a whole model. */
function widen(halves: Uint16Array): Float32Array {
  const [table, values] = [HALVES(), new Float32Array(halves.length)];
  for (let at = 0; at < halves.length; at++) values[at] = table[halves[at]!]!;
  return values;
}

export class Safetensors {
  private readonly file: number;
  private readonly entries: Record<string, unknown>;
  private readonly dataStart: number;

  constructor(path: string) {
    this.file = openSync(path, "r");
    const length = Number(new DataView(this.bytes(0, 8)).getBigUint64(0, true));
    const header: unknown = JSON.parse(Buffer.from(this.bytes(8, length)).toString());
    this.entries = z.record(z.string(), z.unknown()).parse(header);
    this.dataStart = 8 + length;
  }

  shapeOf(name: string): number[] {
    return this.entry(name).shape;
  }

  /** A tensor's values, or those of some of its rows. */
  values(name: string, firstRow = 0, rows = Infinity): Float32Array {
    const { dtype, shape, data_offsets: offsets } = this.entry(name);
    if (dtype !== "F32" && dtype !== "F16") throw new Error(`its weights are ${dtype}`);
    const height = shape[0] ?? 1;
    const rowBytes = (offsets[1] - offsets[0]) / height;
    const start = this.dataStart + offsets[0] + firstRow * rowBytes;
    const bytes = this.bytes(start, Math.min(rows, height - firstRow) * rowBytes);
    return dtype === "F32" ? new Float32Array(bytes) : widen(new Uint16Array(bytes));
  }

  close(): void {
    closeSync(this.file);
  }

  /** A model with a head keeps the rest under its family's name. Early BERTs call a norm's parts gamma and beta. */
  private entry(name: string) {
    const early = name.replace(/Norm\.weight$/, "Norm.gamma").replace(/Norm\.bias$/, "Norm.beta");
    const found = ["", "bert.", "deberta."]
      .flatMap((prefix) => [prefix + name, prefix + early])
      .find((each) => each in this.entries);
    if (!found) throw new Error(`its weights lack ${name}`);
    return entrySchema.parse(this.entries[found]);
  }

  private bytes(position: number, length: number): ArrayBuffer {
    if (position + length > fstatSync(this.file).size) throw new Error("its weights are cut short");
    const bytes = new Uint8Array(length);
    readSync(this.file, bytes, 0, length, position);
    return bytes.buffer;
  }
}
