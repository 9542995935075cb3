import { useState, type Ref } from "react";
import type { StaffQuestionFragment } from "../generated/graphql.js";
import { MarkEditor } from "../mark-editor/mark-editor.js";
import { type MarkValues, openingValues } from "../mark-editor/mark-values.js";
import type { KeyActions } from "../mark-editor/marking-keys.js";
import { pointsOf } from "../mark-editor/rubric-parts.js";
import { StandingMark } from "../mark-editor/standing-mark.js";
import { keepTyped, keepUnticked, readTyped, readUnticked } from "../mark-editor/typed-marks.js";
import { afterMerges } from "../mark-editor/annotating.js";
import { isSecondMark } from "../mark-editor/editing.js";
import { Badge } from "../ui/badge.js";
import { Button } from "../ui/button.js";
import { Notice } from "../ui/notice.js";
import { AlikeAnswers } from "./alike-answers.js";
import { AnswerHeading } from "./answer-heading.js";
import type { MarkedTurn, Turn } from "./turn.js";

interface Props {
  question: StaffQuestionFragment;
  turn: Turn;
  /** Whether the marker gave only a total last time. */
  wantsTotal: boolean;
  onSave: (turn: MarkedTurn) => void;
  onSkip: () => void;
  onReferred: () => void;
  /** Why the next save may be a slip. It is given once. */
  takeDoubt: (isUntouched: boolean) => string | undefined;
  keys: Ref<KeyActions>;
}

export function MarkingCard(props: Props) {
  const { question, turn, onSave, onSkip, takeDoubt } = props;
  const { answer, alike, reason } = turn.item;
  const { appeals } = answer.submission;
  const isSecond = isSecondMark(answer);
  const blind = (answer.blind && !answer.mark) || isSecond;
  const [typedEarlier] = useState(() => readTyped(answer.id, question));
  const [typed, setTyped] = useState<MarkValues>();
  const [opening] = useState(
    () => typedEarlier ?? openingValues(question, answer, blind, props.wantsTotal),
  );
  const values = afterMerges(typed ?? opening, pointsOf(question));
  const [leftOut, setLeftOut] = useState(turn.leftOut ?? readUnticked(turn.item));
  const [wasAsked, setWasAsked] = useState(false);

  /** One key accepts a suggestion. It keeps no standing mark, and gives no empty one, unasked. */
  function whyUnread() {
    if (answer.mark) {
      return typedEarlier
        ? "This replaces the mark with what you typed earlier."
        : "This keeps the mark as it is.";
    }
    return !typedEarlier && (blind || !answer.prediction) ? "No item is ticked." : undefined;
  }

  return (
    <MarkEditor
      {...{ question, answer, blind, values }}
      label="Answer"
      keys={props.keys}
      isUntouched={!typed && !typedEarlier}
      change={(next) => {
        keepTyped(answer, question, next);
        setTyped(next);
      }}
      takeDoubt={() => {
        setWasAsked(true);
        return takeDoubt(!typed) ?? (typed || wasAsked ? undefined : whyUnread());
      }}
      onSave={() => onSave({ ...turn, values, leftOut })}
      onReferred={props.onReferred}
      heading={
        <>
          <AnswerHeading answer={answer}>
            {blind && <Badge>{isSecond ? "Second mark" : "Random check"}</Badge>}
            {alike.length > 0 && <Badge tone="caution">With others like it, below</Badge>}
          </AnswerHeading>
          {reason === "APPEAL" && (
            <Notice tone="caution">
              <p>This student asked for a person to look again.</p>
              {appeals.at(-1)?.reason && <q dir="auto">{appeals.at(-1)?.reason}</q>}
            </Notice>
          )}
          {answer.mark && (
            <Notice>
              <StandingMark mark={answer.mark} top={question.scale.max} />
              {reason === "CONFIRMATION" && (
                <p>Save it to confirm it. The student has not seen it.</p>
              )}
            </Notice>
          )}
        </>
      }
      below={
        <AlikeAnswers
          alike={alike}
          leftOut={leftOut}
          onChange={(wordings) => {
            keepUnticked(turn.item, wordings);
            setLeftOut(wordings);
          }}
        />
      }
    >
      <Button onClick={onSkip}>Skip</Button>
      <Button type="submit" variant="primary">
        Save and next
      </Button>
    </MarkEditor>
  );
}
