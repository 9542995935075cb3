import fc from "fast-check";
import { expect, test } from "vitest";
import { loadModel, trainModel } from "../../../../models/index.js";
import { findLanguage } from "../../../../models/language/index.js";
import { withoutEncoder } from "../../water-cycle.js";

const scale = { min: 0, max: 2, step: 1 };

test("a tag names a language, or is refused with an example", async () => {
  expect(
    ["en-GB", "de", "PT-br", "english", "zz", "", "de_DE"].map((tag) => findLanguage(tag)?.tag),
  ).toEqual(["en", "de", "pt-BR", undefined, undefined, undefined, undefined]);
  await expect(trainModel({ question: { kind: "essay" }, language: "German" })).rejects.toThrow(
    /such as en, de/,
  );
});

test("a script with no spaces is split into words and sentences", () => {
  const sentences = findLanguage("zh").splitSentences("地球的轴是倾斜的。所以我们有四季。");
  expect(sentences).toHaveLength(2);
  expect(sentences[0].tokens.map(({ normal }) => normal)).toContain("地球");
});

test("every token is in exactly one sentence", () => {
  const { tokenize, splitSentences } = findLanguage("de");
  fc.assert(
    fc.property(fc.string({ unit: "grapheme", maxLength: 900, size: "max" }), (text) => {
      expect(splitSentences(text).flatMap(({ tokens }) => tokens)).toEqual(tokenize(text));
    }),
    { seed: 1, numRuns: 30 },
  );
});

test("nothing English judges a German essay, and an English one goes to a person", async () => {
  const examples = [
    {
      text: "Handys stören den Unterricht, weil sie ablenken. Deshalb sollten sie im Schrank bleiben.",
      score: 2,
    },
    { text: "Handys sind gut.", score: 0 },
  ];
  const question = { kind: "essay", text: "Sollen Handys in der Schule verboten werden?", scale };
  const trained = await trainModel({
    question,
    examples,
    language: "de",
    resources: withoutEncoder,
  });
  const model = await loadModel(trained.save(), withoutEncoder);
  const [german, english] = await model.explain([
    "Ich finde, dass Handys den Unterricht stören, weil viele Schülerinnen ständig Nachrichten schreiben.",
    "I think that phones disturb the lessons, because many pupils keep writing messages.",
  ]);
  expect(model.info.language).toBe("de");
  expect(german).toMatchObject({ flags: [], explanation: { notes: [] } });
  expect(english.flags).toEqual(["WRONG_LANGUAGE"]);
});

test("a German essay on an English question gets no spelling notes", async () => {
  const model = await trainModel({
    question: { kind: "essay", text: "Should schools ban phones?", scale },
    resources: withoutEncoder,
  });
  const [german] = await model.explain([
    "Ich finde, dass sie den Unterricht stören, weil viele ständig nachrichten schreiben.",
  ]);
  expect(german).toMatchObject({ flags: ["WRONG_LANGUAGE"], explanation: { notes: [] } });
});
