import { useQuery } from "@tanstack/react-query";
import { useState, type SubmitEvent } from "react";
import { queryOf, useChange } from "../api/queries.js";
import { useIsCoursework } from "../coursework/opening.js";
import {
  PostGradesDocument,
  PostingCountsDocument,
  UnpostGradesDocument,
} from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { countOf, formatTime } from "../text/format.js";
import { fromLocalInput, TIME_ZONE } from "../text/local-time.js";
import { announce } from "../ui/announcer.js";
import { Button } from "../ui/button.js";
import { Choices } from "../ui/choices.js";
import { Select, TextField } from "../ui/fields.js";
import { ErrorNotice } from "../ui/notice.js";
import { Popover } from "../ui/popover.js";

interface Props {
  posts: boolean;
  /** Without them, the form offers the whole class or one of its sections. */
  submissionIds?: string[];
  onDone?: () => void;
}

const WHEN = [
  { value: false, label: "Now" },
  { value: true, label: "On a date" },
];

function Count({ posts, groupId }: { posts: boolean; groupId: string | null }) {
  const whose = { groupId, includeAbsences: true };
  const { data } = useQuery({
    ...queryOf(PostingCountsDocument, {
      id: useStaff().assignment.id,
      drafts: { ...whose, draft: true },
      out: { ...whose, states: ["GRADED"] },
    }),
    gcTime: 0,
  });
  const { drafts, out, secondMarking } = data?.assignment ?? {};
  const differing = secondMarking?.differences.filter(({ state }) => state === "DIFFERENT") ?? [];
  const unsettled = (secondMarking?.waiting ?? 0) + differing.length;
  return (
    <p role="status" className="muted">
      {drafts && out
        ? posts
          ? `${countOf(drafts.totalCount, "draft")} ready now.`
          : `${countOf(out.totalCount, "grade")} out now.`
        : "Counting…"}
      {posts &&
        unsettled > 0 &&
        ` In the class, second marking is unfinished for ${countOf(unsettled, "answer")}.`}
    </p>
  );
}

function Effects({ posts, isLater }: { posts: boolean; isLater: boolean }) {
  const { assignment, lms } = useStaff();
  const { holdUntilDue, dueAt, postsManually } = assignment;
  const isCoursework = useIsCoursework();
  const [isBeforeDue] = useState(() => !dueAt || new Date(dueAt) > new Date());
  const sentences = posts
    ? [
        `The drafts that are ready ${isLater ? "by then" : "now"} go to students and the gradebook.`,
        isCoursework && "Those of uploaded work go only into the file that you download.",
        postsManually && "Work that is marked after that is a draft again.",
        holdUntilDue === "GRADES" &&
          isBeforeDue &&
          "Settings hold back grades until the due date, so none is seen before then.",
      ]
    : [
        "Grades leave students’ pages and the gradebook, and become drafts. Their marks stay.",
        "Students may have seen them already.",
        isCoursework &&
          "The gradebook keeps marks that were given or imported in the LMS, and those in a Canvas quiz.",
        lms === "canvas" && "Canvas keeps the comments that it was sent.",
        !postsManually && "New grades still go out, unless Settings hold them as drafts.",
      ];
  return <p>{sentences.filter(Boolean).join(" ")}</p>;
}

function PostingForm({ posts, submissionIds, onDone }: Props) {
  const { assignment, groups } = useStaff();
  const [groupId, setGroupId] = useState<string | null>(null);
  const [isLater, setIsLater] = useState(false);
  const [typedTime, setTypedTime] = useState("");
  const at = isLater ? fromLocalInput(typedTime) : null;
  const verb = posts ? "Post" : "Unpost";
  const change = useChange(posts ? PostGradesDocument : UnpostGradesDocument, ({ result }) => {
    announce(at ? `Set for ${formatTime(at)}.` : `${verb}ed ${countOf(result.changed, "grade")}.`);
    onDone?.();
  });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    change.mutate({ input: { assignmentId: assignment.id, groupId, submissionIds, at } });
  }

  return (
    <form className="stack" onSubmit={submit}>
      <Effects posts={posts} isLater={isLater} />
      {!submissionIds && groups.length > 1 && (
        <Select
          label="Whose"
          value={groupId ?? ""}
          onChange={({ target }) => setGroupId(target.value || null)}
        >
          <option value="">The whole class</option>
          {groups.map(({ id, label }) => (
            <option key={id} value={id}>
              {label}
            </option>
          ))}
        </Select>
      )}
      {submissionIds ? (
        <p className="muted">It applies to every attempt of the same students.</p>
      ) : (
        <Count posts={posts} groupId={groupId} />
      )}
      <Choices legend="When" options={WHEN} value={isLater} onChange={setIsLater} />
      {isLater && (
        <TextField
          label="Date and time"
          type="datetime-local"
          required
          hint={`In your time zone, ${TIME_ZONE}.`}
          value={typedTime}
          onChange={({ target }) => setTypedTime(target.value)}
        />
      )}
      <ErrorNotice error={change.error} />
      <Button type="submit" variant="primary" disabled={change.isPending}>
        {isLater ? `${verb} on that date` : `${verb} now`}
      </Button>
    </form>
  );
}

export function PostingButton({ label, ...props }: Props & { label: string }) {
  const isEmpty = props.submissionIds?.length === 0;
  return (
    <Popover title={label} trigger={<Button disabled={isEmpty}>{label}</Button>}>
      {(close) => (
        <PostingForm
          {...props}
          onDone={() => {
            close();
            props.onDone?.();
          }}
        />
      )}
    </Popover>
  );
}
