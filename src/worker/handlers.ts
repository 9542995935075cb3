import { withActivities } from "../activities/destination.js";
import { readActivity } from "../activities/read-activity.js";
import { readRosterJob } from "../courses/roster.js";
import type { WithEngine } from "../engine/engine.js";
import { carryOutDuePostings } from "../grading/posting/post.js";
import { settleAssignment } from "../grading/settle-assignment.js";
import { agsDestination } from "../passback/ags/destination.js";
import { deliverGrades } from "../passback/deliver-grades.js";
import { applyRetention } from "../privacy/retention.js";
import type { Runtime } from "../runtime/runtime.js";
import { askJudge } from "../scoring/ask-judge.js";
import { fitAtLength } from "../scoring/long-fit.js";
import { recoverFromOutages } from "../scoring/recover.js";
import { refreshSuggestions } from "../scoring/refresh.js";
import { scoreReceivedAnswers } from "../scoring/score-answers.js";
import { screenAnswers } from "../scoring/screen-answers.js";
import { runTraining } from "../training/run-training.js";
import { sendEvents } from "../webhooks/send.js";
import { keepHouse } from "./housekeeping.js";
import { resumeWork } from "./resume.js";
import type { Handlers } from "./worker.js";

/** Who does each queue's work. */
export function handlersFor(app: Runtime & WithEngine): Handlers {
  return {
    score: (payload) => scoreReceivedAnswers(app, payload, "score"),
    scoreLarge: (payload) => scoreReceivedAnswers(app, payload, "scoreLarge"),
    screen: (payload) => screenAnswers(app, payload),
    refresh: (payload) => refreshSuggestions(app, payload),
    fit: (payload) => fitAtLength(app, payload),
    judge: (payload, signal) => askJudge(app, payload, signal),
    train: (payload, signal) => runTraining(app, payload, signal),
    settle: (payload) => settleAssignment(app, payload),
    post: (payload) => carryOutDuePostings(app, payload),
    deliver: (payload, signal) =>
      deliverGrades(app, payload, signal, (platform) =>
        withActivities(app, agsDestination(app, platform)),
      ),
    webhook: (payload, signal) => sendEvents(app, payload, signal),
    roster: (payload) => readRosterJob(app, payload),
    activity: (payload, signal) => readActivity(app, payload, signal),
    resume: () => resumeWork(app),
    recover: () => recoverFromOutages(app),
    housekeeping: () => keepHouse(app),
    retention: (_payload, signal) => applyRetention(app, signal),
  };
}
