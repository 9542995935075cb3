import { useState } from "react";

export type Selection = ReturnType<typeof useSelection>;

/** The ticked rows of a list. They stay from page to page, and are dropped when `filter` changes. */
export function useSelection(filter: string) {
  const [chosen, setChosen] = useState({ filter, ids: [] as string[] });
  const ids = chosen.filter === filter ? chosen.ids : [];
  return {
    ids,
    clear: () => setChosen({ filter, ids: [] }),
    /** The props of a checkbox that stands for these rows. */
    boxFor: (rows: string[]) => ({
      checked: rows.length > 0 && rows.every((id) => ids.includes(id)),
      onChange: ({ target }: { target: { checked: boolean } }) => {
        const others = ids.filter((id) => !rows.includes(id));
        setChosen({ filter, ids: target.checked ? [...others, ...rows] : others });
      },
    }),
  };
}
