/** The judge's readings, as a member's estimates, verdicts and review. */
import { z } from "zod";
import { cancelled } from "../../cancellation.js";
import { ModelError } from "../../errors.js";
import { type Briefing, unitOf } from "../../judge/briefing.js";
import { judgeDown } from "../../judge/connection.js";
import { sharedJudge } from "../../judge/judge.js";
import { JudgeReadings } from "../../judge/readings.js";
import type { Reading } from "../../judge/reply.js";
import { checkJudgeSettings, judgeName } from "../../judge/settings.js";
import type { JudgeSettings } from "../../model.js";
import type { Flag } from "../../prediction.js";
import type { Batch } from "../../readings/batch.js";
import type { Fit, FitContext, FittedMember, Setting } from "../member.js";
import { findLandmarks, hasAside, landmarksSchema } from "./aside.js";
import { examplesToShow } from "./examples.js";
import { swayDetector } from "./sway.js";

const savedSchema = z.object({
  name: z.string(),
  examples: z.array(z.object({ text: z.string(), score: z.number() })),
  landmarks: landmarksSchema,
});
type Saved = z.infer<typeof savedSchema>;
type Watch = Parameters<JudgeReadings["read"]>[2];

const FAILURE_FLAGS = { unusable: "JUDGE_FAILED", "too-long": "TOO_LONG_FOR_JUDGE" } as const;

export async function fitJudge(context: FitContext): Promise<Fit> {
  const { question, examples, resources, signal, onProgress } = context;
  const settings = resources.judge!;
  const pool = examples
    .slice(0, context.judgeExamplesFrom)
    .map(({ id, submitted, score }) => ({ id, text: submitted, score }));
  const shown = examplesToShow(question, pool, context);
  const landmarks = await findLandmarks({ question, examples: shown }, context);
  const saved = { name: judgeName(settings), examples: shown, landmarks };
  const { fitted, read } = await open(saved, settings, context);

  const marked = context.batchOf([...examples, ...context.dev]);
  const onRead = (done: number, total: number) =>
    onProgress({
      stage: `The judge is reading ${total} ${total === 1 ? "answer" : "answers"}`,
      fraction: done / total,
    });
  await read(marked, { signal, onRead }).catch((error: unknown) => {
    throw signal.aborted ? cancelled() : error;
  });
  const estimates = await fitted.predict(marked);
  return { fitted, heldOut: new Map(estimates.slice(0, examples.length).entries()) };
}

export async function loadJudge(stored: unknown, setting: Setting): Promise<FittedMember> {
  const saved = savedSchema.parse(stored);
  const settings = setting.resources.judge;
  if (!settings) {
    throw judgeDown(
      `The model was trained with the judge ${saved.name}, and cannot score without it. Name it with --judge-model, and its endpoint with --judge-url.`,
    );
  }
  if (judgeName(settings) !== saved.name) {
    throw new ModelError(
      "RESOURCE_MISMATCH",
      `The model was calibrated on the judge ${saved.name}, not on ${judgeName(settings)}. Use that judge, or train the model again.`,
    );
  }
  return (await open(saved, settings, setting)).fitted;
}

async function open(saved: Saved, settings: JudgeSettings, setting: Setting) {
  const limits = checkJudgeSettings(settings);
  const { question, rubric, language } = setting;
  const meaning = await setting.meaning();
  const briefing: Briefing = { question, examples: saved.examples };
  const maySway = swayDetector(briefing, language);

  async function readAll({ entries, store }: Batch, watch?: Watch) {
    // The judge sees a text as it was written, since its quotations must be found there.
    const texts = entries.map(({ submitted }) => submitted);
    const readings = new JudgeReadings(saved.name, briefing, store, limits);
    const { found, unread } = settings.storedOnly
      ? await readings.lookUp(texts)
      : { found: await readings.read(sharedJudge(settings), texts, watch), unread: [] };
    if (unread.length > 0) {
      throw new ModelError("JUDGE_PENDING", "The judge has not read every answer yet. Try again.");
    }
    return texts.map((text) => found.get(text));
  }

  const byBatch = new WeakMap<Batch, Promise<(Reading | undefined)[]>>();
  function read(batch: Batch, watch?: Watch) {
    if (!byBatch.has(batch)) byBatch.set(batch, readAll(batch, watch));
    return byBatch.get(batch)!;
  }
  const judgements = async (batch: Batch) =>
    (await read(batch)).map((reading) => (reading && "share" in reading ? reading : null));

  const fitted: FittedMember = {
    predict: async (batch) =>
      (await judgements(batch)).map((each) => each && each.share * unitOf(question.scale)),
    verdicts: async (batch) =>
      (await judgements(batch)).map(
        (each) => new Map(each?.verdicts.map(({ place, ...rest }) => [rubric[place]!.id, rest])),
      ),
    async review(batch) {
      const asides = Array.from(await meaning(batch), (each) => hasAside(each, saved.landmarks));
      return (await read(batch)).map((reading, at) => {
        if (!reading) return { flags: [] };
        if ("failure" in reading) return { flags: [FAILURE_FLAGS[reading.failure]] };
        const isSuspect =
          reading.speaksToMarker || asides[at] || maySway(batch.entries[at]!.submitted);
        const flags: Flag[] = isSuspect ? ["MAY_SWAY_JUDGE"] : [];
        return { flags, draft: reading.draft ?? undefined };
      });
    },
    save: () => saved,
  };
  return { fitted, read };
}
