import type { Comparison } from "../../grading/second-marks/compare.js";
import type * as stored from "../../runtime/db/generated/enums.js";
import { enumOf } from "./enums.js";

export const GroupKind = enumOf<stored.GroupKind>("GroupKind", "What a group is in the LMS.", {
  SECTION: "A section of a Canvas course.",
  GROUP: "A group, which is also how Moodle divides a class.",
});

export const Absence = enumOf<stored.Absence>(
  "Absence",
  "What an instructor gave a student who handed in nothing.",
  {
    ZERO: "A grade of 0, which is held, posted and delivered like any other.",
    EXCUSED: "No grade. LTI cannot tell a gradebook of an excusal, so its cell stays empty.",
  },
);

export const ComparisonState = enumOf<Comparison["state"]>(
  "ComparisonState",
  "How an answer's two marks stand.",
  {
    AGREED: "They give the same score and the same verdicts.",
    DIFFERENT: "They differ, and the first is still the one that counts.",
    SETTLED: "They differ, and an instructor has chosen one or marked it afresh.",
  },
);

export const MarkChoice = enumOf("MarkChoice", "Which of an answer's two marks to keep.", {
  FIRST: "Leave the standing mark.",
  SECOND: "Make the second mark the caller's own, with its comment.",
});
