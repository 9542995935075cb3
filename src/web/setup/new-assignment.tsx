import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { reloadQueries } from "../api/queries.js";
import { request } from "../api/request.js";
import { CourseworkOffer } from "../coursework/coursework-offer.js";
import { readFrameState } from "../frame/frame-state.js";
import { keep, readKept } from "../frame/kept.js";
import { SessionNotice } from "../frame/session-notice.js";
import {
  CreateAssignmentDocument,
  LinkAssignmentDocument,
  UpdateAssignmentDocument,
} from "../generated/graphql.js";
import { useLmsLink } from "../staff/lms-link.js";
import { toLocalInput } from "../text/local-time.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";
import { AssignmentForm } from "./assignment-form.js";
import { DeepLinkForm } from "./deep-link-form.js";
import { assignmentInput, BLANK_ASSIGNMENT, type AssignmentValues } from "./form-values.js";

export default function NewAssignment({ deepLinking }: { deepLinking: boolean }) {
  // Kept so that trying again after a failed link makes no second assignment.
  const [createdId, setCreatedId] = useState<string>();
  const launched = useLmsLink();
  const key = `new assignment ${readFrameState().launch ?? ""}`;
  const [kept, setKept] = useState(() => readKept(key) as AssignmentValues | undefined);
  const blank = { ...BLANK_ASSIGNMENT, dueAt: toLocalInput(launched?.dueAt ?? null) };
  const initial = { ...blank, ...kept, ...(launched?.setsDueDate && { dueAt: blank.dueAt }) };

  function startAfresh() {
    keep(key, undefined);
    setKept(undefined);
  }

  async function create(values: AssignmentValues) {
    const input = assignmentInput(values);
    const { id } = createdId
      ? (await request(UpdateAssignmentDocument, { id: createdId, input })).updateAssignment
      : (await request(CreateAssignmentDocument, { input })).createAssignment;
    setCreatedId(id);
    const linked = deepLinking ? await request(LinkAssignmentDocument, { assignmentId: id }) : null;
    keep(key, undefined);
    if (!linked) await reloadQueries();
    return linked?.linkAssignment;
  }

  const { mutate, data: link, error, isPending } = useMutation({ mutationFn: create });

  return (
    <div className="stack roomy narrow">
      <h1>New assignment</h1>
      {launched?.awaitsCopy && (
        <Notice tone="caution">
          This activity stands for an assignment in another course. To bring over its questions and
          answer key, someone who teaches or administers that course must open it there, and then
          once here. Or write a new assignment below.
        </Notice>
      )}
      <SessionNotice />
      {!launched?.awaitsCopy && <CourseworkOffer />}
      {kept && (
        <Notice>
          <p>This is the form as you left it.</p>
          <div>
            <Button variant="quiet" onClick={startAfresh}>
              Start afresh
            </Button>
          </div>
        </Notice>
      )}
      <AssignmentForm
        key={String(kept === undefined)}
        initial={initial}
        onChange={(values) => keep(key, values)}
        onSubmit={mutate}
      >
        <ErrorNotice error={error} />
        <div className="row">
          <Button type="submit" variant="primary" disabled={isPending || Boolean(link)}>
            Create assignment
          </Button>
          <p role="status" className="small muted">
            {link ? "Adding it to your course…" : "You can change any of this later."}
          </p>
        </div>
      </AssignmentForm>
      {link && <DeepLinkForm link={link} />}
    </div>
  );
}
