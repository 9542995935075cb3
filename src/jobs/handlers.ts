import { readRosterJob } from "../courses/roster.js";
import { settleAssignment } from "../grading/settle-assignment.js";
import { deliverGrades } from "../passback/deliver-grades.js";
import { applyRetention } from "../privacy/retention.js";
import { scoreReceivedAnswers } from "../scoring/score-answers.js";
import { refreshSuggestions } from "../training/refresh.js";
import { runTraining } from "../training/run-training.js";
import { keepHouse } from "./housekeeping.js";
import type { Handlers } from "./worker.js";

export const handlers: Handlers = {
  score: scoreReceivedAnswers,
  refresh: refreshSuggestions,
  train: runTraining,
  settle: settleAssignment,
  deliver: deliverGrades,
  roster: readRosterJob,
  housekeeping: keepHouse,
  retention: applyRetention,
};
