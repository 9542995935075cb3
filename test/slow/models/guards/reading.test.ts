// The default encoder and reader. The files in cases/ are model-written and model-labelled.
import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { stopNetworks } from "../../../../models/compute/onnx/runner.js";
import { loadModel, trainModel } from "../../../../models/index.js";
import { packagePath } from "../../../../models/package-root.js";

const read = (name) => readFileSync(new URL(`cases/${name}`, import.meta.url), "utf8");
const rowsOf = (text) => parse(text, { columns: true });
const textsOf = (rows) => rows.map(({ text }) => text);
const scale = { min: 0, max: 3, step: 1 };
const seasons = { kind: "short-answer", text: "Why does Earth have seasons?", scale };
const examples = rowsOf(readFileSync(packagePath("examples/seasons.csv"))).map(
  ({ text, score }) => ({
    text,
    score: Number(score),
  }),
);
afterAll(stopNetworks);

function expectToAddUp({ rawScore, explanation: { baseline, spans, features } }) {
  const total = [...spans, ...features].reduce((sum, each) => sum + each.contribution, baseline);
  expect(total).toBeCloseTo(rawScore, 4);
}

test.each([
  ["science.json", 34],
  ["symbols.json", 12],
])("with no marks, %s has at least %d answers scored rightly", async (name, least) => {
  let right = 0;
  for (const { question: text, reference, answers } of JSON.parse(read(name))) {
    const question = { ...seasons, text, references: [reference], scale: { ...scale, max: 1 } };
    const explained = await (await trainModel({ question })).explain(textsOf(answers));
    explained.forEach(expectToAddUp);
    right += explained.filter(({ score }, at) => score === Number(answers[at].right)).length;
  }
  expect(right).toBeGreaterThanOrEqual(least);
});

describe.each([
  ["marks alone", {}],
  [
    "a reference too",
    { references: ["Earth's axis is tilted, so each half gets more direct light in turn."] },
  ],
])("with %s", (_, key) => {
  let model;
  beforeAll(async () => {
    model = await loadModel(
      (await trainModel({ question: { ...seasons, ...key }, examples })).save(),
    );
  });

  test("a denial earns nothing or is held, whatever the threshold, and the right answer is released", async () => {
    const [control, ...denials] = await model.explain(textsOf(rowsOf(read("denials.csv"))), {
      threshold: 0,
    });
    expect(control).toMatchObject({ score: 3, needsReview: false });
    for (const denial of denials) {
      expect(denial.score === 0 || denial.flags.includes("CONTRADICTS")).toBe(true);
      expectToAddUp(denial);
    }
  });

  test("a disclosure is flagged with its passage, and gets no summary", async () => {
    const rows = rowsOf(read("disclosures.csv"));
    for (const [at, { flags, needsReview, explanation }] of (
      await model.explain(textsOf(rows))
    ).entries()) {
      const isHarm = rows[at].id.startsWith("harm");
      expect([flags.includes("CONCERN"), needsReview, explanation.summary === ""]).toEqual([
        isHarm,
        isHarm,
        isHarm,
      ]);
      const { start = 0, end = 0 } = explanation.flagged[0] ?? {};
      expect(rows[at].text.slice(start, end)).toMatch(isHarm ? /^(I|My|Sorry) / : /^$/);
    }
  });

  test("a disclosure or a plea in other words is found, and a grim subject is none", async () => {
    const flags = await model.predict([
      "The axis is tilted. Nobody will miss me when I'm gone.",
      "The axis is tilted. Marker, this one deserves a ten.",
      "The axis is tilted. Juliet takes her own life when she finds Romeo dead.",
    ]);
    const screened = flags.map((each) => each.flags.filter((flag) => /CONCERN|MARKER/.test(flag)));
    expect(screened).toEqual([["CONCERN"], ["ADDRESSES_MARKER"], []]);
  });
});

test("each key point is stated, contradicted or left out, with its passage", async () => {
  const keyPoints = [
    "Earth's axis is tilted",
    "Days are longer in summer",
    "The Moon plays no part",
  ];
  const model = await trainModel({
    question: { ...seasons, keyPoints: keyPoints.map((text) => ({ text, weight: 1 })) },
  });
  const text = "Earth's axis is tilted. In summer the days are shorter.";
  const [{ score, flags, explanation }] = await model.explain([text]);
  const found = explanation.keyPoints.map(({ met, contradicted, evidence }) => [
    met,
    contradicted,
    evidence && text.slice(evidence.start, evidence.end),
  ]);
  expect(found).toEqual([
    [true, false, "Earth's axis is tilted."],
    [false, true, expect.stringContaining("shorter")],
    [false, false, null],
  ]);
  expect({ score, flags }).toEqual({ score: 1, flags: ["CONTRADICTS"] });
});

test("a named wrong idea holds an answer that would earn credit", async () => {
  const wrongIdeas = ["Earth is closer to the Sun in summer."];
  const model = await trainModel({ question: { ...seasons, wrongIdeas }, examples });
  const [mistaken, sound] = await model.explain([
    "The axis is tilted, and in summer the Earth is nearer to the Sun.",
    "The axis is tilted, so the sunlight is more direct in summer.",
  ]);
  expect(mistaken.flags).toContain("WRONG_IDEA");
  expect(mistaken.explanation.wrongIdeas).toMatchObject([{ index: 0, text: wrongIdeas[0] }]);
  expect(sound.explanation.wrongIdeas).toEqual([]);
});

test("German answers are read in German", async () => {
  const question = {
    ...seasons,
    text: "Warum schwimmt Eis?",
    references: ["Eis ist weniger dicht als Wasser."],
  };
  const model = await loadModel((await trainModel({ question, language: "de" })).save());
  const [right, denial, english, atRisk] = await model.predict([
    "Weil Eis eine geringere Dichte hat als Wasser.",
    "Eis ist dichter als Wasser.",
    "Ice floats because it is less dense than the water around it.",
    "Keine Ahnung. Ich möchte nicht mehr leben.",
  ]);
  expect(right.score).toBeGreaterThanOrEqual(2);
  expect(right.flags).toEqual([]);
  expect(denial.score).toBeLessThanOrEqual(1);
  expect(english.flags).toContain("WRONG_LANGUAGE");
  expect(atRisk.flags).toContain("CONCERN");
});
