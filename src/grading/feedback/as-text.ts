// Feedback for a place that takes only plain text, such as a gradebook's comment.
import type { Range } from "../../../models/prediction.js";
import { plainText } from "../../markup/plain-text.js";
import { type Feedback, type Reason, shown } from "./feedback.js";

const GIVERS: Record<Feedback["author"], string> = {
  MODEL: "Marked by a model.",
  ASSISTANT: "Marked by a teaching assistant.",
  INSTRUCTOR: "Marked by your instructor.",
};
const LONGEST_QUOTE = 160;

export function whoMarked({ author }: Pick<Feedback, "author">): string {
  return GIVERS[author];
}

/** The first line says who marked it, with their comment. A bare total has no other. */
export function feedbackText(feedback: Feedback): string {
  const { text, comments, earned, missing, criteria, passages, scoreNotes, nextStep } = feedback;
  const quote = ({ start, end }: Range) => {
    const letters = Array.from(text.slice(start, end).replace(/\s+/g, " "));
    return `“${letters.slice(0, LONGEST_QUOTE).join("")}${letters.length > LONGEST_QUOTE ? "…" : ""}”`;
  };
  const line = (start: string, passage: Range | null, remarks: string[]) =>
    [start, passage && `You wrote ${quote(passage)}`, ...remarks.map(plainText)]
      .filter(Boolean)
      .join(" – ");
  const reasonLine = (label: string) => (each: Reason) => {
    const points = each.points === null ? "" : ` ${shown(Math.abs(each.points))}`;
    const heading = (each.points ?? 0) < 0 ? "Lost" : label;
    return line(`${heading}${points}: ${plainText(each.text)}`, each.passage, each.comments);
  };
  const reasons = [
    ...criteria.map(({ name, score, maxScore, descriptor, passage, comments: remarks }) => {
      const level = descriptor === null ? "" : ` ${plainText(descriptor)}`;
      return line(`${name}: ${shown(score)} of ${shown(maxScore)}.${level}`, passage, remarks);
    }),
    ...earned.map(reasonLine("Earned")),
    ...missing.map(reasonLine("Missing")),
  ];
  const onPassages = passages.map(
    ({ passage, text: words, isWritingNote }) =>
      `On ${quote(passage)}: ${isWritingNote ? words : plainText(words)}`,
  );
  return [
    [whoMarked(feedback), ...comments.map(plainText)].join(" "),
    ...reasons,
    ...onPassages,
    ...(feedback.isBare
      ? []
      : [...scoreNotes, ...(nextStep ? [`Next: ${plainText(nextStep)}`] : [])]),
  ].join("\n");
}
