import type { Range, WritingNote } from "../prediction.js";

/** A student acts on no more, and a marker can check so many at a glance. */
const MOST_TOLD = 10;

type Note = Range & Pick<WritingNote, "message" | "suggestions">;

/** The notes as remarks on their passages. A slip that recurs is told once, and the commonest are chosen. */
export function notesToTell(notes: readonly Note[]): { passage: Range; text: string }[] {
  const slips = new Map<string, { note: Note; count: number }>();
  for (const note of notes) {
    const slip = slips.get(note.message) ?? { note, count: 0 };
    slips.set(note.message, { ...slip, count: slip.count + 1 });
  }
  return [...slips.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_TOLD)
    .sort((a, b) => a.note.start - b.note.start)
    .map(
      ({
        note: {
          start,
          end,
          message,
          suggestions: [first],
        },
        count,
      }) => ({
        passage: { start, end },
        text: [
          message,
          first && !message.includes(`“${first}”`) && `Try “${first}”.`,
          count > 1 && "Look for more like it.",
        ]
          .filter(Boolean)
          .join(" "),
      }),
    );
}
