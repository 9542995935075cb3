import { expect, test } from "vitest";
import { featureKey } from "../../../models/features/feature-key.js";
import { DEFAULT_LANGUAGE } from "../../../models/language/index.js";

test("every feature has a key of its own, which programs may rely on", async () => {
  const names = new Set<string>();
  for (const kind of ["short-answer", "essay"] as const)
    for (const name of (await DEFAULT_LANGUAGE.openFeatures(kind, {})).textNames) names.add(name);
  const keys = [...names].map(featureKey);
  expect(new Set(keys).size).toBe(names.size);
  // A key may be added to this file. One that has been released must stay.
  await expect(`${keys.sort().join("\n")}\n`).toMatchFileSnapshot("feature-keys.txt");
});
