import { startTransition, useState } from "react";
import { formatNumber } from "../text/format.js";
import { Button } from "./button.js";

const PAGE_SIZE = 25;

/** A place in a cursor connection. It goes back to the first page when `filter` changes. */
export function usePaging(filter = "") {
  const [place, setPlace] = useState({ filter, cursors: [] as string[] });
  const cursors = place.filter === filter ? place.cursors : [];
  return {
    page: { first: PAGE_SIZE, after: cursors.at(-1) ?? null },
    cursors,
    // In a transition the old page, and the button with the focus, stay until the new one is in.
    goTo: (cursors: string[]) => startTransition(() => setPlace({ filter, cursors })),
  };
}

interface Props {
  paging: ReturnType<typeof usePaging>;
  of: { totalCount: number; pageInfo: { hasNextPage: boolean; endCursor: string | null } };
}

export function Pager({ paging: { cursors, goTo }, of: { totalCount, pageInfo } }: Props) {
  const next = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  if (cursors.length === 0 && next === null) return null;
  const before = cursors.length * PAGE_SIZE;

  return (
    <div className="row spread">
      <p role="status" className="small muted">
        {formatNumber(before + 1)}–{formatNumber(Math.min(before + PAGE_SIZE, totalCount))} of{" "}
        {formatNumber(totalCount)}
      </p>
      <div className="row">
        <Button disabled={cursors.length === 0} onClick={() => goTo(cursors.slice(0, -1))}>
          Previous
        </Button>
        <Button disabled={next === null} onClick={() => next && goTo([...cursors, next])}>
          Next
        </Button>
      </div>
    </div>
  );
}
