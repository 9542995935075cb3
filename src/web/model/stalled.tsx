import { Notice } from "../ui/notice.js";

const CAUSES: Record<string, string | undefined> = {
  STILL_DOWNLOADING:
    "Comarker is still downloading what it reads answers with, which it does once.",
  READER_UNAVAILABLE: "The reader, which checks what an answer states or denies, is not running.",
  ENCODER_UNAVAILABLE: "The sentence encoder, which compares meanings, is not running.",
  BERT_UNAVAILABLE: "BERT, which this question's model was trained from, is not running.",
};

/** Why answers have no suggestion yet. `number` is the question's, where the page shows several. */
export function Stalled({ code, number }: { code: string | null | undefined; number?: number }) {
  if (!code) return null;
  return (
    <Notice tone="caution">
      {number !== undefined && `Question ${number}: `}
      {CAUSES[code] ?? "A part of the scorer is missing from the server."} New answers wait, and are
      scored when it is there. You can mark them meanwhile.
    </Notice>
  );
}
