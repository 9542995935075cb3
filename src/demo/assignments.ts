/** The demo's two assignments. Their sample answers are model-written and model-labelled. */
export const DEMO_ASSIGNMENTS = [
  {
    title: "Short answer: the seasons",
    examplesFile: "seasons.csv",
    question: {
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
    },
  },
  {
    title: "Essay: phones in school",
    examplesFile: "phones-in-school.csv",
    question: {
      kind: "ESSAY",
      text:
        "Should schools ban phones during the school day? In about 200 words, take a position, " +
        "give your reasons and answer one objection.",
      scale: { min: 1, max: 5 },
    },
  },
];

export type DemoAssignment = (typeof DEMO_ASSIGNMENTS)[number];
