import { useQuery } from "@tanstack/react-query";
import { oneLine } from "../../markup/plain-text.js";
import { queryOf } from "../api/queries.js";
import { UnjudgedItemsDocument } from "../generated/graphql.js";
import type { QuestionProps } from "../staff/one-question.js";
import { useStaff } from "../staff/staff-context.js";
import { countOf } from "../text/format.js";
import { Button } from "../ui/button.js";

interface Props extends QuestionProps {
  onPoint: (id: string) => void;
  onCriterion: (id: string) => void;
}

const POLL_MS = 30_000;

/** Leads to the earlier marks that an item came too late for. */
export function UnjudgedItems({ question, onPoint, onCriterion }: Props) {
  const { data } = useQuery({
    ...queryOf(UnjudgedItemsDocument, { questionId: question.id }),
    refetchInterval: POLL_MS,
    enabled: useStaff().may("MANAGE"),
  });
  const item = data?.question?.itemCounts.find(({ unjudged }) => unjudged > 0);
  if (!item) return null;
  const isCriterion = item.kind === "CRITERION";
  return (
    <p className="unjudged tone-caution">
      <span className="excerpt one-line">
        {countOf(item.unjudged, "mark")} came before “{oneLine(item.name)}”.
      </span>
      <Button variant="quiet" onClick={() => (isCriterion ? onCriterion : onPoint)(item.id)}>
        {isCriterion ? "Show them" : "See who has it"}
      </Button>
    </p>
  );
}
