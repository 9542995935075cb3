// Waiting answers that the model has given the same verdicts, for a person to confirm together.
import type { Principal } from "../access/principal.js";
import type { QuestionInAssignment } from "../questions/lookup.js";
import { readingLike } from "../questions/versions.js";
import { checkLimit } from "../runtime/limits.js";
import type { Needs } from "../runtime/runtime.js";
import { offeredTo } from "../teams/allocation.js";
import { claim, type ClaimRequest, OPEN_MS } from "./claims.js";
import { claimedByOthers, NEEDS_A_MARKER } from "./marking-queue.js";
import { suggestedVerdicts } from "./suggestions.js";

const CONSIDERED = 1_000;
/** A group too small to fill a screen is followed by the next ones. */
const SCREEN = { least: 6, most: 12 };

/**
 * Claims the largest group, or keeps the answers that are `open`. What needs reading alone is left
 * out: a flag, a concern, a note, a referral, an appeal and a random check.
 */
export async function claimAlike(
  app: Needs<"db" | "now">,
  marker: Principal,
  question: QuestionInAssignment,
  { open, passed }: ClaimRequest,
) {
  checkLimit("examplesPerCall", open.length + passed.length, "answers");
  const { id: questionId, current } = question;
  const waiting = await app.db.answer.findMany({
    where: {
      AND: [NEEDS_A_MARKER.REVIEW, await offeredTo(app.db, marker, question)],
      ...{ questionId, id: { notIn: passed }, NOT: claimedByOthers(marker, app.now()) },
      ...{ concern: null, referredAt: null, notes: { none: {} } },
      submission: { appeals: { none: { resolvedAt: null } } },
      prediction: { flags: { isEmpty: true }, outdated: false, version: readingLike(current) },
    },
    orderBy: { id: "asc" },
    take: CONSIDERED,
    select: { id: true, prediction: { select: { score: true, criteria: true, points: true } } },
  });
  const groups = new Map<string, { score: number; ids: string[] }>();
  for (const { id, prediction } of waiting) {
    if (!prediction) continue;
    const { score, itemScores } = suggestedVerdicts({ ...prediction, version: current });
    const key = JSON.stringify([score, itemScores]);
    const group = groups.get(key) ?? { score, ids: [] };
    group.ids.push(id);
    groups.set(key, group);
  }

  const wanted = open.filter((id) => waiting.some((answer) => answer.id === id));
  if (wanted.length === 0) {
    const largestFirst = [...groups.values()].sort(
      (a, b) => b.ids.length - a.ids.length || b.score - a.score,
    );
    for (const { ids } of largestFirst) if (wanted.length < SCREEN.least) wanted.push(...ids);
  }
  await app.db.claim.deleteMany({ where: { markerId: marker.id, answerId: { in: passed } } });
  const screen = wanted.slice(0, SCREEN.most);
  const won = await claim(app, marker, questionId, screen, OPEN_MS);
  return { ids: screen.filter((id) => won.has(id)), left: waiting.length };
}
