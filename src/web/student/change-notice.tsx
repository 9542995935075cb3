import type { AskedQuestionFragment } from "../generated/graphql.js";
import { InlineProse } from "../text/prose.js";
import { Notice } from "../ui/notice.js";

interface Props {
  /** The questions as they were when the student began to write. */
  before: readonly AskedQuestionFragment[];
  question: AskedQuestionFragment;
}

const asked = ({ text, sourceText, criteria }: AskedQuestionFragment) =>
  JSON.stringify([text, sourceText, criteria]);

export function ChangeNotice({ before, question }: Props) {
  const opened = before.find(({ id }) => id === question.id);
  const earlier = opened && { ...opened, text: opened.myDraft?.earlierQuestion ?? opened.text };
  if (earlier && asked(earlier) === asked(question)) return null;
  return (
    <div role="alert">
      <Notice tone="caution">
        <p>
          Your instructor {earlier ? "changed" : "added"} this question while you were writing. Read
          it before you submit.
        </p>
        {earlier && earlier.text !== question.text && (
          <p>
            It was:{" "}
            <q dir="auto">
              <InlineProse pictures>{earlier.text}</InlineProse>
            </q>
          </p>
        )}
      </Notice>
    </div>
  );
}
