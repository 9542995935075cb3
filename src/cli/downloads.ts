import { watchDownloads } from "../../models/compute/onnx/runner.js";

const MEGABYTE = 1e6;
const STEPS = 10;
const SMALLEST_SHOWN = 20 * MEGABYTE;

/** Says on stderr how each large download is going, a tenth at a time. */
export function showDownloads(): void {
  const shown = new Map<string, number>();
  watchDownloads(({ name, received, total }) => {
    const step = Math.floor((STEPS * received) / total);
    if (total < SMALLEST_SHOWN || shown.get(name) === step) return;
    shown.set(name, step);
    const [done, all] = [received, total].map((bytes) => Math.round(bytes / MEGABYTE));
    console.error(`Downloading ${name}, once: ${String(done)} of ${String(all)} MB`);
  });
}
