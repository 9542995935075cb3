/** A pretrained network that runs locally: a sentence encoder, a reader, or a BERT model to tune. */
import { setTimeout as delay } from "node:timers/promises";
import { ModelError } from "../../errors.js";
import type { NetworkFiles, Role } from "./network-files.js";
import type { NetworkRequest, Readings } from "./protocol.js";
import { runNetwork } from "./runner.js";

/** Small enough that one student's answer does not wait behind a whole training set. */
const INPUTS_PER_CALL = 16;
const RETRY_AFTER_MS = 15_000;
const RETRY_WAIT_MS = 1000;

export const ROLES = {
  encoder: { noun: "sentence encoder", code: "ENCODER_UNAVAILABLE" },
  reader: { noun: "reader", code: "READER_UNAVAILABLE" },
  bert: { noun: "BERT model", code: "BERT_UNAVAILABLE" },
} as const;

/** It is loaded with the first text that it is given. */
export class Network {
  constructor(
    readonly role: Role,
    readonly name: string,
    private readonly files: NetworkFiles,
    private readonly onFailure?: () => void,
  ) {}

  get checksum(): string {
    return this.files.checksum;
  }

  /** Names it in the keys of readings. */
  get identity(): string {
    return `${this.name}@${this.checksum}`;
  }

  /** Reads from the folder that it was built in. Only an encoder may be an exported graph, which has none. */
  async fromFolder<T>(read: (folder: string) => Promise<T>): Promise<T> {
    if (this.files.kind !== "built")
      throw new Error(`${this.name} was not built from its weights.`);
    return read(this.files.folder).catch(this.fail);
  }

  /** A result for each input, which depends on that input alone. */
  async read<Type extends keyof Readings>(
    type: Type,
    inputs: readonly Readings[Type][0][],
  ): Promise<Readings[Type][1][]> {
    const distinct = [...new Set(inputs)];
    const results = new Map<Readings[Type][0], Readings[Type][1]>();
    for (let start = 0; start < distinct.length; start += INPUTS_PER_CALL) {
      const batch = distinct.slice(start, start + INPUTS_PER_CALL);
      const request = { type, files: this.files, inputs: batch } as NetworkRequest;
      const replies = (await runNetwork(request).catch(this.fail)) as Readings[Type][1][];
      replies.forEach((reply, index) => results.set(batch[index]!, reply));
    }
    return inputs.map((input) => results.get(input)!);
  }

  private readonly fail = (error: unknown): never => {
    this.onFailure?.();
    throw unavailable(this.role, this.name, error);
  };
}

interface Opening {
  network: Promise<Network>;
  /** Set once it has failed: when to look for the files again. */
  retryAt?: number;
}

const opened = new Map<string, Opening>();

/** The network in a folder or on huggingface.co, shared by the whole process. */
export function openNetwork(role: Role, name: string, cacheDir?: string): Promise<Network> {
  const key = JSON.stringify([role, name, cacheDir]);
  const earlier = opened.get(key);
  if (earlier && Date.now() < (earlier.retryAt ?? Infinity)) return earlier.network;

  // Files that no longer run may have been deleted, and the next opening fetches them again.
  const forget = () => {
    if (opened.get(key) === opening) opened.delete(key);
  };
  const found = runNetwork({ type: "find", role, name, cacheDir }).then(
    (files) => new Network(role, name, files as NetworkFiles, forget),
    (error: unknown) => {
      opening.retryAt = Date.now() + RETRY_AFTER_MS;
      throw unavailable(role, name, error);
    },
  );
  // An offline server must not wait for the hub at every new mark. So after a moment the last
  // failure stands, while the new try goes on.
  const patience = earlier && delay(RETRY_WAIT_MS).then(() => earlier.network);
  const opening: Opening = { network: patience ? Promise.race([found, patience]) : found };
  found.then(
    () => (opening.network = found),
    () => undefined,
  );
  opened.set(key, opening);
  return opening.network;
}

function unavailable(role: Role, name: string, cause: unknown): ModelError {
  if (cause instanceof ModelError) return cause;
  const { noun, code } = ROLES[role];
  const reason = (cause instanceof Error ? cause.message : String(cause)).replace(/\.$/, "");
  return new ModelError(
    code,
    `The ${noun} ${name} is not available: ${reason}. ` +
      `Allow one download from huggingface.co, or name a folder that holds the ${role === "bert" ? "model" : role}.`,
    { cause },
  );
}
