import type { Progress } from "../../models/model.js";

const LOG_INTERVAL_MS = 2000;

/** Runs `work` and shows its progress on stderr: in place on a terminal, else as a log. */
export async function withProgress<T>(
  work: (onProgress: (progress: Progress) => void) => Promise<T>,
  inPlace = process.stderr.isTTY,
): Promise<T> {
  const output = process.stderr;
  let last = { stage: "", time: 0 };

  const erase = () => {
    output.cursorTo(0);
    output.clearLine(0);
  };
  const show = ({ stage, fraction }: Progress) => {
    const line = `${String(Math.floor(fraction * 100)).padStart(3)}% ${stage}`;
    if (inPlace) {
      erase();
      output.write(line.slice(0, output.columns - 1));
    } else if (stage !== last.stage || Date.now() - last.time >= LOG_INTERVAL_MS) {
      last = { stage, time: Date.now() };
      output.write(`${line}\n`);
    }
  };

  try {
    return await work(show);
  } finally {
    if (inPlace) erase();
  }
}
