// Random terms of a course, against a plain model of the rules. After each step, the grades shown,
// the export, the feed and the gradebook must agree with it.
import fc from "fast-check";
import { test } from "vitest";
import { useSchool } from "../../support/school.js";
import { openCourse } from "./course.js";

const STEPS = Number(process.env.COMARKER_GUARD_STEPS ?? 400);
const SEED = Number(process.env.COMARKER_GUARD_SEED ?? 1);
const STEPS_IN_A_TERM = 50;
const HOW_OFTEN = {
  ...{ mark: 12, comment: 3, undo: 3, look: 3, submit: 2, release: 1, withdraw: 2, restore: 2 },
  ...{ post: 4, unpost: 1, hold: 1 },
  ...{
    appeal: 1,
    extend: 1,
    rescale: 3,
    rename: 1,
    reorder: 1,
    reweigh: 2,
    editInLms: 1,
    resolve: 3,
  },
};

const limits = { COMARKER_REQUESTS_PER_MINUTE: "1000000" };
const database = {
  DATABASE_URL: process.env.COMARKER_GUARD_DATABASE_URL,
  COMARKER_SECRET: "a secret for this test alone",
};
const school = useSchool({ ...limits, ...database }, { worker: false });

const choices = (length) => fc.array(fc.nat(119), { minLength: length, maxLength: length });
const step = fc.record({
  kind: fc.oneof(
    ...Object.entries(HOW_OFTEN).map(([kind, weight]) => ({
      arbitrary: fc.constant(kind),
      weight,
    })),
  ),
  choices: choices(4),
  numbers: choices(2),
  stale: fc.constantFrom(false, false, true),
});
const settings = fc.record({
  kinds: fc.constantFrom(["plain"], ["rubric"], ["plain", "rubric"]),
  releasePolicy: fc.constantFrom("WHEN_CONFIDENT", "AFTER_REVIEW"),
  postsManually: fc.boolean(),
  countedAttempt: fc.constantFrom("LATEST", "BEST", "FIRST"),
});

test.each(["moodle", "canvas"])(
  "in %s, no run of steps leaves a wrong grade",
  { timeout: 0 },
  async (dialect) => {
    const site = await school.register(dialect);
    const term = fc.array(step, { minLength: STEPS_IN_A_TERM, maxLength: STEPS_IN_A_TERM });
    await fc.assert(
      fc.asyncProperty(settings, term, async (chosen, steps) => {
        const take = await openCourse(school, site, chosen);
        for (const [index, each] of steps.entries()) {
          await take(each).catch((cause) => {
            throw new Error(`Step ${index} went wrong: ${JSON.stringify(each)}`, { cause });
          });
        }
      }),
      {
        seed: SEED * 2 + Number(dialect === "canvas"),
        numRuns: Math.ceil(STEPS / STEPS_IN_A_TERM / 2),
        unbiased: true,
        // Each try at a shorter run would take a new course. The error names the step instead.
        endOnFailure: true,
      },
    );
  },
);
