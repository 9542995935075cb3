/** Puts off loading something until it is first wanted, and then keeps it. */
export function lazy<T extends object>(load: () => T): () => T {
  let loaded: T | undefined;
  return () => (loaded ??= load());
}
