import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { found, hasCode } from "../api/api-error.js";
import { reloadQueries } from "../api/queries.js";
import { request } from "../api/request.js";
import { keep, readKept } from "../frame/kept.js";
import {
  type AssignmentSetupFragment,
  InstructorPageDocument,
  PreviewEditDocument,
  UpdateAssignmentDocument,
} from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { assignmentInput, assignmentValues, type AssignmentValues } from "./form-values.js";
import { mergeEdits } from "./merge-edits.js";
import type { Regrade } from "./regrade-preview.js";

/** What the form started from. It starts afresh after each save, so that new rows have their ids. */
export interface Opening {
  count: number;
  cause: "visit" | "saved" | "clash" | "unsaved";
  revision: number;
  saved: AssignmentValues;
  values: AssignmentValues;
  /** What a colleague wrote in fields that the form has changed too. */
  replaced: string[];
}

export interface Asked {
  /** The form's values, as JSON. */
  about: string;
  regrade: Regrade;
}

export const unsavedSettingsKey = (assignmentId: string) => `settings ${assignmentId}`;

function openingOf(
  assignment: AssignmentSetupFragment,
  count: number,
  cause: Opening["cause"],
): Opening {
  const saved = assignmentValues(assignment);
  return { count, cause, revision: assignment.revision, saved, values: saved, replaced: [] };
}

/** Saves an assignment's form. An edit that would replace grades is shown first, and saved if sent again. A `rubric` form leaves the settings alone. */
export function useEditing(assignment: AssignmentSetupFragment, rubric?: { onSaved: () => void }) {
  const { id } = assignment;
  const { may } = useStaff();
  const key = rubric ? `rubric ${id}` : unsavedSettingsKey(id);
  const [opening, setOpening] = useState((): Opening => {
    const fresh = openingOf(assignment, 0, "visit");
    const kept = readKept(key) as Pick<Opening, "saved" | "values"> | undefined;
    if (!kept) return fresh;
    return {
      ...fresh,
      cause: "unsaved",
      ...mergeEdits({ opened: kept.saved, typed: kept.values, latest: fresh.saved }),
    };
  });
  const inForm = useRef<AssignmentValues>(undefined);
  const [asked, setAsked] = useState<Asked>();

  async function reopen(cause: Opening["cause"]) {
    const [data] = await Promise.all([request(InstructorPageDocument, { id }), reloadQueries()]);
    return openingOf(found(data.assignment), opening.count + 1, cause);
  }

  async function save(values: AssignmentValues) {
    const { questions, ...settings } = assignmentInput(values);
    const input = { ...(!rubric && settings), questions, revision: opening.revision };
    const about = JSON.stringify(values);
    inForm.current = values;
    try {
      if (may("MANAGE")) {
        const { previewEdit: regrade } = await request(PreviewEditDocument, { id, input });
        // Grades may have been released since the last preview.
        if (regrade.regraded > 0 && JSON.stringify({ about, regrade }) !== JSON.stringify(asked)) {
          setAsked({ about, regrade });
          return;
        }
      }
      await request(UpdateAssignmentDocument, { id, input });
      keep(key, undefined);
      const fresh = await reopen("saved");
      const typed = inForm.current;
      if (JSON.stringify(typed) === about) rubric?.onSaved();
      // What was typed while the save was on its way stays in the form.
      setOpening(
        JSON.stringify(typed) === about
          ? fresh
          : {
              ...fresh,
              ...mergeEdits({ opened: values, typed, latest: fresh.saved }),
              cause: "unsaved",
            },
      );
    } catch (error) {
      const latest = hasCode(error, "CONFLICT") ? await reopen("clash") : opening;
      if (latest.revision === opening.revision) throw error;
      setOpening({
        ...latest,
        ...mergeEdits({ opened: opening.saved, typed: inForm.current, latest: latest.saved }),
      });
    }
    setAsked(undefined);
  }

  const { mutate, error, isPending } = useMutation({ mutationFn: save });
  return {
    opening,
    asked,
    error,
    isPending,
    save: (values: AssignmentValues) => mutate(values),
    remember: (values: AssignmentValues) => {
      const { saved } = opening;
      inForm.current = values;
      const isSame =
        JSON.stringify(assignmentInput(values)) === JSON.stringify(assignmentInput(saved));
      keep(key, isSame ? undefined : { saved, values });
    },
    discard: () => {
      keep(key, undefined);
      setOpening(openingOf(assignment, opening.count + 1, "visit"));
    },
  };
}
