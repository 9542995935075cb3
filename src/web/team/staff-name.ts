/** Where the LMS shares no names, its id is the only way to tell colleagues apart. */
export function staffName({ name, externalId }: { name: string | null; externalId: string }) {
  return name ?? `User ${externalId}`;
}
