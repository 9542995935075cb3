import { useSuspenseQuery } from "@tanstack/react-query";
import { useDeferredValue, useState } from "react";
import { found } from "../api/api-error.js";
import { queryClient, queryOf } from "../api/queries.js";
import { MarkingQueueDocument, type SeenAnswerInput } from "../generated/graphql.js";
import { stateKey, type Turn } from "./turn.js";

const POLL_MS = 5000;
/** The next few answers are fetched ahead, so that moving on waits for nothing. */
const FETCHED_AHEAD = 12;
const MAX_PAGE = 200;

export type Queue = ReturnType<typeof useQueue>;

/** Decides which answer is in front of the marker. Once it is there, only they move it on. */
export function useQueue(questionId: string) {
  const [turn, setTurn] = useState<Turn>();
  const [passed, setPassed] = useState<ReadonlySet<string>>(new Set());
  const [skipped, setSkipped] = useState<readonly string[]>([]);
  const [fromFarEnd, setFromFarEnd] = useState(false);

  const first = Math.min(FETCHED_AHEAD + useDeferredValue(skipped).length, MAX_PAGE);
  const query = queryOf(MarkingQueueDocument, { questionId, first });
  const { data, refetch, isFetching } = useSuspenseQuery({
    ...query,
    refetchInterval: POLL_MS,
    // A queue from an earlier visit would offer answers that are already marked.
    gcTime: 0,
  });
  const { markingQueue, ...progress } = found(data.question);

  // If each mark cancelled the request before it, a quick marker would outrun a busy server.
  async function refresh() {
    if (queryClient.isFetching(query) > 0) await refetch({ cancelRefetch: false });
    await refetch({ cancelRefetch: false });
  }

  const isOpen = (answer: SeenAnswerInput) => !passed.has(stateKey(answer));
  const open = markingQueue.filter(({ answer }) => isOpen(answer) && !skipped.includes(answer.id));
  const next = open.at(fromFarEnd ? -1 : 0);
  if (!turn && next) setTurn({ item: { ...next, alike: next.alike.filter(isOpen) } });

  return {
    ...progress,
    turn,
    /** Whether the server has more, and is being asked for it. */
    loading: isFetching && markingQueue.length >= FETCHED_AHEAD,
    hasMovedOn: passed.size + skipped.length > 0,
    skippedCount: markingQueue.filter(({ answer }) => skipped.includes(answer.id)).length,
    refresh: () => void refresh(),
    show: setTurn,
    moveOn: (from: readonly SeenAnswerInput[]) => {
      setPassed(new Set([...passed, ...from.map(stateKey)]));
      setTurn(undefined);
    },
    skip: () => {
      if (turn) setSkipped([...skipped, turn.item.answer.id]);
      setTurn(undefined);
    },
    returnToSkipped: () => setSkipped([]),
    /** Two markers get the same queue. The one who was beaten to an answer takes its other end. */
    makeWay: () => setFromFarEnd((far) => !far),
  };
}
