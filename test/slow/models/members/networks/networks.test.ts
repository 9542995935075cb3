import * as tf from "@tensorflow/tfjs-core";
import { beforeAll, describe, expect, test } from "vitest";
import { pearson } from "../../../../../models/evaluation/index.js";
import { NETWORKS } from "../../../../../models/members/networks/recipes.js";
import { MAX_TEXT_LENGTH } from "../../../../../models/question.js";
import {
  fit,
  load,
  markedAnswers,
  totalOf,
} from "../../../../models/members/networks/marked-answers.js";

const unseen = markedAnswers(40, 2);
const texts = unseen.map(({ text }) => text);
const ODD_TEXTS = ["", " \n ", "?", "🌱", "sunlite and watter", "x".repeat(500)];

const WITH_ATTENTION = ["ga-bilstm", "qe-c-lstm", "cnn-lstm-attention"];

describe.each(Object.keys(NETWORKS))("%s", (name) => {
  let scorer;
  beforeAll(async () => {
    scorer = await fit(name, { train: markedAnswers(120, 1), epochs: 10 });
  });

  test("learns what earns marks", async () => {
    const marks = unseen.map(({ score }) => score);
    expect(pearson(marks, await scorer.predict(texts)).value).toBeGreaterThan(0.85);
  });

  test("gives a text the same score alone as in any company", async () => {
    const some = [...ODD_TEXTS, ...texts.slice(0, 4)];
    const alone = await Promise.all(some.map((text) => scorer.predict([text])));
    const together = await scorer.predict([...some, texts.join(" "), ...texts]);
    expect(together.slice(0, some.length)).toEqual(alone.flat());
    expect(together.every(Number.isFinite)).toBe(true);
    expect(await scorer.predict([])).toEqual([]);
  });

  test("explains each score exactly, from one baseline", async () => {
    const some = [...ODD_TEXTS, ...texts.slice(0, 4)];
    const [scores, explanations] = [await scorer.predict(some), await scorer.explain(some)];
    explanations.forEach((explanation, index) => {
      expect(totalOf(explanation)).toBeCloseTo(scores[index], 9);
      expect(explanation.baseline).toBe(explanations[0].baseline);
      expect(explanation.features.length > 0).toBe(name === "qe-c-lstm");
    });
    const attention = explanations
      .at(-1)
      .attention.reduce((total, { weight }) => total + weight, 0);
    expect(attention).toBeCloseTo(WITH_ATTENTION.includes(name) ? 1 : 0, 6);
  });

  test("gives the most credit to the sentence that earned the mark", async () => {
    const text = "We did this in class. They give off oxygen. The garden is green.";
    const [{ spans }] = await scorer.explain([text]);
    const best = spans.toSorted((a, b) => b.contribution - a.contribution)[0];
    expect(["give", "off", "oxygen"]).toContain(text.slice(best.start, best.end));
  });

  test("scores the same once saved and loaded", async () => {
    const { settings, weights } = scorer.save();
    const loaded = await load({ settings: JSON.parse(JSON.stringify(settings)), weights });
    expect(await loaded.predict(texts)).toEqual(await scorer.predict(texts));
  });

  test("trains and explains with its paper's settings", async () => {
    const paper = await fit(name, {
      preset: "paper",
      train: markedAnswers(8, 1),
      dev: unseen.slice(0, 8),
    });
    const [[score], [explanation]] = [
      await paper.predict([texts[0]]),
      await paper.explain([texts[0]]),
    ];
    expect(totalOf(explanation)).toBeCloseTo(score, 9);
    expect(paper.save().weights).not.toHaveProperty("pieces");
  });

  test("leaves no tensor behind", async () => {
    const before = [tf.memory().numTensors, tf.backend().numDataIds()];
    const another = await fit(name, { train: markedAnswers(4, 1), dev: unseen.slice(0, 8) });
    await another.predict(texts.slice(0, 2));
    await another.explain(texts.slice(0, 2));
    expect([tf.memory().numTensors, tf.backend().numDataIds()]).toEqual(before);
  });
});

test.each(["ga-bilstm", "cnn-lstm-attention"])(
  "%s reads the longest text to its end",
  async (name) => {
    const scorer = await fit(name);
    const text = "Photosynthesis transforms atmospheric ingredients. "
      .repeat(2000)
      .slice(0, MAX_TEXT_LENGTH);
    const [[score], [explanation]] = [await scorer.predict([text]), await scorer.explain([text])];
    expect(totalOf(explanation)).toBeCloseTo(score, 6);
    expect(explanation.spans.at(-1).end).toBe(text.trimEnd().length);
  },
);
