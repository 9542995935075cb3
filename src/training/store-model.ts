import { readsAlike, servingOn } from "../questions/versions.js";
import { type Question, WITH_VERSION } from "../questions/lookup.js";
import { z } from "zod";
import { recordOf } from "../../models/judge/record.js";
import type { TrainedModel } from "../engine/protocol.js";
import { publishOn } from "../events/publish.js";
import type { Transaction } from "../runtime/db/database.js";
import type { ModelVersion } from "../runtime/db/generated/client.js";
import { asJson } from "../runtime/db/json.js";
import type { Needs } from "../runtime/runtime.js";
import { worseThan } from "./comparison.js";
import { lackedNetworks, type ModelReport, reportOf } from "./report.js";
import type { TrainingSet } from "./training-set.js";

/** How many files of each sort stay to go back to. Their version rows all stay. */
const FILES_KEPT = 10;

export const NO_LOST_PIN = { lostPinId: null, lostPinCause: null };

const storedHeldOut = z.array(
  z.object({ id: z.string(), human: z.number(), score: z.number(), confidence: z.number() }),
);

/** `refit` follows a mark or an edit, `automatic` follows many marks, `requested` a request. */
export type Origin = "refit" | "automatic" | "requested";

export interface StoredModel {
  model: ModelVersion;
  warning: string | null;
}

/** Held while a question's models change, so that versions are numbered and chosen in turn. */
export async function lockQuestion(tx: Transaction, id: string): Promise<Question | null> {
  await tx.$queryRaw`SELECT 1 FROM "Question" WHERE id = ${id} FOR NO KEY UPDATE`;
  return tx.question.findUnique({ where: { id }, ...WITH_VERSION });
}

/**
 * Stores a model whole, and lets it serve if it should. Returns null, storing nothing, when the
 * question was edited or an example was removed while it trained.
 */
export async function storeModel(
  app: Needs<"jobs">,
  tx: Transaction,
  set: TrainingSet,
  { info, bytes, evaluation }: TrainedModel,
  origin: Origin,
): Promise<StoredModel | null> {
  const { questionId, version, authorIds, digest } = set;
  const question = await lockQuestion(tx, questionId);
  const ids = set.examples.map(({ id }) => id);
  const [{ kept }] = await tx.$queryRaw<[{ kept: number }]>`
    SELECT count(*)::int AS kept FROM "Example" WHERE id = ANY(${ids})`;
  if (!question || !readsAlike(question.current, version) || kept < ids.length) return null;

  const serving = await tx.modelVersion.findFirst({
    where: servingOn(question),
    include: { file: { select: { heldOut: true } } },
  });
  const regainsNetwork =
    serving !== null &&
    lackedNetworks(reportOf(serving)).some((role) => !lackedNetworks(info).includes(role));
  // A refit that lost a race must not replace a model that was fitted to the same marks.
  if (origin === "refit" && serving?.trainedOn === digest && !regainsNetwork)
    return { model: serving, warning: null };

  const warning = regainsNetwork
    ? null
    : worseThan(storedHeldOut.parse(serving?.file?.heldOut ?? []), info.heldOut);
  const report: ModelReport = {
    members: info.members,
    networks: info.networks,
    warnings: info.warnings,
    evaluation,
  };
  if (info.judge) report.judge = recordOf(info.judge, info.question.scale, info.markCount);
  if (warning) report.warnings = [warning, ...report.warnings];
  const latest = await tx.modelVersion.aggregate({ where: { questionId }, _max: { number: true } });
  const textIds = set.texts.flatMap(({ answerId, exampleId }) => answerId ?? exampleId ?? []);
  const briefing = info.judge && set.judging ? asJson(set.judging.briefing) : undefined;
  const model = await tx.modelVersion.create({
    data: {
      questionId,
      versionId: version.id,
      number: (latest._max.number ?? 0) + 1,
      quick: origin === "refit",
      scorer: info.scorer,
      judge: info.judge?.name,
      markCount: set.examples.length,
      trainedOn: digest,
      report: asJson(report),
      authorIds,
      file: {
        create: { bytes: new Uint8Array(bytes), briefing, heldOut: asJson(info.heldOut), textIds },
      },
    },
  });
  if (!serving || origin === "requested" || (!question.modelPinned && !warning)) {
    // New marks refit `auto`, which would silently replace a scorer that was asked for by name.
    const modelPinned = info.scorer !== "auto";
    await tx.question.update({
      where: { id: questionId },
      data: { servingModelId: model.id, modelPinned, ...(origin === "requested" && NO_LOST_PIN) },
    });
  }
  await deleteOldFiles(tx, model);
  await publishOn(app, tx, question.assignmentId, { type: "MODEL_CREATED", modelId: model.id });
  return { model, warning };
}

async function deleteOldFiles(tx: Transaction, { questionId, quick }: ModelVersion) {
  const old = await tx.modelVersion.findMany({
    where: { questionId, quick, file: { isNot: null }, serves: null },
    orderBy: { number: "desc" },
    skip: FILES_KEPT,
    select: { id: true },
  });
  await deleteFiles(
    tx,
    old.map(({ id }) => id),
  );
}

/** The versions stay, as the question's history. */
export async function deleteFiles(tx: Transaction, ids: string[]): Promise<void> {
  await tx.modelFile.deleteMany({ where: { modelId: { in: ids } } });
  await tx.modelVersion.updateMany({ where: { id: { in: ids } }, data: { authorIds: [] } });
}
