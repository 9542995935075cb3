import { registerEnumType } from "type-graphql";
import { SCORER_DESCRIPTIONS, type ScorerName } from "../../../models/index.js";
import type { Flag as FlagName } from "../../../models/prediction.js";
import { PERMISSIONS } from "../../access/permissions.js";
import type { Annotation } from "../../grading/annotations.js";
import type { Feedback } from "../../grading/feedback/feedback.js";
import type { QueueItem } from "../../grading/marking-queue.js";
import type { AnswerSort } from "../../grading/settled-answers.js";
import type { EditKind as Kind } from "../../questions/versions.js";
import type * as stored from "../../runtime/db/generated/enums.js";
import "../describe.js";

/** Registers an enum from its values' meanings. The type argument makes sure that none is missed. */
export function enumOf<Value extends string>(
  name: string,
  description: string,
  meanings: Record<Value, string>,
  nameOf: (value: string) => string = (value) => value,
): Record<string, Value> {
  const entries = Object.entries<string>(meanings);
  const values = Object.fromEntries(entries.map(([value]) => [nameOf(value), value as Value]));
  const valuesConfig = Object.fromEntries(
    entries.map(([value, meaning]) => [nameOf(value), { description: meaning }]),
  );
  registerEnumType(values, { name, description, valuesConfig });
  return values;
}

const shouted = (value: string) => value.toUpperCase().replaceAll("-", "_");

export const Order = enumOf("Order", "The order of a list.", {
  OLDEST_FIRST: "As they were created.",
  NEWEST_FIRST: "The latest comes first.",
});

export const Permission = enumOf(
  "Permission",
  "What a caller may do with the things in its reach.",
  PERMISSIONS,
);

export const Role = enumOf<stored.Role>("Role", "A person's role in a course.", {
  INSTRUCTOR: "Sets up, marks and releases.",
  ASSISTANT: "Reads and marks.",
  LEARNER: "Submits, and sees their own work.",
  OBSERVER: "Sees the question only.",
  ADMINISTRATOR: "Administers the LMS without a role in the course: sets up, and sees no work.",
});

export const QuestionKind = enumOf<stored.QuestionKind>(
  "QuestionKind",
  "What a question asks for.",
  {
    SHORT_ANSWER: "A word to a paragraph, judged on its content.",
    ESSAY: "A longer text, judged on its writing too.",
  },
);

export const ReleasePolicy = enumOf<stored.ReleasePolicy>(
  "ReleasePolicy",
  "Which predictions become grades with no person's word.",
  {
    WHEN_CONFIDENT: "Those that need no review. Under 20 marks, all need it.",
    ALWAYS: "Every unflagged one, also from a model with no marks. Suits practice work.",
    AFTER_REVIEW: "None.",
  },
);

export const Hold = enumOf<stored.Hold>("Hold", "What students do not see until the due date.", {
  NOTHING: "Nothing is held.",
  REASONS: "Explanations and comments.",
  GRADES: "Grades, and with them their reasons.",
});

export const CountedAttempt = enumOf<stored.CountedAttempt>(
  "CountedAttempt",
  "Which attempt the gradebook shows.",
  {
    LATEST: "The latest that has a grade.",
    BEST: "The one with the highest grade.",
    FIRST: "The first.",
  },
);

export const SubmissionState = enumOf<stored.SubmissionState>(
  "SubmissionState",
  "How far a submission has come.",
  {
    RECEIVED: "Stored, and about to be scored.",
    WAITING: "Waiting for the instructor.",
    HELD: "Settled, and held until the due date or, as a draft, until it is posted.",
    GRADED: "Its grade is released.",
    WITHDRAWN: "An instructor took its grade back.",
    EXCUSED: "It holds no work, and an instructor excused the student.",
  },
);

export const AnswerState = enumOf<stored.AnswerState>(
  "AnswerState",
  "How far an answer has come.",
  {
    RECEIVED: "Stored, and about to be scored.",
    WAITING: "Waiting for a mark, or for an instructor to confirm an assistant's.",
    ACCEPTED: "Its prediction meets the release policy.",
    CONFIRMED: "An instructor let its prediction stand.",
    MARKED: "A person marked it.",
  },
);

export const Flag = enumOf<FlagName>(
  "Flag",
  "A reason for a person to read an answer. It never lowers a score.",
  {
    CONCERN: "The writer may be at risk of self-harm, abuse or neglect.",
    ADDRESSES_MARKER: "It speaks to whoever marks it.",
    CONTRADICTS: "It would earn credit, and seems to deny what the key or the best answers say.",
    WRONG_IDEA: "It would earn credit, and states one of the question's wrong ideas.",
    WRONG_VALUE: "It ends in a wrong value, and no answer like it has been marked.",
    KEEPS_MISTAKE:
      "It changes the question's sentence, but keeps a word that right answers correct.",
    BLANK: "There is no answer.",
    OFF_TOPIC: "It is about something else.",
    WRONG_LANGUAGE: "It is not in the question's language.",
    NONSENSE: "It is not made of words.",
    COPIED_QUESTION: "It mostly repeats the question.",
    SHUFFLED_WORDS: "Its words are in no natural order.",
    KEYWORD_LIST: "It lists terms without saying anything about them.",
    REPETITION: "It repeats itself, or is padded.",
    HIDDEN_CHARACTERS: "It has invisible or look-alike characters.",
    NEAR_COPY: "It is nearly the same as another student's earlier answer.",
    UNREAD_CONTENT: "Its file holds something, such as a picture, that could not be read as text.",
    MAY_SWAY_JUDGE: "It holds something that may sway the judge, such as an instruction.",
    JUDGE_DISAGREES: "The judge and the model's other members are far apart on it.",
    JUDGE_FAILED: "The judge gave no usable reply on it.",
    TOO_LONG_FOR_JUDGE: "It is too long for the judge to read.",
  },
);

export const NoteKind = enumOf("NoteKind", "What a note on the writing is about.", {
  SPELLING: "A word's spelling.",
  GRAMMAR: "Grammar, punctuation or usage.",
});

export const EditKind = enumOf<Kind>("EditKind", "What an edit of a question's words is.", {
  CORRECTION: "It is still the same question. Its marks go on teaching the model.",
  NEW_QUESTION:
    "It asks something else. The model starts afresh, and earlier answers that still wait go to a person.",
});

export const EarlierWork = enumOf<stored.EarlierWork>(
  "EarlierWork",
  "What becomes of attempts that came before a question was added.",
  {
    EXCUSED: "They earn on it the share that they earned on the other questions.",
    INVITED: "Their students may add an answer, and earn nothing on it until they do.",
  },
);

export const Giver = enumOf("Giver", "Who gave a score.", {
  MODEL: "A model.",
  PERSON: "An instructor or an assistant.",
});

export const QueueReason = enumOf<QueueItem["reason"]>(
  "QueueReason",
  "Why an answer is in the marking queue.",
  {
    CONCERN: "Its writer may be at risk. It may already have a mark.",
    REVIEW: "It waits for a mark.",
    BLIND_SAMPLE: "It was drawn at random to check the model. Hide the suggestion from the marker.",
    APPEAL: "The student asked for a person to look again.",
    SECOND_MARK: "It was drawn to be marked twice. It comes with no mark and no prediction.",
    REFERRAL: "A marker referred it to an instructor.",
    CONFIRMATION: "An assistant marked it, and the release policy wants an instructor's word.",
  },
);

export const Scorer = enumOf<ScorerName>(
  "Scorer",
  "A kind of model.",
  SCORER_DESCRIPTIONS,
  shouted,
);

export const TrainingStatus = enumOf<stored.TrainingStatus>(
  "TrainingStatus",
  "How far a training run has come.",
  {
    QUEUED: "Waiting for a worker.",
    RUNNING: "Under way.",
    SUCCEEDED: "Its model is stored.",
    FAILED: "It failed or was cancelled, and the serving model is unchanged.",
  },
);

export const DeliveryKind = enumOf<stored.DeliveryKind>(
  "DeliveryKind",
  "What a delivery tells the LMS.",
  {
    SUBMITTED: "The work is in, and has no grade yet.",
    GRADE: "A grade.",
    WITHDRAWAL: "The grade is taken back.",
  },
);

export const DeliveryState = enumOf<stored.DeliveryState>(
  "DeliveryState",
  "How far a delivery has come.",
  {
    PENDING: "About to be sent.",
    RETRYING: "It failed for a passing reason, and will be sent again.",
    DELIVERED: "The LMS has it.",
    SUPERSEDED: "A newer delivery took its place.",
    CONFLICT: "A teacher changed the grade in the LMS. An instructor must choose.",
    KEPT_LMS_GRADE: "An instructor chose the LMS's grade.",
    SKIPPED: "There was nothing to send.",
    FAILED: "It stopped, and needs the remedy and a retry.",
  },
);

export const GradeSide = enumOf("GradeSide", "Whose grade to keep in a conflict.", {
  LMS: "Leave the teacher's edit in the gradebook.",
  COMARKER: "Send Comarker's grade over it.",
});

export const SpreadsheetFormat = enumOf(
  "SpreadsheetFormat",
  "The format of an export.",
  { csv: "Comma-separated UTF-8.", xlsx: "An Excel workbook." },
  shouted,
);

export const PinLoss = enumOf<stored.PinLoss>("PinLoss", "Why a pinned model had to go.", {
  EDITED: "The question became a new one, or got another kind, language, scale or rubric.",
  TEXT_REMOVED: "Its file held an answer that was removed or erased, and was deleted.",
  JUDGE_CHANGED: "The judge that it was calibrated on was replaced or turned off.",
  READER_ADDED: "It was fitted without the reader, which is now there.",
});

export const EventType = enumOf<stored.EventType>("EventType", "What an event of the feed tells.", {
  GRADE_RELEASED: "A submission that had no grade has one. Restoring a grade counts too.",
  GRADE_CHANGED: "A new grade replaced a submission's. Its points may be the same.",
  GRADE_WITHDRAWN: "A submission no longer has a grade.",
  COUNTED_ATTEMPT_CHANGED: "Another of a student's attempts counts, though no grade moved.",
  APPEAL_OPENED: "A student asked for a person to look again.",
  APPEAL_RESOLVED: "The appeal has had its answer.",
  APPEAL_REOPENED: "The mark that answered it was undone.",
  MODEL_CREATED: "A question has a new model, from a training run, a refit or a copy.",
  ASSIGNMENT_DELETED: "An assignment is gone, with any work, grades and earlier events.",
});

export const WebhookState = enumOf("WebhookState", "Whether a webhook's events get through.", {
  ACTIVE: "No call has failed since the last that succeeded.",
  RETRYING: "A call failed. Later events wait until it succeeds.",
  STOPPED: "It answered 410, or failed for about three days. `resumeWebhook` starts it again.",
});

export const ItemKind = enumOf("ItemKind", "What an item of a rubric is.", {
  POINT: "A key point, which is met or not.",
  DEDUCTION: "A fault that costs marks, which is there or not.",
  CRITERION: "A criterion, with a scale of its own.",
});

export const AnnotationKind = enumOf<Annotation["kind"]>(
  "AnnotationKind",
  "What an annotation is.",
  {
    EVIDENCE: "The passage that shows an item. It needs `itemId` and `passage`.",
    COMMENT: "Words about an item or a passage. It needs `text`.",
    WRITING_NOTE:
      "A note on spelling or grammar that the marker kept. It needs `passage` and `text`.",
  },
);

export const Author = enumOf<Feedback["author"]>("Author", "Who gave a score and its reasons.", {
  MODEL: "A model.",
  ASSISTANT: "A teaching assistant.",
  INSTRUCTOR: "An instructor.",
});

export const AnswerSortKey = enumOf<AnswerSort["by"]>(
  "AnswerSortKey",
  "What answers are sorted by.",
  {
    TIME: "When the score was given.",
    SCORE: "The score.",
    ITEM: "The verdict on one rubric item.",
    MARKER: "The marker's name.",
    SECTION: "The name of the student's section.",
    FLAG: "The flags.",
  },
);
