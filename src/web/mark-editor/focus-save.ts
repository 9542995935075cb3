import type { MouseEvent } from "react";

/** After a button has filled in the form, Enter should save, and not press that button again. */
export function focusSave({ currentTarget }: MouseEvent<HTMLButtonElement>): void {
  currentTarget.form?.querySelector<HTMLElement>("[type=submit]")?.focus();
}
