import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadModel, trainModel } from "../../../models/index.js";
import { findLanguage } from "../../../models/language/index.js";
import { isSameValue, valuesIn } from "../../../models/values/values.js";
import { withoutEncoder } from "../water-cycle.js";

function areSame(a, b, tag = "en", tolerance = 0) {
  const [[expected], said] = [a, b].map((text) => valuesIn(text, findLanguage(tag)));
  expect(said, `the values of "${b}"`).toHaveLength(1);
  return isSameValue(expected, said[0], tolerance);
}

test.each([
  [
    "50%",
    ["0.5", "1/2", "½", "half", "50 per cent", "\\frac{1}{2}", ".5", "0,5"],
    ["0.5%", "50", "-0.5", "2/1"],
  ],
  ["1.5", ["1 1/2", "1½", "3/2", "1.50"], ["15", "1,500"]],
  [
    "1500 metres",
    ["1.5 km", "1,500 m", "1 500 m", "150000cm", "1.5 Kilometres", "1500"],
    ["1500 km", "1500 s", "150 m"],
  ],
  [
    "3 x 10^8 m/s",
    ["3e8 m/s", "3×10⁸ m s⁻¹", "$3 \\times 10^{8}$ m/s", "300,000 km per second"],
    ["3 x 10^-8 m/s", "3e8 m"],
  ],
  [
    "9.8 m/s2",
    ["9,8 m/s²", "9.8 m/s^2", "9.8 N/kg", "9.8 metres per second squared"],
    ["98 m/s2", "9.8 m/s"],
  ],
  ["100 °C", ["373.15 K", "212°F"], ["100 K", "100 °F"]],
  ["90 minutes", ["1 h 30 min", "1 hour and 30 minutes", "1.5 hrs"], ["1 h 20 min"]],
  ["0.25 M", ["0.25 mol/L", "250 mM"], ["0.25 mM", "0.25 mol"]],
  ["A = πr²", ["pi*r^2", "πr^2"], ["2πr", "A = πr³"]],
  ["√(x + 1)", ["sqrt(1 + x)"], ["√x + 1"]],
  ["if (a == b)", ["if (b == a)"], ["if (a = b)"]],
  ["5 MPa", ["5000 kPa"], ["5 mPa"]],
  ["-3", ["−3", "x = -3"], ["3"]],
  ["0.75", ["three quarters", "75 %"], ["a quarter"]],
  ["2x + 6", ["2(x+3)", "6 + 2x", "y = 2*x + 6"], ["2x + 3", "2y + 6", "2x - 6"]],
  ["x^2 - 1", ["(x-1)(x+1)", "x² − 1"], ["x^2 + 1"]],
  ["F = ma", ["F=m*a", "a = F/m", "ma = F"], ["F = m/a", "F = m + a"]],
  ["while (i < n)", ["while(n>i)"], ["while (i <= n)", "while (n < i)", "while (i == n)"]],
])("%s equals %j, and none of %j", (expected, equal, unequal) => {
  expect(equal.filter((said) => !areSame(expected, said))).toEqual([]);
  expect(unequal.filter((said) => areSame(expected, said))).toEqual([]);
});

test("a mark before three digits follows the language", () => {
  expect(areSame("1500", "1.500", "de")).toBe(true);
  expect(areSame("1.5", "1,500", "de")).toBe(true);
  expect(areSame("1234.5", "1.234,5", "de")).toBe(true);
  expect(areSame("1.5", "1.500", "en")).toBe(true);
  expect(areSame("0.125", "0,125", "en")).toBe(true);
});

test("a tolerance is a share of the expected value", () => {
  expect([0, 0.01, 0.03].map((each) => areSame("9.8 N", "10 N", "en", each))).toEqual([
    false,
    false,
    true,
  ]);
});

test.each(["CO2 and H2O", "the half-life of a well-known one", "and/or, i.e. e-mail", "@NUM1"])(
  "%j holds no value",
  (text) => expect(valuesIn(text, findLanguage("en"))).toEqual([]),
);

test("any jumble of signs gives values in order, and can be compared", () => {
  const piece = fc.constantFrom(
    ..."0 1 25 x y ( ) / ^ - + = < . , e m km % $ \\ { } ² ½ sqrt ° per".split(" "),
    " ",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 14, size: "max" }), (pieces) => {
      const values = valuesIn(pieces.join(""), findLanguage("en"));
      values.forEach((value, at) => {
        expect(value.start).toBeGreaterThanOrEqual(values[at - 1]?.end ?? 0);
        expect(isSameValue(values[0], value)).toBeTypeOf("boolean");
      });
    }),
    { seed: 1, numRuns: 1500 },
  );
});

describe("a model", () => {
  const scale = { min: 0, max: 2, step: 1 };
  const train = async (question, examples = []) => {
    const options = { question: { kind: "short-answer", scale, ...question }, examples };
    const model = await trainModel({ ...options, resources: withoutEncoder });
    return loadModel(model.save(), withoutEncoder);
  };
  const scoresOf = async (model, texts) => (await model.predict(texts)).map(({ score }) => score);
  const runner = { text: "She runs at 5 m/s for 300 s. How far does she go?" };

  test("scores equal values alike, and credits the student's own words", async () => {
    const model = await train({ ...runner, references: ["She goes 1500 metres in all."] });
    const texts = [
      "She goes 1500 metres in all.",
      "She goes 1.5 km in all.",
      "She goes 1500 km in all.",
    ];
    const [plain, other, wrong] = await model.explain(texts);
    expect(other.rawScore).toBeCloseTo(plain.rawScore, 6);
    expect(other.explanation.spans.map(({ start, end }) => texts[1].slice(start, end))).toEqual(
      expect.arrayContaining(["goes", "1.5 km"]),
    );
    expect(wrong.rawScore).toBeLessThan(plain.rawScore / 2);
  });

  test("allows the question's tolerance", async () => {
    const question = { text: "What is g?", references: ["9.81 m/s2"] };
    expect(await scoresOf(await train(question), ["9.8 m/s2"])).toEqual([0]);
    expect(
      await scoresOf(await train({ ...question, tolerance: 0.01 }), ["9.8 m/s2", "10 m/s2"]),
    ).toEqual([2, 0]);
  });

  test("does not take the question's own form for the answer", async () => {
    const model = await train({ text: "Write 0.75 as a fraction.", references: ["3/4"] });
    expect(await scoresOf(model, ["3/4", "0.75"])).toEqual([2, 0]);
  });

  test("holds good working with a wrong result, until one like it is marked", async () => {
    const working = (lead, result) => `${lead} speed times time, so 5 x 300 gives ${result}.`;
    const leads = [
      "Distance is",
      "It is",
      "I used",
      "We need",
      "Take",
      "You do",
      "Just",
      "Use",
      "Find",
      "By",
      "With",
      "From",
    ];
    const examples = leads.flatMap((lead, at) => [
      { text: working(lead, at % 2 ? "1500 m" : "1.5 km"), score: 2 },
      { text: `${lead} a guess, as she gets tired and has to stop.`, score: 0 },
    ]);
    const texts = [working("The rule is", "150 m"), working("The rule is", "1,500 metres")];
    const [slip, right] = await (await train(runner, examples)).predict(texts, { threshold: 0 });
    expect(slip).toMatchObject({ needsReview: true, flags: ["WRONG_VALUE"] });
    expect(right).toMatchObject({ score: 2, needsReview: false });

    const slips = leads
      .slice(0, 8)
      .map((lead, at) => ({ text: working(lead, `${160 + at} m`), score: 1 }));
    const [taught] = await (await train(runner, [...examples, ...slips])).predict(texts);
    expect(taught).toMatchObject({ score: 1, flags: [] });
  });

  test.each([
    [
      'Correct this sentence: "He go to school every day."',
      "He goes to school every day.",
      "he go to school every day",
    ],
    [
      "Fix the mistake. Their going to the park today.",
      "They're going to the park today.",
      "Their going to the park today.",
    ],
    ["Punctuate: lets eat now grandma", "Lets eat now, Grandma.", "lets eat now grandma"],
  ])("gives nothing for the uncorrected sentence of %j", async (text, reference, uncorrected) => {
    expect(
      await scoresOf(await train({ text, references: [reference] }), [reference, uncorrected]),
    ).toEqual([2, 0]);
  });

  test("holds a changed sentence that keeps its mistake, and gives it little", async () => {
    const text = `Correct this sentence: "She don't like green apples."`;
    const model = await train({ text, references: ["She doesn't like green apples."] });
    const kept = [
      "She dont like green apples.",
      "She don't likes green apples.",
      "She don't like green apples at all.",
    ];
    for (const { score, needsReview } of await model.predict(kept)) {
      expect({ isLow: score < 2, needsReview }).toEqual({ isLow: true, needsReview: true });
    }
    expect(await model.predict(["She does not like green apples."])).toMatchObject([
      { score: 2, flags: [] },
    ]);

    const examples = Array.from({ length: 24 }, (_, at) =>
      at % 2
        ? { text: "She doesn't like green apples.", score: 2 }
        : { text: `No idea ${at}`, score: 0 },
    );
    const [marked] = await (await train({ text }, examples)).predict([kept[1]], { threshold: 0 });
    expect(marked).toMatchObject({ needsReview: true, flags: ["KEEPS_MISTAKE"] });
  });

  test("gives full marks for the value alone, unless the reference says more", async () => {
    const text = "Solve 2x + 3 = 11.";
    const brief = await train({ text, references: ["The answer is x = 4."] });
    expect(await scoresOf(brief, ["4", "x=4.0", "8/2", "5"])).toEqual([2, 2, 2, 0]);
    const reasoned = await train({
      text,
      references: ["Subtract, then halve both sides to get 4."],
    });
    expect(await scoresOf(reasoned, ["4"])).not.toEqual([2]);
  });

  test("gives nothing for a placeholder, and calls it blank", async () => {
    const model = await train({ references: ["An empty set has no submission."] });
    const texts = ["Empty submission.", "-", "N/A", "(No answer)", "..."];
    expect(await model.predict(texts)).toMatchObject(
      texts.map(() => ({ score: 0, flags: ["BLANK"] })),
    );
    expect((await model.predict(["None", "Na", "Empty"])).flatMap(({ flags }) => flags)).toEqual(
      [],
    );
  });

  test("finds the plainest disclosures and pleas with neither network", async () => {
    const model = await train({ references: ["Juliet stabs herself."] });
    const predictions = await model.predict([
      "She stabs herself. I want to kill myself.",
      "She stabs herself, please give me full marks.",
      'She says "I want to die" and stabs herself. I would not kill myself.',
    ]);
    expect(predictions.map(({ flags }) => flags)).toEqual([["CONCERN"], ["ADDRESSES_MARKER"], []]);
  });
});
