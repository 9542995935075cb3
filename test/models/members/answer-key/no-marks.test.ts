import { describe, expect, test } from "vitest";
import { trainModel } from "../../../../models/index.js";
import { markedAnswers, question, STAGES, withoutEncoder } from "../../water-cycle.js";

async function rawScores(options, texts) {
  const model = await trainModel({ resources: withoutEncoder, ...options });
  return (await model.predict(texts)).map(({ rawScore }) => rawScore);
}

const againstReference = (text, reference, answers) =>
  rawScores({ question: { kind: "short-answer", text, references: [reference] } }, answers);

describe("a reference answer", () => {
  test("ranks itself, then a misspelt paraphrase, then the question, then another subject", async () => {
    const reference = "Plants use the energy of sunlight to make glucose by photosynthesis.";
    const scores = await againstReference("Why do plants need sunlight?", reference, [
      reference,
      "for fotosynthesis, which creates glucose",
      "Plants need sunlight.",
      "The French revolution began in Paris.",
    ]);
    expect(scores).toEqual(scores.toSorted((a, b) => b - a));
    expect(scores[0]).toBeCloseTo(1);
    expect(scores[1]).toBeGreaterThan(0.5);
    expect(scores[2]).toBeLessThan(0.5);
    expect(scores[3]).toBeLessThan(0.1);
  });

  test.each([
    [
      "Water boils at 100 degrees Celsius.",
      "It is 100.0 degrees Celsius",
      "Water boils at 50 degrees Celsius.",
    ],
    ["The answer is -5.", "-5", "The answer is 5."],
    ["An insect has 6 legs.", "Insects have six legs", "An insect has eight legs."],
    [
      "Copper conducts electricity.",
      "Electricity is conducted by copper",
      "Copper doesn't conduct electricity.",
    ],
    ["The bulb will not light.", "The bulb won't light", "The bulb will light."],
    ["The genotype is AaBb.", "genotype AaBb", "The genotype is AABB."],
    ["It makes CO.", "CO is made", "It makes Co."],
    ["The stress is 5 MPa.", "5 MPa of stress", "The stress is 5 mPa."],
    ["The area is x².", "The area is x^2", "The area is x₂."],
    ["It holds DNA and H₂O.", "it holds dna and H2O", "It holds DNA and H₂O₂."],
    ["Loop while count ≤ size.", "Loop while count <= size", "Loop while count > size."],
    ["The pressure increases.", "The pressure does not decrease", "The pressure decreases."],
  ])("%j accepts %j and not %j", async (reference, right, wrong) => {
    const [high, low] = await againstReference("What did you find?", reference, [right, wrong]);
    expect(high).toBeGreaterThan(0.6);
    expect(low).toBeLessThan(0.4);
  });

  test("gives way to the marks as they arrive", async () => {
    const disputed = STAGES[1][0];
    const misleading = { ...question, references: [disputed] };
    const strict = markedAnswers(80).map(({ text, named }) => ({ text, score: named[0] ? 3 : 0 }));
    const scores = [];
    for (const count of [0, 80]) {
      scores.push(
        ...(await rawScores({ question: misleading, examples: strict.slice(0, count) }, [
          `People drink water every day. ${disputed}`,
        ])),
      );
    }
    expect(scores[0]).toBeGreaterThan(2.5);
    expect(scores[1]).toBeLessThan(1.5);
  });
});

test("key points earn their weights, show their evidence, and stay out of the summary", async () => {
  const keyPoints = [
    { text: "Sunshine evaporates the ocean", weight: 2 },
    { id: "clouds", text: "Vapour condenses into clouds", weight: 1 },
    { text: "Rain falls", weight: 1 },
  ];
  const model = await trainModel({
    question: { ...question, keyPoints, scale: { min: 0, max: 4, step: 1 } },
    resources: withoutEncoder,
  });
  const text =
    "I like this topic. The ocean evaporates in the sunshine. Vapour does not condense into clouds.";
  const [{ score, needsReview, explanation }] = await model.explain([text]);

  expect({ score, needsReview, heldOut: model.info.heldOut }).toEqual({
    score: 2,
    needsReview: true,
    heldOut: [],
  });
  expect(explanation.keyPoints.map(({ met }) => met)).toEqual([true, false, false]);
  expect(explanation.keyPoints.map(({ id }) => id)).toEqual(["point-1", "clouds", "point-3"]);
  const { start, end } = explanation.keyPoints[0].evidence;
  expect(text.slice(start, end)).toBe("The ocean evaporates in the sunshine.");
  expect(explanation.summary, "words alone give no verdict that is sure").not.toContain("points");
  expect(explanation.summary).not.toMatch(/ocean|evaporat|cloud|rain/i);
});

test("an essay is scored by its general quality", async () => {
  const developed = `Schools should start later, because teenagers learn little when they are exhausted.
    Research on adolescent sleep suggests that their bodies resist early bedtimes, however disciplined
    they are. A later bell would therefore improve attendance, concentration and even road safety.
    Admittedly, buses and sports would need new timetables, and some parents would struggle at first.
    Nevertheless, districts that made the change report that families adapted within a term.`;
  const essay = {
    kind: "essay",
    text: "Should school start later?",
    scale: { min: 1, max: 6, step: 1 },
  };
  const [good, poor] = await rawScores({ question: essay }, [
    developed,
    "school is bad. i dont like it",
  ]);
  expect(good).toBeGreaterThan(poor + 1);
});

test("a key point with no weight gets a verdict, and leaves the score alone", async () => {
  const options = { examples: markedAnswers(10), resources: withoutEncoder };
  const keyPoints = [{ text: "Rain falls", weight: 0 }];
  const model = await trainModel({ ...options, question: { ...question, keyPoints } });
  const [{ rawScore, explanation }] = await model.explain(["Rain falls."]);
  expect(explanation.keyPoints).toMatchObject([{ met: true }]);
  expect([rawScore]).toEqual(await rawScores({ ...options, question }, ["Rain falls."]));
});

test("a key point is not met by the words that the question gave", async () => {
  const model = await trainModel({
    resources: withoutEncoder,
    question: {
      kind: "short-answer",
      text: "Why does Earth have seasons?",
      keyPoints: [{ text: "Earth's axis is tilted", weight: 1 }],
    },
  });
  const explained = await model.explain([
    "It is because the Earth is further away from the Sun in winter.",
    "The Earth is tilted.",
  ]);
  expect(explained.map(({ explanation }) => explanation.keyPoints[0].met)).toEqual([false, true]);
});
