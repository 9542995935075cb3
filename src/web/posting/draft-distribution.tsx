import { useQuery } from "@tanstack/react-query";
import { queryOf } from "../api/queries.js";
import { DraftDistributionDocument } from "../generated/graphql.js";
import { Distribution } from "../overview/distribution.js";
import { useStaff } from "../staff/staff-context.js";

/** Every draft's grade is worked out afresh for it, so it is read less often than the counts are. */
const POLL_MS = 60_000;

export function DraftDistribution() {
  const { id, maxPoints } = useStaff().assignment;
  const { data } = useQuery({
    ...queryOf(DraftDistributionDocument, { id }),
    refetchInterval: POLL_MS,
  });
  const grades = data?.assignment?.draftDistribution ?? [];
  return <Distribution of="draft" grades={grades} maxPoints={maxPoints} />;
}
