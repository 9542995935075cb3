import { Button } from "../ui/button.js";
import { focusSave } from "./focus-save.js";

interface Props {
  draft: string | null | undefined;
  comment: string;
  onChange: (comment: string) => void;
}

/** The judge's feedback. With a person's mark, the student sees it only if it is put in the comment. */
export function FeedbackDraft({ draft, comment, onChange }: Props) {
  if (!draft || comment.includes(draft)) return null;
  return (
    <div className="stack tight small">
      <p className="eyebrow">A draft of feedback</p>
      <p dir="auto">{draft}</p>
      <div>
        <Button
          variant="quiet"
          onClick={(event) => {
            onChange([comment.trim(), draft].filter(Boolean).join("\n"));
            focusSave(event);
          }}
        >
          Add it to the comment
        </Button>
      </div>
    </div>
  );
}
