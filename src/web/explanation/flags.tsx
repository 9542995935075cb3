import type { Flag, SuggestionFragment } from "../generated/graphql.js";
import { Badge } from "../ui/badge.js";

export const FLAG_NAMES: Record<Flag, string> = {
  CONCERN: "The writer may be at risk",
  ADDRESSES_MARKER: "Speaks to the marker",
  CONTRADICTS: "May deny the right answer",
  WRONG_IDEA: "States a wrong idea",
  WRONG_VALUE: "Ends in a wrong value",
  KEEPS_MISTAKE: "Keeps the mistake",
  BLANK: "Blank",
  OFF_TOPIC: "Off topic",
  WRONG_LANGUAGE: "In another language",
  NONSENSE: "Not made of words",
  COPIED_QUESTION: "Repeats the question",
  SHUFFLED_WORDS: "Shuffled words",
  KEYWORD_LIST: "A list of keywords",
  REPETITION: "Repeated or padded",
  HIDDEN_CHARACTERS: "Hidden characters",
  NEAR_COPY: "Close to another student’s",
  UNREAD_CONTENT: "Part of the file was not read",
  MAY_SWAY_JUDGE: "May sway the judge",
  JUDGE_DISAGREES: "The judge and the rest of the model disagree",
  JUDGE_FAILED: "The judge could not read it",
  TOO_LONG_FOR_JUDGE: "Too long for the judge",
};

export function Flags({ flags }: { flags: readonly Flag[] }) {
  return flags.map((flag) => (
    <Badge key={flag} tone="caution">
      {FLAG_NAMES[flag]}
    </Badge>
  ));
}

interface FindingsProps {
  explanation: Pick<SuggestionFragment["explanation"], "flagged" | "wrongIdeas">;
  lang: string;
}

/** The passages behind the flags, and the wrong ideas that were found. Only staff see them. */
export function Findings({ explanation: { flagged, wrongIdeas }, lang }: FindingsProps) {
  if (flagged.length + wrongIdeas.length === 0) return null;
  return (
    <ul className="stack tight small" aria-label="Flagged passages">
      {flagged.map(({ flag, text }, index) => (
        <li key={index}>
          <strong>{FLAG_NAMES[flag]}:</strong>{" "}
          <q dir="auto" lang={lang}>
            {text}
          </q>
        </li>
      ))}
      {wrongIdeas.map(({ text, evidence }, index) => (
        <li key={`idea ${index}`}>
          <strong>
            Seems to state the wrong idea{" "}
            <q dir="auto" lang={lang}>
              {text}
            </q>
            :
          </strong>{" "}
          <q dir="auto" lang={lang}>
            {evidence.text}
          </q>
        </li>
      ))}
    </ul>
  );
}
