import { useMutation } from "@tanstack/react-query";
import { forgetFailures, reloadQueries, useData } from "../api/queries.js";
import { request } from "../api/request.js";
import { writeFrameState } from "../frame/frame-state.js";
import { OpenCourseworkDocument, ViewerDocument } from "../generated/graphql.js";

/** The server says which assignment is open, so the page follows by asking again. */
export async function showWhatIsOpen(): Promise<void> {
  writeFrameState({ tab: undefined, questionId: undefined });
  forgetFailures();
  await reloadQueries();
}

/** Null goes back to the course's list. */
export function useOpening() {
  return useMutation({
    mutationFn: (assignmentId: string | null) => request(OpenCourseworkDocument, { assignmentId }),
    onSuccess: showWhatIsOpen,
  });
}

/** Whether the assignment on screen was opened from the course's list, so that its work is a copy. */
export function useIsCoursework(): boolean {
  return useData(ViewerDocument, {}).viewer.opensCoursework;
}
