import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { groupAlike, orderForMarking, rankComments } from "../../../models/selection/index.js";
import { LOOK_ALIKES } from "../look-alikes.js";

const ascending = (indexes) => indexes.toSorted((a, b) => a - b);
const anyTexts = fc.array(fc.string({ unit: "grapheme" }));

describe("orderForMarking", () => {
  const KINDS = ["water moves by osmosis", "salt burns every leaf", "roots cannot get oxygen"];
  const texts = KINDS.flatMap((kind) => ["", " here", " now", " too"].map((end) => kind + end));
  const waiting = texts.map((text) => ({ text }));
  const kindOf = (index) => Math.floor(index / 4);

  it("starts with one answer of each kind", () => {
    expect(ascending(orderForMarking(waiting, []).slice(0, 3).map(kindOf))).toEqual([0, 1, 2]);
  });

  it("asks first for the kind that has no mark yet", () => {
    expect(kindOf(orderForMarking(waiting, [KINDS[0], KINDS[2]])[0])).toBe(1);
  });

  it("starts essays with a sample that is like the class", () => {
    const mostlyOneKind = [...Array(9).fill(KINDS[0]), ...Array(3).fill(KINDS[1])].map(
      (text, index) => ({ text: `${text} ${index}` }),
    );
    const firstFour = orderForMarking(mostlyOneKind, [], "essay").slice(0, 4);
    expect(firstFour.filter((index) => index < 9)).toHaveLength(3);
  });

  it("follows the model's doubt only once there are marks enough to trust it", () => {
    const predicted = texts.map((text, index) => ({
      text,
      prediction: { confidence: index === 7 ? 0.3 : 0.95 },
    }));
    expect(orderForMarking(predicted, [...texts, ...texts])[0]).toBe(7);
    expect(orderForMarking(predicted, [])).toEqual(orderForMarking(waiting, []));
  });

  it("orders a class of 1,000", () => {
    const large = Array.from({ length: 1000 }, (_, index) => ({
      text: `${texts[index % 12]} ${index}`,
    }));
    expect(ascending(orderForMarking(large, texts))).toEqual([...large.keys()]);
  });

  it("gives each answer one place, whatever the texts", () => {
    const property = fc.property(anyTexts, anyTexts, (answers, marked) => {
      const order = orderForMarking(
        answers.map((text) => ({ text })),
        marked,
      );
      expect(ascending(order)).toEqual([...answers.keys()]);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("groupAlike", () => {
  it.each([
    [
      "The mitochondria.",
      " mitochondria",
      "mitochondria!",
      "THE MITOCHONDRIA!",
      "It is the mitochondria",
    ],
    ["I think it's because the water evaporates", "Water evaporates.", "water  evaporates\r\n"],
    ["Ice doesn't sink. It floats", "ice does not sink. it floats.", "Ice doesn’t sink. It floats"],
    ["A catalyst", "a catalyst."],
    ["No.", "No"],
    ["Paris", "It is Paris."],
    ["caf\u00e9", "cafe\u0301"],
    ["5 MPa", "5\u00a0MPa.", "The answer is 5 MPa"],
    ["", "  "],
  ])("puts %j with its variants", (...texts) => {
    expect(groupAlike(texts)).toEqual([[...texts.keys()]]);
  });

  it.each([
    ["It floats in water", "It never floats in water"],
    ["No, water evaporates", "No water evaporates"],
    ["It is soluble", "It is unsoluble"],
    ["It was in 1914", "It was in 1941"],
    ["-5", "5"],
    ["2.5", "25"],
    ["3:1", "3.1"],
    ["x > y", "x < y"],
    ["x != y", "x = y"],
    ["mitosis", "meiosis"],
    ["sulfate", "sulfite"],
    ["hypertonic", "hypotonic"],
    ["Plastic A stretches", "Plastic stretches"],
    ["A", ""],
    ["a and c", "and c"],
    ["Foxes eat rabbits", "Rabbits eat foxes"],
    ["It gets larger", "It gets large"],
    ["CO", "Co"],
    ["Tt", "TT"],
    ["Tt", "tt"],
    ["He", "he"],
    ["NO", "No"],
    ["A is dominant", "a is dominant"],
    ["A major", "major"],
    ["1 Calorie", "1 calorie"],
    ["AIDS", "aids"],
    ["It is Polish", "It is polish"],
    ["String", "string"],
    ["Mbyte", "mbyte"],
    ["Polish", "polish"],
    ["SELECT", "select"],
    ["True\nFalse", "true\nfalse"],
    ["100.", "100"],
    ["n!", "n"],
    ["cd ..", "cd ."],
    ["1,000", "1000"],
    ["Print(x)", "print(x)"],
    ['print("a  b")', 'print("a b")'],
    ["a notable fact", "a not able fact"],
    ...LOOK_ALIKES,
  ])("keeps %j apart from %j", (...texts) => {
    expect(groupAlike(texts)).toEqual([[0], [1]]);
  });

  it("groups essays only if they are the same", () => {
    const essay = "The axis leans to one side. ".repeat(40).trim();
    expect(groupAlike([essay, essay.slice(0, -1), essay])).toEqual([[0, 2], [1]]);
  });

  it("puts each answer in one group, with its exact copies", () => {
    const property = fc.property(anyTexts, (texts) => {
      const groups = groupAlike([...texts, ...texts]);
      expect(ascending(groups.flat())).toEqual([...[...texts, ...texts].keys()]);
      for (const [first, ...rest] of groups) expect(rest).toContain(first + texts.length);
    });
    fc.assert(property, { seed: 1 });
  });
});

it("ranks each earlier comment once, by its most similar answer", () => {
  const ranked = rankComments("The salt burns the leaves", [
    { text: "The water leaves the roots by osmosis", comment: "Good." },
    { text: "Sunlight", comment: "Not a burn: think of water." },
    { text: "the salt burns the leaves", comment: "Not a burn: think of water. " },
    { text: "The salt burns", comment: "" },
  ]);
  expect(ranked.map(({ comment }) => comment)).toEqual(["Not a burn: think of water.", "Good."]);
  expect(ranked[0].likeness).toBeCloseTo(1);
  expect(ranked[1].likeness).toBeLessThan(0.5);
});
