import type { StandingMarkFragment } from "../generated/graphql.js";
import { formatScore } from "../text/format.js";
import { InlineProse } from "../text/prose.js";

export function StandingMark({ mark, top }: { mark: StandingMarkFragment; top: number }) {
  const { score, comment, markedBy, byAssistant } = mark;
  return (
    <p>
      <bdi>{markedBy?.name ?? (byAssistant ? "An assistant" : "An instructor")}</bdi> gave{" "}
      <strong>{formatScore(score, top)}</strong>
      {comment ? (
        <>
          :{" "}
          <q>
            <InlineProse>{comment}</InlineProse>
          </q>
        </>
      ) : (
        "."
      )}
    </p>
  );
}
