const MINUTE = 60_000;

/** An instant as a `datetime-local` input shows it: on this device's clock, with no zone. */
export function toLocalInput(iso: string | null): string {
  if (iso === null) return "";
  const instant = new Date(iso);
  const shifted = new Date(instant.getTime() - instant.getTimezoneOffset() * MINUTE);
  return shifted.toISOString().slice(0, "yyyy-mm-ddThh:mm".length);
}

export function fromLocalInput(value: string): string | null {
  return value === "" ? null : new Date(value).toISOString();
}

export const TIME_ZONE = Intl.DateTimeFormat().resolvedOptions().timeZone;
