import { useMutation } from "@tanstack/react-query";
import { found } from "../api/api-error.js";
import { download } from "../api/files.js";
import { request } from "../api/request.js";
import { OriginalFileDocument, type AnswerToMarkFragment } from "../generated/graphql.js";
import { useStaff } from "../staff/staff-context.js";
import { Button } from "../ui/button.js";
import { ErrorNotice, Notice } from "../ui/notice.js";

export function OriginalFile({ answer: { id, upload } }: { answer: AnswerToMarkFragment }) {
  const { namesHidden } = useStaff();
  const { mutate, error, isPending } = useMutation({
    async mutationFn(name: string) {
      const { answer } = await request(OriginalFileDocument, { id });
      const { base64 } = found(found(answer).upload);
      download({ name, base64, mediaType: "application/octet-stream" });
    },
  });
  if (!upload) return null;
  const name = namesHidden
    ? `answer${upload.name.slice(upload.name.lastIndexOf("."))}`
    : upload.name;

  return (
    <>
      {upload.unread && <Notice tone="caution">{upload.unread} Open it before you mark.</Notice>}
      <div>
        <Button variant="quiet" disabled={isPending} onClick={() => mutate(name)}>
          Open the original file
        </Button>
      </div>
      <ErrorNotice error={error} />
    </>
  );
}
