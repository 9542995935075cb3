export type ModelErrorCode =
  | "BACKEND_UNAVAILABLE"
  | "BERT_UNAVAILABLE"
  | "CANCELLED"
  | "ENCODER_UNAVAILABLE"
  | "INVALID_EXAMPLES"
  | "INVALID_OPTION"
  | "INVALID_SCALE"
  | "JUDGE_CAP_REACHED"
  | "JUDGE_PENDING"
  | "JUDGE_UNAVAILABLE"
  | "MODEL_FILE_DAMAGED"
  | "MODEL_FILE_TOO_NEW"
  | "NOTHING_TO_SCORE_FROM"
  | "READER_UNAVAILABLE"
  | "RESOURCE_UNREADABLE"
  | "RESOURCE_MISMATCH"
  | "STILL_DOWNLOADING"
  | "TEXT_TOO_LONG";

/** A failure that the caller can put right. The message says how. */
export class ModelError extends Error {
  override readonly name = "ModelError";

  constructor(
    readonly code: ModelErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export function damagedFile(cause?: unknown): ModelError {
  return new ModelError(
    "MODEL_FILE_DAMAGED",
    "The model file is damaged or cut short. Restore it from a copy, or train the model again.",
    { cause },
  );
}

export function newerFile(reason: string): ModelError {
  return new ModelError("MODEL_FILE_TOO_NEW", `${reason} Upgrade Comarker.`);
}
