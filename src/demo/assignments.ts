// The demo's assignments. Their sample answers are model-written, and the marks model-labelled.

const SEASONS = {
  kind: "SHORT_ANSWER",
  text: "Why does Earth have seasons? Answer in two or three sentences.",
  references: [
    "Earth's axis is tilted. As Earth orbits the Sun, each hemisphere leans towards it for " +
      "part of the year, and then gets more direct sunlight and longer days.",
  ],
  keyPoints: [
    { text: "Earth's axis is tilted" },
    { text: "Each hemisphere leans towards the Sun for part of the orbit" },
    { text: "More direct sunlight and longer days bring more heat" },
  ],
  showsKeyPoints: true,
  scale: { min: 0, max: 3 },
};

const criterion = (name: string, ...descriptors: string[]) => ({
  name,
  scale: { min: 1, max: descriptors.length },
  levels: descriptors.map((descriptor, place) => ({ score: place + 1, descriptor })),
});

const PHONES = {
  kind: "ESSAY",
  text:
    "Should schools ban phones during the school day? In about 200 words, take a position, " +
    "give your reasons and answer one objection.",
  criteria: [
    criterion(
      "Position",
      "No position is clear.",
      "A position is stated, but it drifts.",
      "One position is held throughout.",
    ),
    criterion(
      "Reasons",
      "Claims stand alone.",
      "Some claims have a reason.",
      "Each claim has a reason or an example.",
    ),
    criterion(
      "Objection",
      "None is raised.",
      "One is raised, but not answered.",
      "One is put fairly, and answered.",
    ),
    criterion(
      "Language",
      "Slips get in the way.",
      "Slips show, but the sense is clear.",
      "It is accurate and easy to follow.",
    ),
  ],
};

export const CLASS_SIZE = 30;

/** The class has handed in a file's first answers, or else the rest of them are marked examples. */
export const DEMO_ASSIGNMENTS = [
  { title: "Short answer: the seasons", question: SEASONS, file: "seasons.csv", isPractice: false },
  {
    title: "Essay: phones in school",
    question: PHONES,
    file: "phones-in-school.csv",
    isPractice: false,
  },
  { title: "Practice: the seasons", question: SEASONS, file: "seasons.csv", isPractice: true },
];

export type DemoAssignment = (typeof DEMO_ASSIGNMENTS)[number];
