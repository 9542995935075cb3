import { watchDownloads } from "../../models/compute/onnx/runner.js";

const MEGABYTE = 1e6;
const STEPS = 10;
const SMALLEST_SHOWN = 20 * MEGABYTE;

/** Says how each large download is going, a tenth at a time, until the returned function is called. */
export function followDownloads(say: (message: string) => void): () => void {
  const shown = new Map<string, number>();
  return watchDownloads(({ name, received, total }) => {
    const step = Math.floor((STEPS * received) / total);
    if (total < SMALLEST_SHOWN || shown.get(name) === step) return;
    shown.set(name, step);
    const [done, all] = [received, total].map((bytes) => Math.round(bytes / MEGABYTE));
    say(`Downloading ${name}, once: ${String(done)} of ${String(all)} MB`);
  });
}
