/** What the networks' process is asked, and what it answers. */
import type { Download } from "../../model.js";
import type { NetworkFiles, Role } from "./network-files.js";

/** For each kind of reading, one input and its result. */
export interface Readings {
  /** A sentence's meaning, as a unit vector. */
  embed: [string, Float32Array];
  /** The states of a text's tokens, as `packRows` gives them. */
  tokens: [string, { width: number; packed: Uint8Array }];
  /** The same for the pieces of some words, with the tokens that open and end them, and how many each word has. */
  pieces: [string[], { counts: number[]; packed: Uint8Array }];
  /** The mean state of a text's opening. */
  describe: [string, Float32Array];
  /** The chances that the premise entails the hypothesis, and that it contradicts it. */
  infer: [[premise: string, hypothesis: string], number[]];
}

/** `niceness` lowers the priority of the whole process, from that request on. */
export type NetworkRequest = { niceness?: number } & (
  | { type: "find"; role: Role; name: string; cacheDir: string | undefined }
  | {
      [Type in keyof Readings]: { type: Type; files: NetworkFiles; inputs: Readings[Type][0][] };
    }[keyof Readings]
);

export interface NetworkCallbacks {
  onDownload(download: Download): void;
}

export type Runner = (
  request: NetworkRequest,
) => Promise<NetworkFiles | Readings[keyof Readings][1][]>;
