import pLimit from "p-limit";
import type { Role } from "../../models/meaning/networks.js";
import { readingStore, type Texts } from "./readings.js";
import type { Progress, Resources } from "../../models/model.js";
import type { ExplainedPrediction, Prediction } from "../../models/prediction.js";
import type { Database } from "../runtime/db/database.js";
import { AppError } from "../runtime/errors.js";
import { QUEUES } from "../runtime/queue/queues.js";
import { JudgeDesk } from "./judge-desk.js";
import type { JudgeCaps } from "./judge-usage.js";
import { Lane } from "./lane.js";
import type { Asked, NetworkState, Replies, TrainedModel, TrainingRequest } from "./protocol.js";
import { holdNetworks } from "./shared-networks.js";

const MINUTE_MS = 60_000;
/** A long batch takes its turn in pieces, so that other questions are served between them. */
const TEXTS_PER_TURN = 32;

/** Students and API calls wait on `live`, so refitting and rescoring have a lane of their own. */
export type LaneName = "live" | "refit";

/** A fit that takes minutes has a process of its own, so that no other question waits for it. */
export type FitPlace = LaneName | "alone";

export interface ScoringRequest extends Texts {
  modelId: string;
  /** A large model takes seconds to load, so all its work has a lane apart. */
  isLarge: boolean;
  threshold: number;
}

interface EngineSettings {
  db: Database;
  resources: Resources;
  threads: number;
  judgeCaps?: JudgeCaps;
}

export interface WithEngine {
  engine: ScoringEngine;
}

const shuttingDown = () => new Error("The server is shutting down.");

/** Runs models in child processes, away from the event loop that serves requests. */
export class ScoringEngine {
  private readonly lanes = {
    live: new Lane(3 * MINUTE_MS),
    refit: new Lane(30 * MINUTE_MS),
    large: new Lane(10 * MINUTE_MS),
  };
  private readonly training = new Set<Lane>();
  private readonly longFits = pLimit(QUEUES.fit.slots);
  private readonly releaseNetworks: () => void;
  private isClosed = false;

  private readonly settings: EngineSettings;
  /** Null when it is turned off. Ask `judgeOf` in src/training whether some work may use it. */
  readonly judge: JudgeDesk | null;

  constructor({ db, resources: { judge, ...resources }, threads, judgeCaps = {} }: EngineSettings) {
    const lookUpOnly = judge && { ...judge, key: undefined, storedOnly: true };
    this.settings = { db, threads, resources: { ...resources, judge: lookUpOnly } };
    this.releaseNetworks = holdNetworks(threads);
    this.judge = judge ? new JudgeDesk(db, judge, judgeCaps) : null;
  }

  predict(lane: LaneName, request: ScoringRequest): Promise<Prediction[]> {
    return this.score(lane, "predict", request);
  }

  explain(lane: LaneName, request: ScoringRequest): Promise<ExplainedPrediction[]> {
    return this.score(lane, "explain", request);
  }

  /** Scores a text from a question alone, keeping nothing. `judged` is how the judge read it, if it did. */
  try(asked: Asked, text: string, judged?: Texts): Promise<ExplainedPrediction[]> {
    const resources = this.resourcesFor({ usesJudge: judged !== undefined });
    const readings = judged && readingStore(this.settings.db, judged);
    return this.lanes.refit.run((call) =>
      call({ type: "try", ...asked, text, resources }, readings),
    );
  }

  /** Finds `CONCERN` with no model. `bySigns` leaves the networks out, and so finds less. */
  screen(asked: Asked, given: Texts, { bySigns = false } = {}): Promise<Replies["screen"]> {
    const { db } = this.settings;
    const resources = bySigns ? { encoder: "none", reader: "none" } : this.resourcesFor({});
    const texts = given.texts.map(({ text }) => text);
    const callbacks = { ...readingStore(db, given), hasWorked: this.hasWorked };
    return this.lanes.live.run((call) =>
      call({ type: "screen", ...asked, texts, resources }, callbacks),
    );
  }

  isTurnedOff(role: Role): boolean {
    return this.settings.resources[role] === "none";
  }

  async networkState(lane: LaneName, role: Role, language: string): Promise<NetworkState> {
    if (this.isTurnedOff(role)) return "absent";
    const { resources } = this.settings;
    return this.lanes[lane].run((call) =>
      call({ type: "probe", role, language, resources }, { hasWorked: this.hasWorked }),
    );
  }

  /** Whether the language's sentence encoder or reader is turned on, and runs. */
  async hasNetwork(role: Role, language: string): Promise<boolean> {
    return (await this.networkState("refit", role, language)) === "ready";
  }

  /** Fits without the networks. A lane's process still holds the features of its last fit. */
  async refit(place: FitPlace, request: TrainingRequest, texts: Texts): Promise<TrainedModel> {
    const options = { ...request, quick: true };
    if (place === "alone") return this.longFits(() => this.trainAlone(options, texts));
    const { db } = this.settings;
    const resources = this.resourcesFor(request);
    const fit = { options, resources, threads: 1 };
    return this.lanes[place].run((call) =>
      call(
        { type: "train", ...fit, givesWay: false },
        { ...readingStore(db, texts), hasWorked: this.hasWorked },
      ),
    );
  }

  /** Trains in a process of its own, which ends with the run. */
  async trainAlone(
    request: TrainingRequest,
    texts: Texts,
    signal?: AbortSignal,
    onProgress?: (progress: Progress) => void,
  ): Promise<TrainedModel> {
    signal?.throwIfAborted();
    if (this.isClosed) throw shuttingDown();
    const { db, threads } = this.settings;
    const resources = this.resourcesFor(request);
    const lane = new Lane(24 * 60 * MINUTE_MS);
    const stop = () => lane.close(new Error("Training was stopped."));
    signal?.addEventListener("abort", stop);
    this.training.add(lane);
    try {
      return await lane.run((call) =>
        call(
          { type: "train", options: request, resources, threads, givesWay: true },
          { ...readingStore(db, texts), onProgress, hasWorked: this.hasWorked },
        ),
      );
    } finally {
      signal?.removeEventListener("abort", stop);
      this.training.delete(lane);
      stop();
    }
  }

  close(): void {
    this.isClosed = true;
    this.judge?.close();
    for (const lane of [...Object.values(this.lanes), ...this.training]) lane.close(shuttingDown());
    this.releaseNetworks();
  }

  private resourcesFor({ usesJudge }: Pick<TrainingRequest, "usesJudge">): Resources {
    const { resources } = this.settings;
    return usesJudge ? resources : { ...resources, judge: undefined };
  }

  /** Once a network has served on this install, its absence is an outage to wait out. */
  private readonly hasWorked = async (name: string): Promise<boolean> => {
    const where = { report: { path: ["networks"], array_contains: [name] } };
    return (
      (await this.settings.db.modelVersion.findFirst({ where, select: { id: true } })) !== null
    );
  };

  private async score<Type extends "predict" | "explain">(
    lane: LaneName,
    type: Type,
    { questionId, modelId, isLarge, texts, threshold }: ScoringRequest,
  ) {
    const { db, resources } = this.settings;
    const results: NonNullable<Replies[Type]>[number][] = [];
    for (let start = 0; start < texts.length; start += TEXTS_PER_TURN) {
      const piece = texts.slice(start, start + TEXTS_PER_TURN);
      const request = { type, modelId, texts: piece.map(({ text }) => text), threshold, resources };
      const readings = readingStore(db, { questionId, texts: piece });
      const scored = await this.lanes[isLarge ? "large" : lane].run(async (call) => {
        const reply = await call(request, readings);
        if (reply) return reply;
        await call({ type: "load", modelId, bytes: await this.bytesOf(modelId), resources });
        return call(request, readings);
      });
      if (!scored) throw new Error("The scoring process dropped a model that it had just loaded.");
      results.push(...scored);
    }
    return results;
  }

  private async bytesOf(modelId: string): Promise<Uint8Array> {
    const file = await this.settings.db.modelFile.findUnique({
      where: { modelId },
      select: { bytes: true },
    });
    if (file) return file.bytes;
    throw new AppError("CONFLICT", "The model was replaced a moment ago. Try again.", {
      retryable: true,
    });
  }
}
