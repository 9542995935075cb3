/** What the pages call each field of an input, by its path. `#` is a place in a list. */
const LABELS = new Map(
  Object.entries({
    title: "Title",
    releasePolicy: "Release grades",
    confidenceThreshold: "Confidence needed",
    holdUntilDue: "Until the due date",
    postsManually: "Post grades",
    anonymousMarking: "Mark anonymously",
    maxAttempts: "Attempts",
    countedAttempt: "Attempt that counts",
    dueAt: "Due date",
    extraAttempts: "Extra attempts",
    text: "Question",
    sourceText: "Source text",
    guidance: "Marking guidance",
    language: "Language of the answers",
    wrongIdeas: "Wrong ideas",
    "wrongIdeas.#": "Wrong idea #",
    references: "Reference answers",
    "references.#": "Reference answer #",
    keyPoints: "Key points",
    "keyPoints.#.text": "Key point #",
    "keyPoints.#.weight": "Weight of key point #",
    "keyPoints.#.points": "Points for key point #",
    deductions: "Deductions",
    "deductions.#.text": "Deduction #",
    "deductions.#.points": "Points off for deduction #",
    levels: "Levels",
    criteria: "Criteria",
    "criteria.#.name": "Criterion #",
    "criteria.#.description": "What it rewards",
    "scale.min": "Lowest score",
    "scale.max": "Top score",
    "scale.step": "In steps of",
    points: "Points in the grade",
    minWords: "Fewest words",
    maxWords: "Most words",
  }),
);

/** A field as the pages label it. One that only the API or a command has keeps its own name. */
export function fieldName(...path: PropertyKey[]): string {
  const [list, place, ...rest] = path;
  const key = path.map((step) => (typeof step === "number" ? "#" : String(step))).join(".");
  const label = LABELS.get(key) ?? (list === "criteria" ? LABELS.get(rest.join(".")) : undefined);
  if (label === undefined) return `\`${path.join(".")}\``;
  if (typeof place !== "number") return `“${label}”`;
  const number = String(place + 1);
  return label.includes("#")
    ? `“${label.replace("#", number)}”`
    : `“${label}” of criterion ${number}`;
}
