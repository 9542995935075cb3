import { AppError } from "../runtime/errors.js";
import type { Cell, SpreadsheetFormat } from "./spreadsheet.js";

const MINUTE_MS = 60_000;

/**
 * Writes instants as the clocks of one IANA time zone show them. CSV keeps the offset, so that a
 * program reads the same instant. A workbook's dates have no zone.
 */
export function timeCellsIn(timeZone: string, format: SpreadsheetFormat): (instant: Date) => Cell {
  const offsets = offsetsIn(timeZone);
  return (instant) => {
    const shown = /([+-])(\d\d):(\d\d)/.exec(offsets.format(instant));
    const [offset = "", sign, hours = 0, minutes = 0] = shown ?? [];
    const ahead = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
    const onTheClock = new Date(instant.getTime() + ahead * MINUTE_MS);
    return format === "xlsx" || ahead === 0
      ? onTheClock
      : onTheClock.toISOString().replace("Z", offset);
  };
}

function offsetsIn(timeZone: string): Intl.DateTimeFormat {
  try {
    return new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
  } catch {
    throw new AppError("INVALID_INPUT", "`timeZone` must be a name such as Europe/Paris, or UTC.");
  }
}
