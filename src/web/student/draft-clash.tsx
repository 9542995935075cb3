import { countWords } from "../../../models/text/word-count.js";
import { AnswerText } from "../text/answer-text.js";
import { countOf } from "../text/format.js";
import { Button } from "../ui/button.js";
import type { Draft } from "./draft.js";

export function DraftClash({ draft, onChosen }: { draft: Draft; onChosen: () => void }) {
  const { rival } = draft.state;
  if (!rival) return null;
  const choose = (side: "mine" | "theirs") => () => {
    draft.choose(side);
    onChosen();
  };
  return (
    <section className="panel stack" aria-label="Another draft">
      <p role="alert">
        <strong>
          Another tab or device has saved or submitted another text, of{" "}
          {countOf(countWords(rival.text), "word")}.
        </strong>{" "}
        Choose which to go on with. The other is kept below, under “Other texts that you wrote”.
      </p>
      <div className="other-text" tabIndex={0}>
        <AnswerText>{rival.text}</AnswerText>
      </div>
      <div className="row">
        <Button onClick={choose("theirs")}>Use that text</Button>
        <Button onClick={choose("mine")}>Keep what is in the box</Button>
      </div>
    </section>
  );
}
