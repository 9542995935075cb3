import type { ModelErrorCode } from "../../models/errors.js";
import type { EnqueueOptions } from "./queue/jobs.js";

/** A part of the scorer is down or missing. That says nothing of the text, so its work is retried. */
export const OUTAGES: ModelErrorCode[] = [
  "BACKEND_UNAVAILABLE",
  "BERT_UNAVAILABLE",
  "ENCODER_UNAVAILABLE",
  "JUDGE_CAP_REACHED",
  "JUDGE_PENDING",
  "JUDGE_UNAVAILABLE",
  "READER_UNAVAILABLE",
  "RESOURCE_MISMATCH",
  "RESOURCE_UNREADABLE",
  "STILL_DOWNLOADING",
];

export const isOutage = (code: unknown): boolean => OUTAGES.some((outage) => outage === code);

const RETRY_MS = 20_000;

/** Retries fall on the same beats, so that equal jobs meet in one batch and run once. */
export function nextRetry(): EnqueueOptions {
  return { startAfter: new Date((Math.floor(Date.now() / RETRY_MS) + 1) * RETRY_MS) };
}
