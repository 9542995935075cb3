import { describe, expect, test } from "vitest";
import { pearson } from "../../../models/evaluation/index.js";
import { evaluate, MAX_TEXT_LENGTH, stepsOf, trainModel } from "../../../models/index.js";
import { planMembers } from "../../../models/pipeline/plan.js";
import { checkOptions } from "../../../models/pipeline/train-options.js";
import {
  markedAnswers,
  question,
  scale,
  shareRight,
  sumOf,
  textsOf,
  withoutEncoder,
} from "../water-cycle.js";

const train = (options) => trainModel({ question, resources: withoutEncoder, ...options });
const unseen = markedAnswers(60, 2);

describe("marks", () => {
  test("sixty marks teach a model to score new answers", async () => {
    const model = await train({ examples: markedAnswers(60) });
    expect(shareRight(await model.predict(textsOf(unseen)), unseen)).toBeGreaterThan(0.85);
    expect(model.info.warnings).toEqual([
      expect.stringContaining("sentence encoder"),
      expect.stringContaining("reader"),
    ]);
  });

  test.each([
    { min: 0, max: 1, step: 0.25 },
    { min: 2, max: 12, step: 1 },
    { min: 0, max: 100, step: 1 },
  ])("on %o, marks between steps give scores on steps", async (other) => {
    const onScale = ({ text, score }) => ({
      text,
      score: other.min + (score / 3) * (other.max - other.min),
    });
    const model = await train({
      question: { ...question, scale: other },
      examples: markedAnswers(60).map(onScale),
    });
    const predictions = await model.predict(textsOf(unseen));
    expect(stepsOf(other)).toEqual(expect.arrayContaining(predictions.map(({ score }) => score)));
    const rows = predictions.map(({ score }, index) => ({
      score,
      human: onScale(unseen[index]).score,
    }));
    expect(evaluate(rows, other).qwk.value).toBeGreaterThan(0.85);
  });

  test.each([1, 30])(
    "%d equal marks give that mark, and a person checks a new answer",
    async (count) => {
      const examples = markedAnswers(count).map(({ text }) => ({ text, score: 2 }));
      const model = await train({ question: { kind: "short-answer" }, examples });
      expect(await model.predict(["Water goes round in a cycle."])).toMatchObject([
        { score: 2, rawScore: 2, needsReview: true },
      ]);
    },
  );

  test("development rows are judged, and not learnt", async () => {
    const dev = markedAnswers(10, 3).map(({ text }) => ({ text: `${text} Zebras!`, score: 3 }));
    const model = await train({ examples: markedAnswers(60), dev });
    expect(model.info.markCount).toBe(60);
    expect(model.info.heldOut.map(({ id }) => id)).toContain("dev-10");
    // They may shift and stretch the scores, which keeps a straight line.
    const texts = ["Zebras!", ...textsOf(markedAnswers(5, 4))];
    const [judged, plain] = await Promise.all(
      [model, await train({ examples: markedAnswers(60) })].map(async (each) =>
        (await each.predict(texts)).map(({ rawScore }) => rawScore),
      ),
    );
    expect(pearson(judged, plain).value).toBeCloseTo(1, 6);
  });

  test("a date with few wrong answers: another date is wrong, and a new answer is reviewed", async () => {
    const right = Array.from({ length: 28 }, (_, i) => ({
      text: i % 2 ? "1066" : "in 1066",
      score: 1,
    }));
    const model = await train({
      question: { kind: "short-answer", text: "When was the battle of Hastings?" },
      examples: [...right, { text: "1215", score: 0 }, { text: "no idea", score: 0 }],
    });
    expect(
      await model.predict(["In 1066.", "the year 1066", "1067", "in 1966", "not 1066"]),
    ).toMatchObject([
      { score: 1, needsReview: false },
      { score: 1, needsReview: true },
      { score: 0, needsReview: true },
      { score: 0, needsReview: true },
      { needsReview: true },
    ]);
  });

  test("criteria are learnt one by one, and sum to the score", async () => {
    const names = ["Evaporation", "Condensation", "Rain"];
    const criteria = names.map((name) => ({ name, scale: { min: 0, max: 1, step: 1 } }));
    const examples = markedAnswers(80).map(({ text, score, named }, index) => ({
      text,
      score,
      criteria:
        index < 10
          ? undefined
          : Object.fromEntries(names.map((name, i) => [name, Number(named[i])])),
    }));
    const model = await train({ question: { kind: "short-answer", criteria }, examples });
    expect(model.info.question.scale).toEqual(scale);
    const [{ criteria: scored }] = await model.predict(["It rains."]);
    expect(scored.map(({ id }) => id)).toEqual(["criterion-1", "criterion-2", "criterion-3"]);

    const explained = await model.explain(textsOf(unseen));
    for (const { score, rawScore, explanation } of explained) {
      expect(explanation.criteria.reduce((sum, each) => sum + each.score, 0)).toBe(score);
      expect(explanation.criteria.reduce((sum, each) => sum + each.rawScore, 0)).toBeCloseTo(
        rawScore,
        6,
      );
      for (const each of explanation.criteria) expect(sumOf(each)).toBeCloseTo(each.rawScore, 6);
    }
    const marks = unseen.flatMap(({ named }) => named.map((met) => ({ score: Number(met) })));
    expect(
      shareRight(
        explained.flatMap((each) => each.criteria),
        marks,
      ),
    ).toBeGreaterThan(0.9);
  });
});

describe("confidence", () => {
  test("with random marks, held-out results show chance, and nothing is released", async () => {
    const examples = markedAnswers(220, 1, 1);
    const model = await train({ examples });
    expect(model.info.heldOut.map(({ id, human }) => [id, human])).toEqual(
      examples.map(({ id, score }) => [id, score]),
    );
    expect(evaluate(model.info.heldOut, scale).qwk.value).toBeLessThan(0.15);
    expect((await model.predict(textsOf(unseen))).every(({ needsReview }) => needsReview)).toBe(
      true,
    );
  });

  test("it matches how often a careless marker agrees", async () => {
    const model = await train({ examples: markedAnswers(180, 1, 0.3) });
    const answers = markedAnswers(400, 2, 0.3);
    const rows = (await model.predict(textsOf(answers))).map((each, index) => ({
      ...each,
      human: answers[index].score,
    }));
    expect(evaluate(rows, scale).calibrationError.value).toBeLessThan(0.1);
  });

  test("nineteen marks are never trusted, and twenty can be", async () => {
    const reviews = async (count) => {
      const model = await train({ examples: markedAnswers(count) });
      return (await model.predict(textsOf(unseen), { threshold: 0 })).map(
        ({ needsReview }) => needsReview,
      );
    };
    expect(await reviews(19)).not.toContain(false);
    expect(await reviews(20)).toContain(false);
  });
});

test("from 300 marks, quick leaves the networks out", async () => {
  const options = checkOptions({ question, examples: markedAnswers(300) });
  const blended = (quick) =>
    planMembers(options.registry, options, quick).map(({ member }) => member.name);
  expect(blended(false)).toEqual(["kernel-ridge", "boosted-trees", "ga-bilstm"]);
  expect(blended(true)).toEqual(["kernel-ridge", "boosted-trees"]);
});

test("the language is recorded, whatever its region", async () => {
  const { info } = await train({ language: "en-GB", examples: markedAnswers(3) });
  expect(info.language).toBe("en");
});

const point = { text: "Rain falls", weight: 1 };
const halves = [{ name: "Half", scale: { min: 0, max: 1, step: 1 } }];
test.each([
  ["NOTHING_TO_SCORE_FROM", {}],
  ["NOTHING_TO_SCORE_FROM", { question: { ...question, references: [" "] } }],
  ["INVALID_EXAMPLES", { examples: [{ text: "Rain", score: 4 }] }],
  ["INVALID_EXAMPLES", { examples: [{ text: "Rain", score: NaN }] }],
  ["INVALID_EXAMPLES", { scorer: "ga-bilstm" }],
  ["TEXT_TOO_LONG", { examples: [{ text: "a".repeat(MAX_TEXT_LENGTH + 1), score: 1 }] }],
  ["INVALID_OPTION", { scorer: "oracle" }],
  ["INVALID_OPTION", { scorer: "boosted-trees" }],
  ["INVALID_OPTION", { language: "zz" }],
  [
    "INVALID_OPTION",
    { question: { ...question, keyPoints: [point, { ...point, id: "point-1" }] } },
  ],
  ["INVALID_OPTION", { threads: 0 }],
  ["INVALID_SCALE", { question: { ...question, scale: { min: 0, max: 3, step: 2 } } }],
  ["INVALID_SCALE", { question: { ...question, criteria: halves } }],
])("bad input is refused with %s (%#)", async (code, options) => {
  await expect(train(options)).rejects.toMatchObject({ name: "ModelError", code });
});

describe("answers that are easily misread", () => {
  const times = (count, text, score) => Array.from({ length: count }, () => ({ text, score }));
  const trainOn = (examples, more = {}) =>
    trainModel({
      question: { kind: "short-answer" },
      examples,
      resources: withoutEncoder,
      ...more,
    });

  test.each([
    ["x > 5", "x < 5"],
    ["before 1945", "after 1945"],
    ["A B A B", "A B B A"],
  ])("marks for %j do not release %j", async (right, wrong) => {
    const model = await trainOn([...times(25, right, 1), ...times(3, "seven", 0)]);
    const predictions = await model.predict([right, wrong]);
    expect(predictions.map(({ confidence }) => confidence >= 0.8)).toEqual([true, false]);
  });

  test("a sign that normalises to a space is explained", async () => {
    const model = await trainOn([...times(3, "The angle is 90˚", 1), ...times(3, "It is flat", 0)]);
    expect(await model.explain(["The angle is 90˚"])).toMatchObject([{ score: 1 }]);
  });

  test("prose with no spaces is not taken for a name", async () => {
    const [right, wrong] = [
      "水分通过渗透作用离开根细胞所以植物枯萎",
      "植物不喜欢盐水因为盐水的味道很不好",
    ];
    const model = await trainOn([...times(15, right, 1), ...times(15, wrong, 0)]);
    const [{ score, confidence }] = await model.predict([`${right}了`]);
    expect([score, confidence > 0.5]).toEqual([1, true]);
  });

  test("a network that was never validated releases nothing", async () => {
    const examples = markedAnswers(30).map(({ text, named }) => ({
      text,
      score: Number(named[0]),
    }));
    const model = await trainOn(examples, { scorer: "cnn" });
    const predictions = await model.predict(textsOf(examples));
    expect(predictions.filter(({ needsReview }) => !needsReview)).toEqual([]);
  });
});
