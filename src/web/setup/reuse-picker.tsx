import { useDeferredValue, useState } from "react";
import { useData } from "../api/queries.js";
import { ReusableQuestionsDocument } from "../generated/graphql.js";
import { countOf } from "../text/format.js";
import { InlineProse, Prose } from "../text/prose.js";
import { Button } from "../ui/button.js";
import { TextField } from "../ui/fields.js";
import { Popover } from "../ui/popover.js";
import type { QuestionValues } from "./form-values.js";

type Reused = NonNullable<QuestionValues["reused"]>;

function EarlierQuestions({ onPick }: { onPick: (question: Reused) => void }) {
  const [search, setSearch] = useState("");
  const { nodes, totalCount } = useData(ReusableQuestionsDocument, {
    search: useDeferredValue(search),
  }).reusableQuestions;

  return (
    <>
      <TextField
        label="Search your questions"
        type="search"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <ul className="stack">
        {nodes.map((question) => (
          <li key={question.id}>
            <Button variant="quiet" onClick={() => onPick(question)}>
              <span className="excerpt">
                <InlineProse>{question.text}</InlineProse>
              </span>
            </Button>
            <p className="small muted">
              {[question.courseTitle, question.assignmentTitle, countOf(question.markCount, "mark")]
                .filter(Boolean)
                .join(" · ")}
            </p>
          </li>
        ))}
      </ul>
      {totalCount === 0 && (
        <p className="muted">None found. The questions that you write will be listed here.</p>
      )}
      {totalCount > nodes.length && <p className="small muted">Search to find older questions.</p>}
    </>
  );
}

export function ReusePicker({ onPick }: { onPick: (question: Reused) => void }) {
  return (
    <Popover title="Earlier questions" trigger={<Button>Reuse a question</Button>}>
      {(close) => (
        <EarlierQuestions
          onPick={(question) => {
            onPick(question);
            close();
          }}
        />
      )}
    </Popover>
  );
}

export function ReusedQuestion({ text, markCount }: Reused) {
  return (
    <div className="panel stack tight">
      <Prose>{text}</Prose>
      <p className="small muted">
        A copy, with its scale, its answer key and a model that has learnt from{" "}
        {countOf(markCount, "mark")}. Once it is saved, you can edit it under Settings.
      </p>
    </div>
  );
}
