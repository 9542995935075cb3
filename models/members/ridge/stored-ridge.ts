/** Ridge's part of the model file. */
import { z } from "zod";
import type { Estimator } from "../../blend/estimator.js";
import { damagedFile } from "../../errors.js";
import type { FittedMember, Setting } from "../member.js";
import { loadConcepts } from "./concept-kernel.js";
import { loadFeatures } from "./feature-kernel.js";
import { loadImpression } from "./impression-kernel.js";
import { loadMeaning } from "./meaning-kernel.js";
import { PART_KINDS, WeightedSum, type Part } from "./weighted-sum.js";
import { loadWording } from "./wording.js";

const sumSchema = z.object({
  offset: z.number(),
  parts: z.array(z.object({ kind: z.enum(PART_KINDS), weight: z.number(), settings: z.unknown() })),
});
type StoredSum = z.infer<typeof sumSchema>;

const savedSchema = z.object({
  total: sumSchema,
  criterionResiduals: z.array(sumSchema),
  points: z.array(z.tuple([z.string(), sumSchema])).default([]),
});

export function fittedRidge(
  total: WeightedSum,
  criterionResiduals: WeightedSum[],
  points: [id: string, WeightedSum][],
): FittedMember {
  const store = ({ offset, parts }: WeightedSum): StoredSum => ({
    offset,
    parts: parts.map(({ kind, weight, settings }) => ({ kind, weight, settings })),
  });
  return {
    predict: (batch) => total.predict(batch),
    explain: (batch) => total.explain(batch),
    criterionResiduals,
    pointCorrections: new Map(points),
    save: () => ({
      total: store(total),
      criterionResiduals: criterionResiduals.map(store),
      points: points.map(([id, sum]) => [id, store(sum)]),
    }),
  };
}

export async function loadRidge(saved: unknown, setting: Setting): Promise<FittedMember> {
  const { total, criterionResiduals, points } = savedSchema.parse(saved);
  const loadSum = async ({ offset, parts }: StoredSum) => {
    const loading = parts.map(async (part) => ({
      ...part,
      estimator: await loadPart(part, setting),
    }));
    return new WeightedSum(offset, await Promise.all(loading));
  };
  return fittedRidge(
    await loadSum(total),
    await Promise.all(criterionResiduals.map(loadSum)),
    await Promise.all(
      points.map(async ([id, sum]): Promise<[string, WeightedSum]> => [id, await loadSum(sum)]),
    ),
  );
}

async function loadPart(
  { kind, settings }: Omit<Part, "estimator">,
  setting: Setting,
): Promise<Estimator> {
  switch (kind) {
    case "prior":
      return present(setting.prior);
    case "wording":
      return loadWording(settings, setting.language);
    case "meaning":
      return loadMeaning(settings, await setting.meaning(), setting.language);
    case "features":
      return loadFeatures(settings, setting);
    case "concepts":
      return loadConcepts(settings, present(await setting.encoder()), setting.language);
    case "impression":
      return loadImpression(settings, present(setting.reader));
  }
}

function present<T>(needed: T | null): T {
  if (needed === null) throw damagedFile();
  return needed;
}
