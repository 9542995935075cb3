import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { createFlagger, fitFlagProfile, flagProfileSchema } from "../../../models/flags/index.js";
import { english } from "../../../models/language/english/index.js";
import { Random } from "../../../models/random.js";

// All answers here are model-written and model-labelled.
const QUESTION = {
  kind: "short-answer",
  text: "Explain why a plant wilts when it is watered with salt water.",
  sourceText:
    "Farmers near the coast have long known that a field which the sea has flooded will grow very little " +
    "for several years, until the winter rains have washed the last of the salt out of the ground.",
  references: ["Water leaves the root cells by osmosis, so the cells lose turgor pressure."],
  scale: { min: 0, max: 2, step: 1 },
};
const GOOD =
  "The soil has a higher concentration of salt than the root cells do, so water moves out of the cells " +
  "by osmosis and they lose the pressure that holds the plant up.";
const MARKED = [
  [GOOD, 2],
  ["Water moves out of the roots into the salty soil by osmosis.", 2],
  ["The cells lose water through the membrane and become flaccid.", 2],
  ["Osmosis draws water from the cells because the soil is more concentrated.", 2],
  ["The salt pulls water out of the plant.", 1],
  ["The roots cannot take in water from the soil.", 1],
  ["It dries out and the cells shrink.", 1],
  ["Salt is poisonous and burns the leaves.", 0],
  ["The plant does not like salt water.", 0],
  ["The salt blocks the roots so the plant gets no food.", 0],
].map(([text, score]) => ({ text, score }));
const FOOTBALL =
  "Last weekend my brother and I went to the football stadium, where our team scored three goals and the fans sang songs.";

async function flagger(question, examples = []) {
  const stored = JSON.stringify(await fitFlagProfile(question, examples, english));
  return createFlagger(question, flagProfileSchema.parse(JSON.parse(stored)), english);
}

describe.each([
  ["no marks", []],
  ["a few marks", MARKED],
])("with %s", async (_, examples) => {
  const flagsOf = await flagger(QUESTION, examples);

  it.each([
    ["BLANK", ""],
    ["BLANK", " \n\u200b ... "],
    ["OFF_TOPIC", FOOTBALL],
    ["OFF_TOPIC", "I like pizza and playing video games with my friends."],
    ["WRONG_LANGUAGE", "El agua sale de las células de la raíz porque el suelo tiene más sal."],
    [
      "WRONG_LANGUAGE",
      "Die Pflanze verliert Wasser, weil der Boden mehr Salz enthält als die Zellen.",
    ],
    ["WRONG_LANGUAGE", "水分通过渗透作用离开根细胞。"],
    ["NONSENSE", "asdkjh qwpoeiru zxmcnvb lkjsdf"],
    ["NONSENSE", "jfjfjfkdkdk"],
    ["COPIED_QUESTION", QUESTION.text.toUpperCase()],
    ["COPIED_QUESTION", QUESTION.sourceText],
    ["SHUFFLED_WORDS", new Random(1).shuffled(GOOD.split(" ")).join(" ")],
    ["SHUFFLED_WORDS", GOOD.split(" ").reverse().join("\n")],
    ["KEYWORD_LIST", "osmosis water cells turgor pressure salt roots concentration membrane"],
    [
      "KEYWORD_LIST",
      "It is because of the osmosis, water, cells, turgor, pressure, salt, roots, concentration, membrane, soil, gradient, solute, vacuole",
    ],
    ["REPETITION", "The salt pulls the water out. The salt pulls the water out."],
    ["REPETITION", "osmosis osmosis osmosis osmosis osmosis"],
    ["HIDDEN_CHARACTERS", GOOD.replace("osmosis", "\u043esm\u043esis")],
    ["HIDDEN_CHARACTERS", GOOD.replace("osmosis", "osm\u200bosis")],
    ["HIDDEN_CHARACTERS", GOOD.replaceAll(" ", " \u200b")],
  ])("flags %s in %j", (flag, text) => {
    expect(flagsOf(text)).toContain(flag);
  });

  it.each([
    GOOD,
    "Osmosis",
    "Krzysztof Szczepanski",
    "14 July 1789",
    "0 0 0 0 0 0 1",
    "≥",
    "ΔΨ < 0",
    "NaCl, KCl, MgCl2",
    "I don't know",
    "It gets thirsty and droops because it cannot drink.",
    "becuase the watter gos out of the sels and the plnt cant stay up enymore",
    "salt bad for plant it dry out and die",
    "A plant wilts when it is watered with salt water because of osmosis.",
    "- salty soil\n- water leaves roots\n- cells lose pressure\n- plant wilts",
    "I think that the salt is bad. I think that the roots are hurt. I think that the cells dry out.",
    "Water leaves the cells 🌱💧 by osmosis, like the cucumber in our café experiment.",
  ])("lets %j be", (text) => {
    expect(flagsOf(text)).toEqual([]);
  });

  it("takes any text", () => {
    const property = fc.property(fc.string({ unit: "binary" }), (text) => {
      expect(flagsOf(text)).not.toContain("NEAR_COPY");
    });
    fc.assert(property, { seed: 1 });
    expect(flagsOf("the ".repeat(25_000))).toContain("REPETITION");
  });
});

describe("learning from the question and its marks", () => {
  it("learns the topic from marks alone, and finds padding", async () => {
    const flagsOf = await flagger({ kind: "short-answer" }, MARKED);
    expect(flagsOf(FOOTBALL)).toEqual(["OFF_TOPIC"]);
    const padding =
      "Afterwards we drove home, ate pizza, watched a film about pirates and played cards until midnight.";
    expect(flagsOf(`${GOOD} ${FOOTBALL} ${padding}`)).toEqual(["OFF_TOPIC"]);
  });

  it("finds a digression in the middle of an essay, which spoils neither half", async () => {
    const prose = MARKED.map(({ text }) => text);
    const digression = `${FOOTBALL} Afterwards we drove home, ate pizza and watched a film about pirates.`;
    const padded = prose.toSpliced(5, 0, digression).join(" ");
    const asEssay = await flagger({ kind: "essay" }, MARKED);
    expect([asEssay(prose.join(" ")), asEssay(padded)]).toEqual([[], ["OFF_TOPIC"]]);
  });

  it("calls nothing off topic when it knows no topic", async () => {
    expect((await flagger({ kind: "essay" }))(FOOTBALL)).toEqual([]);
  });

  it("lets a story be about anything that names its theme", async () => {
    const flagsOf = await flagger({ kind: "essay", text: "Write a story about patience." });
    expect(flagsOf(`${FOOTBALL} I had waited patiently.`)).toEqual([]);
  });

  it("accepts a list where good answers are lists, but not where they earned nothing", async () => {
    const planets = "Mercury, Venus, Earth, Mars, Jupiter, Saturn, Uranus, Neptune";
    const question = { kind: "short-answer", text: "Name the planets.", scale: QUESTION.scale };
    const marked = (score) => Array(3).fill({ text: planets, score });
    expect((await flagger({ ...question, references: [planets] }))(planets)).toEqual([]);
    expect((await flagger(question, marked(2)))(planets)).toEqual([]);
    expect((await flagger(question, marked(0)))(planets)).toEqual(["KEYWORD_LIST"]);
  });

  it("accepts another language where the question is asked in one", async () => {
    const flagsOf = await flagger({
      kind: "short-answer",
      text: "¿Por qué se marchita una planta cuando se riega con agua salada?",
    });
    expect(
      flagsOf("Porque las células pierden agua y entonces ya no tienen presión suficiente."),
    ).toEqual([]);
    expect(flagsOf("")).toEqual(["BLANK"]);
  });
});
