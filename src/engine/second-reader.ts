// The reader runs on one core, and is most of the work on an answer with a key. In a rush, a
// second copy of it reads half of each call's pairs. A pair's result depends on that pair alone.
import type { NetworkRequest, Runner } from "../../models/compute/onnx/protocol.js";
import { Subprocess } from "../../models/subprocess.js";

/** The copy takes seconds and some 300 MB to start, which a few answers would not repay. */
const STARTS_AFTER_MS = 5_000;
const ENDS_AFTER_MS = 30_000;
const CALL_LIMIT_MS = 30_000;

type Inferring = Extract<NetworkRequest, { type: "infer" }>;

/** One that has failed, perhaps for want of memory, is not tried again until the rush is over. */
type Copy = { state: "off" | "starting" | "failed" } | { state: "ready"; checksum: string };

export class SecondReader {
  private readonly process = new Subprocess<NetworkRequest, number[][]>(
    new URL("../../models/compute/onnx/network-process.js", import.meta.url),
  );
  private copy: Copy = { state: "off" };
  /** How much longer the reader has lately worked than rested. */
  private busyMs = 0;
  private lastEnded = 0;
  private idle?: NodeJS.Timeout;

  constructor(
    private readonly first: Runner,
    private readonly startsAfterMs = STARTS_AFTER_MS,
  ) {}

  async infer(request: Inferring): Promise<number[][]> {
    const started = performance.now();
    const pause = Math.max(0, started - this.lastEnded);
    this.busyMs = Math.max(0, this.busyMs - pause);
    const { copy } = this;
    const isShared = copy.state === "ready" && copy.checksum === request.files.checksum;
    const results = await (isShared && request.inputs.length > 1
      ? this.inHalves(request)
      : this.byFirst(request));

    const ended = performance.now();
    const worked = ended - Math.max(started, this.lastEnded);
    this.busyMs = Math.min(2 * STARTS_AFTER_MS, this.busyMs + worked);
    this.lastEnded = ended;
    if (this.busyMs >= this.startsAfterMs) {
      if (this.copy.state === "off") void this.start(request);
      clearTimeout(this.idle);
      this.idle = setTimeout(() => this.stop(), ENDS_AFTER_MS).unref();
    }
    return results;
  }

  stop(): void {
    clearTimeout(this.idle);
    this.copy = { state: "off" };
    this.process.stop();
  }

  /** One pair makes it load the reader, while the first goes on alone. */
  private async start(request: Inferring): Promise<void> {
    this.copy = { state: "starting" };
    const results = await this.byCopy({ ...request, inputs: request.inputs.slice(0, 1) });
    if (results) this.copy = { state: "ready", checksum: request.files.checksum };
  }

  /** Neighbours are from one answer and about as long, so taking turns evens the halves. */
  private async inHalves(request: Inferring): Promise<number[][]> {
    const half = (turn: number) => ({
      ...request,
      inputs: request.inputs.filter((_, at) => at % 2 === turn),
    });
    const [even, odd] = await Promise.all([
      this.byFirst(half(0)),
      this.byCopy(half(1)).then((results) => results ?? this.byFirst(half(1))),
    ]);
    return even.flatMap((result, at) => [result, ...odd.slice(at, at + 1)]);
  }

  private byFirst(request: Inferring): Promise<number[][]> {
    return this.first(request) as Promise<number[][]>;
  }

  private async byCopy(request: Inferring): Promise<number[][] | null> {
    const hung = setTimeout(() => this.process.stop(), CALL_LIMIT_MS);
    try {
      return await this.process.call(request);
    } catch {
      this.process.stop();
      if (this.copy.state !== "off") this.copy = { state: "failed" };
      return null;
    } finally {
      clearTimeout(hung);
    }
  }
}
