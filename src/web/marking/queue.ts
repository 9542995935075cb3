import { useSuspenseQuery } from "@tanstack/react-query";
import { useEffect, useRef, useState } from "react";
import { queryClient, queryOf } from "../api/queries.js";
import { request } from "../api/request.js";
import {
  ClaimMarkingDocument,
  InstructorPageDocument,
  type StaffQuestionFragment,
} from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { coveredBy, type Turn } from "./turn.js";

const POLL_MS = 5000;

export type Queue = ReturnType<typeof useQueue>;

/**
 * Decides which answer is in front of the marker. Once it is there, only they move it on. The next
 * few are claimed ahead, so that moving on waits for nothing and no colleague has them too.
 */
export function useQueue({ id: questionId, version }: StaffQuestionFragment) {
  const assignmentId = useStaff().assignment.id;
  const [turn, setTurn] = useState<Turn>();
  const [hasMovedOn, setHasMovedOn] = useState(false);
  const [passed, setPassed] = useState<readonly Turn[]>([]);
  const [skipped, setSkipped] = useState<readonly Turn[]>([]);
  const idsIn = (turns: readonly Turn[]) => turns.flatMap(coveredBy).map(({ id }) => id);
  const held = useRef({ open: [] as string[], skipped: [] as string[] });
  useEffect(() => {
    held.current = { open: idsIn(turn ? [turn] : []), skipped: idsIn(skipped) };
  });

  const isMounted = useRef(true);
  useEffect(() => {
    isMounted.current = true;
    return () => void (isMounted.current = false);
  }, []);

  const queryKey = ["marking", questionId];
  const { data, refetch, isFetching } = useSuspenseQuery({
    queryKey,
    queryFn: () => request(ClaimMarkingDocument, { questionId, ...held.current }),
    refetchInterval: POLL_MS,
    // A queue from an earlier visit would offer answers that are already marked.
    gcTime: 0,
  });
  const { items, withOthers, allocatedToOthers, question } = data.claimMarking;

  // Suggestions come on the question's present scale, which the page must then show too.
  const isOutdated = question.version > version;
  useEffect(() => {
    if (isOutdated)
      void queryClient.invalidateQueries(queryOf(InstructorPageDocument, { id: assignmentId }));
  }, [isOutdated, assignmentId]);

  // If each mark cancelled the request before it, a quick marker would outrun a busy server.
  async function refresh() {
    if (queryClient.isFetching({ queryKey }) > 0) await refetch({ cancelRefetch: false });
    return (await refetch({ cancelRefetch: false })).isSuccess;
  }

  const behind = idsIn([...passed, ...skipped]);
  const isOpen = ({ id }: { id: string }) => !behind.includes(id);
  const next = items.find(({ answer }) => isOpen(answer));
  if (!turn && next && !isOutdated)
    setTurn({ item: { ...next, alike: next.alike.filter(isOpen) } });

  // After an edit the open answer's suggestion is on the old scale, so it is taken from the queue again.
  const [shownVersion, setShownVersion] = useState(version);
  if (shownVersion !== version && question.version === version) {
    setShownVersion(version);
    const fresh = items.find(({ answer }) => answer.id === turn?.item.answer.id);
    if (fresh && turn)
      setTurn({ ...turn, item: { ...turn.item, answer: fresh.answer }, undone: undefined });
  }

  function leave() {
    setHasMovedOn(true);
    setTurn(undefined);
  }

  return {
    progress: question.progress,
    releasePausedAt: question.releasePausedAt,
    withOthers,
    allocatedToOthers,
    turn,
    /** Whether the server may have more, and is being asked for it. */
    loading: isOutdated || (isFetching && items.length > 0),
    hasMovedOn,
    skippedCount: idsIn(skipped).length,
    refresh: () => void refresh(),
    show: (again: Turn) => {
      setSkipped(skipped.filter((other) => other !== again));
      setTurn(again);
    },
    /** Its answers stay out of the queue until the server has said what became of their mark. */
    moveOn: (marked: Turn, saved: Promise<unknown>) => {
      setPassed([...passed, marked]);
      leave();
      const catchUp = async () => {
        if (await refresh()) setPassed((all) => all.filter((other) => other !== marked));
        else if (isMounted.current) window.setTimeout(() => void catchUp(), POLL_MS);
      };
      void saved.then(catchUp, catchUp);
    },
    skip: () => {
      if (!turn) return;
      held.current = { open: [], skipped: idsIn([...skipped, turn]) };
      setSkipped([...skipped, turn]);
      leave();
      void refresh();
    },
    returnToSkipped: () => {
      held.current = { ...held.current, skipped: [] };
      setSkipped([]);
      void refresh();
    },
  };
}
