import { useMutation, useQuery } from "@tanstack/react-query";
import { hasCode } from "../api/api-error.js";
import { queryOf, reloadQueries } from "../api/queries.js";
import { request } from "../api/request.js";
import { useIsCoursework } from "../coursework/opening.js";
import { writeFrameState } from "../frame/frame-state.js";
import { keep } from "../frame/kept.js";
import { DeleteAssignmentDocument, PreviewDeletionDocument } from "../generated/graphql.js";
import { countOf } from "../text/format.js";
import { announce } from "../ui/announcer.js";
import { Loading } from "../ui/boundary.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { Popover } from "../ui/popover.js";
import { unsavedSettingsKey } from "./editing.js";

/** After a lost reply, or a deletion in another tab, it is gone already. */
async function unlessGone<Data>(id: string, asked: Promise<Data>): Promise<Data | null> {
  try {
    return await asked;
  } catch (error) {
    if (!hasCode(error, "NOT_FOUND")) throw error;
    void leave(id);
    return null;
  }
}

async function leave(id: string) {
  keep(unsavedSettingsKey(id), undefined);
  writeFrameState({ tab: undefined });
  await reloadQueries();
  announce("The assignment is deleted.");
}

function Confirmation({ id, onKeep }: { id: string; onKeep: () => void }) {
  const { data, error, refetch, isFetching } = useQuery({
    queryKey: queryOf(PreviewDeletionDocument, { id }).queryKey,
    queryFn: () => unlessGone(id, request(PreviewDeletionDocument, { id })),
    // The number must not change between being read and being confirmed.
    staleTime: "static",
    gcTime: 0,
  });
  const deletion = useMutation({
    async mutationFn(withSubmissions: number) {
      if (await unlessGone(id, request(DeleteAssignmentDocument, { id, withSubmissions })))
        await leave(id);
    },
    onError: (failure) => (hasCode(failure, "CONFLICT") ? refetch() : undefined),
  });
  const isCopy = useIsCoursework();
  const preview = isFetching ? undefined : data?.previewDeletion;

  if (error) return <ErrorNotice error={error} />;
  if (!preview) return <Loading />;
  const { submissions, refusal } = preview;
  if (refusal) return <Notice tone="caution">{refusal}</Notice>;
  return (
    <>
      {hasCode(deletion.error, "CONFLICT") ? (
        <Notice tone="bad">Nothing was deleted, because more work has been handed in.</Notice>
      ) : (
        <ErrorNotice error={deletion.error} />
      )}
      <p>
        Its questions, examples and models are deleted for good.
        {submissions > 0 &&
          ` So is ${isCopy ? "Comarker’s copy of the work" : "the work of test students"}: ${countOf(submissions, "submission")}, with any marks and grades.`}
      </p>
      <p className="muted">
        {isCopy
          ? "The work stays where it came from, and so do the grades that have gone back."
          : "The activity and its gradebook column stay in your course, ready for a new assignment."}
      </p>
      <div className="row">
        <Button variant="primary" onClick={onKeep}>
          Keep it
        </Button>
        <Button disabled={deletion.isPending} onClick={() => deletion.mutate(submissions)}>
          Delete for good
        </Button>
      </div>
    </>
  );
}

export function DeleteAssignment({ id }: { id: string }) {
  const isCopy = useIsCoursework();
  return (
    <section className="stack tight ruled measure">
      <h2>{isCopy ? "Finished marking this here?" : "Finished with a trial?"}</h2>
      <p className="muted">
        {isCopy
          ? "Deleting it here stops the work coming in, and changes nothing in the LMS."
          : "An assignment can be deleted until a real student has worked on it."}
      </p>
      <div>
        <Popover title="Delete this assignment?" trigger={<Button>Delete the assignment</Button>}>
          {(close) => <Confirmation id={id} onKeep={close} />}
        </Popover>
      </div>
    </section>
  );
}
