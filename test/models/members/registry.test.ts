// What the rest of the models do for a member that is nothing but a declaration in the registry.
import { afterEach, describe, expect, test } from "vitest";
import { SCORER_NAMES } from "../../../models/index.js";
import { MEMBERS } from "../../../models/members/registry.js";
import { fitMembers } from "../../../models/pipeline/fit-members.js";
import { load } from "../../../models/pipeline/load.js";
import { checkOptions } from "../../../models/pipeline/train-options.js";
import { train } from "../../../models/pipeline/train.js";
import { Notebook } from "../notebook.js";
import { markedAnswers, question, STAGES, sumOf, withoutEncoder } from "../water-cycle.js";
import { service, stageSpotter } from "./stage-spotter.js";

const registry = [...MEMBERS, stageSpotter];
const examples = markedAnswers(40);
const trainWith = (options = {}, members = registry) =>
  train({ question, examples, resources: withoutEncoder, ...options }, members);
const namesIn = ({ info }) => info.members.map(({ name }) => name);

const READABLE = `${STAGES[0][0]} ${STAGES[2][0]}`;
const UNREADABLE = `My teacher drew the cycle on the board. ${READABLE}`;
const model = await trainWith();

afterEach(() => (service.isUp = true));

test("the scorers are the registry's members that can stand alone", async () => {
  expect(SCORER_NAMES).toEqual([
    "auto",
    "kernel-ridge",
    "ga-bilstm",
    "qe-c-lstm",
    "cnn",
    "bilstm",
    "cnn-lstm-attention",
    "lstm",
    "lstm-mot",
    "lstm-cnn",
    "cnn-cnn-mot",
    "ease",
    "bert",
  ]);
  expect(namesIn(await trainWith({ scorer: "stage-spotter" }))).toEqual(["stage-spotter"]);
});

test("it is blended by its worth, and appears as one feature", async () => {
  const [ridge, spotter] = model.info.members;
  expect(namesIn(model)).toEqual(["kernel-ridge", "stage-spotter"]);
  expect(spotter.weight).toBeGreaterThan(ridge.weight);
  const [{ score, rawScore, explanation }] = await model.explain([READABLE]);
  expect(score).toBe(2);
  expect(explanation.features).toContainEqual(
    expect.objectContaining({ name: "stage-spotter", value: 2 }),
  );
  expect(sumOf(explanation)).toBeCloseTo(rawScore, 9);
});

test("it is saved and loaded", async () => {
  const loaded = await load(model.save(), withoutEncoder, registry);
  expect(await loaded.explain([READABLE, UNREADABLE])).toEqual(
    await model.explain([READABLE, UNREADABLE]),
  );
});

describe("what it declares", () => {
  test.each([
    ["does not read the language", { languages: ["de"] }, {}],
    ["does not apply", { appliesTo: () => false }, {}],
    ["is slow, in a quick fit", { cost: "slow" }, { quick: true }],
  ])("leaves it out when it %s", async (_why, declared, options) => {
    const members = [...MEMBERS, { ...stageSpotter, ...declared }];
    expect(
      namesIn(await trainWith({ ...options, examples: examples.slice(0, 5) }, members)),
    ).toEqual(["kernel-ridge"]);
  });

  test("refuses it by name where it does not apply", async () => {
    const members = [...MEMBERS, { ...stageSpotter, languages: ["de"] }];
    await expect(trainWith({ scorer: "stage-spotter" }, members)).rejects.toMatchObject({
      code: "INVALID_OPTION",
    });
  });

  test("is held to its explanations", async () => {
    const members = [{ ...stageSpotter, explanation: "words" }];
    await expect(trainWith({}, members)).rejects.toThrow("declares explanations");
  });

  test("an essay has a prior only in a language that has its weights", async () => {
    const options = checkOptions({ question: { kind: "essay" } });
    const language = { ...options.language, essayPrior: null };
    await expect(fitMembers({ ...options, language })).rejects.toMatchObject({
      code: "NOTHING_TO_SCORE_FROM",
    });
  });
});

describe("when it abstains", () => {
  test("the others share its weight, and the explanation adds up", async () => {
    const [{ score, rawScore, explanation }] = await model.explain([UNREADABLE]);
    expect(score).toBe(2);
    expect(explanation.features.map(({ name }) => name)).not.toContain("stage-spotter");
    expect(sumOf(explanation)).toBeCloseTo(rawScore, 9);
    // The two models stretch ridge's estimate by slightly different lines.
    const [alone] = await (await trainWith({}, MEMBERS)).predict([UNREADABLE]);
    expect(Math.abs(rawScore - alone.rawScore)).toBeLessThan(0.15);
  });

  test("the marked answers that it abstained on still validate the blend", () => {
    expect(examples.some(({ text }) => text.includes("teacher"))).toBe(true);
    expect(model.info.heldOut).toHaveLength(examples.length);
  });

  test("and is alone, the answer goes to a person at any threshold", async () => {
    const alone = await trainWith({ scorer: "stage-spotter" });
    const [read, unread] = await alone.explain([READABLE, UNREADABLE], { threshold: 0 });
    expect(read).toMatchObject({ score: 2, needsReview: false });
    expect(unread).toMatchObject({ confidence: 0, needsReview: true, flags: [] });
    expect(sumOf(unread.explanation)).toBe(unread.rawScore);
  });
});

describe("its verdicts", () => {
  const keyPoints = [
    { id: "condens", text: "Vapour condenses", weight: 1 },
    { id: "rain", text: "Rain falls", weight: 1 },
  ];

  test("are the key points of the explanation, and none is made up where it abstains", async () => {
    const spotting = await trainWith({ question: { ...question, keyPoints } }, [stageSpotter]);
    const [read, unread] = await spotting.explain([READABLE, UNREADABLE]);
    const start = READABLE.indexOf("rain");
    expect(read.explanation.keyPoints).toMatchObject([
      {
        id: "condens",
        index: 0,
        text: "Vapour condenses",
        met: false,
        strength: 0.1,
        evidence: null,
      },
      {
        id: "rain",
        index: 1,
        text: "Rain falls",
        met: true,
        strength: 0.9,
        evidence: { start, end: start + 4 },
      },
    ]);
    expect(read.explanation.summary, "its verdicts are unmeasured").not.toContain("points");
    expect(unread.explanation.keyPoints).toEqual([]);
    expect(unread.explanation.summary).not.toContain("points");
  });

  test("are averaged with the answer key's", async () => {
    const strengths = async (members) => {
      const trained = await trainWith({ question: { ...question, keyPoints } }, members);
      return (await trained.explain([READABLE]))[0].explanation.keyPoints.map(
        ({ strength }) => strength,
      );
    };
    const [missed, met] = await strengths(MEMBERS);
    expect(await strengths(registry)).toEqual([(missed + 0.1) / 2, (met + 0.9) / 2]);
  });

  test("reach a criterion by its id", async () => {
    const criteria = [
      { name: "Rising", scale: { min: 0, max: 2, step: 1 } },
      { id: "rain", name: "Falling", scale: { min: 0, max: 1, step: 1 } },
    ];
    const spotting = await trainWith({ question: { ...question, criteria } }, [stageSpotter]);
    const [{ explanation }] = await spotting.explain([READABLE]);
    expect(explanation.criteria.map(({ id, verdict }) => [id, verdict?.probability])).toEqual([
      ["criterion-1", undefined],
      ["rain", 0.9],
    ]);
  });
});

describe("when it is down", () => {
  test("nothing is scored or trained without it, until it is back", async () => {
    const readings = new Notebook();
    service.isUp = false;
    await expect(model.predict([READABLE], { readings })).rejects.toThrow("is down");
    await expect(model.explain([READABLE], { readings })).rejects.toThrow("is down");
    await expect(trainWith({ readings })).rejects.toThrow("is down");
    service.isUp = true;
    expect(await model.predict([READABLE], { readings })).toMatchObject([{ score: 2 }]);
  });

  test("its stored readings still serve a refit on a new scale", async () => {
    const readings = new Notebook();
    await (await trainWith({ readings })).predict([READABLE], { readings });
    service.isUp = false;
    const doubled = await trainWith({
      readings,
      question: { ...question, scale: { min: 0, max: 6, step: 1 } },
      examples: examples.map(({ text, score }) => ({ text, score: 2 * score })),
    });
    expect(await doubled.predict([READABLE], { readings })).toMatchObject([{ score: 4 }]);
  });

  test.each([[[NaN]], [[]]])("an estimate of %j is no abstention", async (estimates) => {
    const fit = async () => ({ fitted: { predict: async () => estimates, save: () => null } });
    const broken = await trainWith({}, [{ ...stageSpotter, fit }]);
    await expect(broken.predict([READABLE])).rejects.toThrow(
      "neither an estimate nor an abstention",
    );
  });
});
