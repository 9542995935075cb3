// Text that the server has not confirmed is kept in this tab, so that it outlives a reload or a
// new launch. It goes when the tab does, since school computers are shared.

export function backupKey(studentId: string, questionId: string, attempt: number): string {
  return ["draft", studentId, questionId, attempt].join(":");
}

export function readBackup(key: string): string | null {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null;
  }
}

/** Null clears it. */
export function writeBackup(key: string, text: string | null): void {
  try {
    if (text === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, text);
  } catch {
    // The browser denies frames their storage. The warning on leaving still guards the text.
  }
}
