import type { DeliveryStatusFragment } from "../generated/graphql.js";
import { Badge } from "../ui/badge.js";
import { DELIVERY_PROBLEMS, describeDelivery } from "./delivery-state.js";

export function DeliveryStatus({ delivery }: { delivery: DeliveryStatusFragment }) {
  const { kind, state, problem } = delivery;
  // Until there is a grade, the gradebook is of interest only when something is wrong.
  if (kind === "SUBMITTED" && !DELIVERY_PROBLEMS.includes(state)) return null;
  const { name, tone } = describeDelivery(delivery);
  return (
    <div>
      <Badge tone={tone}>{name}</Badge>
      {problem && (
        <p className="small measure">
          {problem.message} {problem.remedy}
        </p>
      )}
    </div>
  );
}
