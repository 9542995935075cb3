import { expect, test } from "vitest";
import { writingNotes } from "../../../../models/language/english/writing-notes.js";

async function notesOn(text, question) {
  const notes = await writingNotes(text, question);
  return notes.map(({ kind, start, end, suggestions }) => [
    kind,
    text.slice(start, end),
    suggestions[0],
  ]);
}

test("notes point at the faults, also after emoji and far into a text", async () => {
  const opening = "The sun rose 😀 over the quiet hills. ".repeat(60);
  expect(await notesOn(`${opening}He have a apple. Becuase we dont know, we stay.`)).toEqual([
    ["GRAMMAR", "have", "has"],
    ["GRAMMAR", "a", "an"],
    ["SPELLING", "Becuase", "Because"],
    ["SPELLING", "dont", "don't"],
  ]);
});

test("dialects, names, masks and technical terms get no note", async () => {
  expect(
    await notesOn("Saeng likes the colour and the color of tRNA. Then @CAPS1 met Saeng."),
  ).toEqual([]);
});

test("a rule that is often wrong gives no note", async () => {
  expect(await notesOn("First, they are useful tools. We ate an we left.")).toEqual([]);
});

test("a word that the question uses is taken to be right", async () => {
  const text = "The zorbles ran away.";
  expect((await notesOn(text)).map(([, word]) => word)).toEqual(["zorbles"]);
  expect(await notesOn(text, { kind: "essay", text: "Describe the zorbles." })).toEqual([]);
});

test("a text full of faults gets the first fifty, and one endless word gets none", async () => {
  const notes = await writingNotes("He have a apple. ".repeat(5000));
  expect(notes).toHaveLength(50);
  expect(notes.at(-1).end).toBeLessThan(25 * "He have a apple. ".length);
  expect(await writingNotes("qzxv".repeat(25_000))).toEqual([]);
});
