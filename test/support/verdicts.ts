import type { App } from "../../src/server/app.js";

/** Only the reader gives sure verdicts, and most tests run without it. This makes the stored first ones sure. */
export function makeFirstVerdictsSure({ db }: App) {
  return db.$executeRaw`UPDATE "Prediction" SET explanation = jsonb_set(explanation, '{keyPoints,0,isSure}', 'true')`;
}
