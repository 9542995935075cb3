import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { QuestionKind, SuggestionFragment } from "../generated/graphql.js";
import { Button } from "../ui/button.js";
import { TextArea } from "../ui/fields.js";
import { ErrorNotice } from "../ui/notice.js";
import { ExplainedText } from "./explained-text.js";
import { Findings, Flags } from "./flags.js";
import { ReasonDetails } from "./reason-details.js";
import { SuggestedScore } from "./suggested-score.js";

export interface ScoredSample {
  suggestion: SuggestionFragment;
  kind: QuestionKind;
  top: number;
  language: string;
}

/** A box to try an answer in. Nothing typed here is stored. */
export function SampleBox({ score }: { score: (text: string) => Promise<ScoredSample> }) {
  const [text, setText] = useState("");
  const {
    mutate,
    data,
    variables: scoredText,
    error,
    isPending,
  } = useMutation({ mutationFn: score });

  return (
    <div className="stack">
      <TextArea
        label="Sample answer"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <div>
        <Button disabled={isPending || text.trim() === ""} onClick={() => mutate(text)}>
          {isPending ? "Scoring…" : "Score it"}
        </Button>
      </div>
      <ErrorNotice error={error} />
      <div aria-live="polite">
        {data && (
          <div className="panel stack">
            <div className="row spread">
              <SuggestedScore suggestion={data.suggestion} top={data.top} />
              <Flags flags={data.suggestion.flags} />
            </div>
            <Findings explanation={data.suggestion.explanation} lang={data.language} />
            <ExplainedText
              lang={data.language}
              text={scoredText}
              kind={data.kind}
              explanation={data.suggestion.explanation}
            />
            <ReasonDetails
              lang={data.language}
              text={scoredText}
              explanation={data.suggestion.explanation}
            />
          </div>
        )}
      </div>
    </div>
  );
}
