import { expect, test } from "vitest";
import { loadModel } from "../../models/index.js";
import { languageOfLocale } from "../../src/questions/language.js";
import { untilNoJobsAreLeft } from "../support/marked-class.js";
import { QUESTION, useSchool } from "../support/school.js";

const GERMAN = {
  ...QUESTION,
  text: "Warum ist es im Winter kälter als im Sommer?",
  references: ["Die Erdachse ist geneigt, deshalb fällt das Sonnenlicht im Winter flacher ein."],
};
const FALLING = { ...QUESTION, text: "How fast does it fall?", references: ["9.8 m/s"] };

const school = useSchool();
const settingsOf = (caller, { questions: [{ id }] }) =>
  caller.one(`{ question(id: "${id}") { language wrongIdeas tolerance } }`);

test.each([
  ["pt_br", "pt-BR"],
  ["de_du", "de"],
  ["de_kids", "de"],
  ["da-x-k12", "da"],
  ["en-GB", "en"],
  ["", null],
  ["$Message.locale", null],
])("the locale %j is the language %j", (locale, tag) => {
  expect(languageOfLocale(locale)).toBe(tag);
});

test("German menus make only a German question German, and the course goes on in its language", async () => {
  const site = await school.register("moodle");
  const { assignment, teacher, join } = await school.classroom(
    site,
    {},
    site.lms.addUser({ locale: "de_du" }),
  );
  const languageOf = async (author, question) =>
    (await settingsOf(author, await author.create({ questions: [question] }))).language;
  const colleague = await join({ role: "instructor" });
  const wordless = { ...QUESTION, text: "2 + 2", references: ["4"] };

  expect((await settingsOf(teacher, assignment)).language).toBe("en");
  expect(await languageOf(teacher, wordless)).toBe("en");
  expect(await languageOf(teacher, GERMAN)).toBe("de");
  expect(await languageOf(colleague, wordless)).toBe("de");
  expect(await colleague.one("{ defaultLanguage }")).toBe("de");
  expect(await languageOf(colleague, QUESTION)).toBe("en");
});

test("each setting is versioned and copied, and reaches a new model", async () => {
  const key = await school.key();
  const assignment = await key.create({ questions: [FALLING] });
  const [{ id }] = assignment.questions;
  const fittedAfter = async (edit) => {
    await key.update(assignment.id, { questions: [{ id, ...edit }] });
    await untilNoJobsAreLeft(school.app);
    const { bytes } = await school.app.db.modelFile.findFirstOrThrow({
      where: { model: { serves: { id } } },
    });
    return (await loadModel(bytes, { encoder: "none", reader: "none" })).info;
  };
  const settings = { language: "pt-BR", wrongIdeas: ["It does not fall"], tolerance: 0.05 };

  expect((await fittedAfter({ tolerance: 0.05 })).question.tolerance).toBe(0.05);
  expect((await fittedAfter({ wrongIdeas: settings.wrongIdeas })).question.wrongIdeas).toEqual(
    settings.wrongIdeas,
  );
  expect((await fittedAfter({ language: "PT-br" })).language).toBe("pt-BR");
  await key.update(assignment.id, { questions: [{ id, points: 9, language: null }] });
  expect(await settingsOf(key, await key.create({ questions: [{ reuse: id }] }))).toEqual(settings);
  const { earlierVersions } = await key.one(
    `{ question(id: "${id}") { earlierVersions { language } } }`,
  );
  expect(earlierVersions.map(({ language }) => language)).toEqual(["en", "en", "en", "pt-BR"]);
  await expect(
    key.update(assignment.id, { questions: [{ id, language: "Deutsch!" }] }),
  ).rejects.toThrow(/BCP 47/);
});

test("a sample answer is scored in the question's language, and with its tolerance", async () => {
  const key = await school.key();
  const tried = (question, text) =>
    key.one(
      "query ($question: QuestionInput!, $text: String!) { tryQuestion(question: $question, text: $text) { score flags } }",
      { question, text },
    );
  const answer = "Weil die Achse der Erde schief steht und die Tage dann kürzer sind.";

  expect((await tried(QUESTION, answer)).flags).toContain("WRONG_LANGUAGE");
  expect((await tried({ ...GERMAN, language: "de" }, answer)).flags).toEqual([]);
  expect((await tried(FALLING, "10 m/s")).score).toBeLessThan(3);
  expect((await tried({ ...FALLING, tolerance: 0.05 }, "10 m/s")).score).toBe(3);
});
