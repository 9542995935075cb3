import { SCOPE } from "../../../lti/vocabulary.js";
import type { Placement } from "../../runtime/db/generated/client.js";
import { describeCause } from "../causes.js";

type GradebookLink = Pick<Placement, "scopes" | "lineItemUrl" | "lineItemsUrl">;

/** Why no grade can leave this placement, as far as its launches show. */
export function missingLink({ scopes, lineItemUrl, lineItemsUrl }: GradebookLink) {
  if (!scopes.includes(SCOPE.scores)) return "SERVICES_OFF";
  const canMakeColumn = lineItemsUrl !== null && scopes.includes(SCOPE.columns);
  return lineItemUrl !== null || canMakeColumn ? null : "NO_COLUMN";
}

export function gradebookProblem(
  placement: GradebookLink & Pick<Placement, "kind">,
): { message: string; remedy: string } | null {
  const cause = placement.kind === "ACTIVITY" ? null : missingLink(placement);
  return cause && describeCause(cause);
}
