import type { CourseworkErrorCode } from "../../lti/lms-error.js";

export type CourseworkCause =
  | CourseworkErrorCode
  | "FEEDBACK_IN_LMS"
  | "HELD_BY_LMS"
  | "MARKED_IN_LMS"
  | "NO_WORK_IN_LMS"
  | "NOT_IN_GRADEBOOK"
  | "NOT_TAKEN"
  | "WORK_REPLACED";

const THEN_CHECK = 'Then press "Check now".';

/** For an LMS's own assignments and quizzes: what happened, and what the reader can do. */
export const COURSEWORK_CAUSES: Record<CourseworkCause, [message: string, remedy: string]> = {
  ACTIVITY_GONE: [
    "The LMS cannot find this activity.",
    `If it was deleted, nothing can be sent to it. Export the grades instead. If it is only hidden from the account that Comarker uses, show it. ${THEN_CHECK}`,
  ],
  API_KEY_REFUSED: [
    "Canvas refuses Comarker's API key.",
    'Your Canvas administrator must switch the key on, or give its id and secret to "comarker platform connect" again.',
  ],
  API_TOKEN_REFUSED: [
    "Moodle refuses Comarker's token. It has expired or been deleted, or its service is off or lacks a function.",
    'Your Moodle administrator must check that web services and REST are on, make a new token, and give it to "comarker platform connect". Waiting work and grades then go on.',
  ],
  CANNOT_WITHDRAW: [
    "Canvas lets no tool take a quiz question's score away, and Moodle lets none empty a marking guide. The grade is still there.",
    "Give the answer another mark here. Or clear it in Canvas's SpeedGrader, or override it in Moodle's gradebook.",
  ],
  CAPABILITY_MISSING: [
    "The Moodle account that Comarker uses lacks a capability here.",
    `Your Moodle administrator must allow it for that account's role. "Create the token" in the plugin restores them all. ${THEN_CHECK}`,
  ],
  CONSENT_NEEDED: [
    "Comarker needs a teacher's permission to use Canvas, and has none that is valid.",
    'Press "Connect to Canvas" under "Work in this course", and open this activity. Waiting work and grades then go on.',
  ],
  FEEDBACK_IN_LMS: [
    "Someone has written feedback, filled in the rubric or changed a quiz's total in the LMS, which this grade would replace.",
    "Keep what the LMS has, or send Comarker's over it.",
  ],
  HELD_BY_LMS: [
    "The LMS took the mark, and was not yet showing it to the student.",
    "Release or post it there when you are ready.",
  ],
  LOCKED_IN_LMS: [
    "This grade or its column is locked in the gradebook.",
    "Unlock it there, then retry.",
  ],
  MARKED_IN_LMS: ["This was marked in the LMS, and stays there as it is.", "Nothing needs doing."],
  NO_WORK_IN_LMS: [
    "This is not for work that was handed in through the LMS.",
    "Enter it in the LMS yourself.",
  ],
  NOT_CONNECTED: [
    "Comarker is not connected to this LMS's own assignments and quizzes.",
    'Whoever runs Comarker can connect it with "comarker platform connect".',
  ],
  NOT_IN_GRADEBOOK: [
    "The LMS took the mark, but its gradebook shows something else: a later attempt, an override or a locked grade.",
    "Check the student's cell there.",
  ],
  NOT_MARKABLE: [
    "The activity's settings in the LMS have changed, and no longer let a tool grade it.",
    `It must be published and graded in points, with no negative level in its rubric. ${THEN_CHECK}`,
  ],
  NOT_TAKEN: [
    "The LMS reported no error, and did not keep the mark.",
    "Check that the grade can be changed there, then retry.",
  ],
  PLUGIN_MISSING: [
    "Marking a Moodle quiz needs Comarker's plugin, which the token does not reach.",
    'Your Moodle administrator must install it, and give its token to "comarker platform connect".',
  ],
  RUBRIC_MISMATCH: [
    "Moodle works the grade out from its rubric or marking guide alone, and this mark does not fit that.",
    'Mark each criterion, with no adjustment or deduction. If the rubric differs on the two sides, press "Take the LMS\'s version".',
  ],
  SCOPE_MISSING: [
    "Comarker's API key in Canvas lacks a scope, or does not allow include parameters.",
    'Your Canvas administrator must correct the key. Then press "Connect to Canvas" again.',
  ],
  STUDENTS_UNKNOWN: [
    "Canvas's roster does not say who some of the students are.",
    `Your Canvas administrator must let Comarker's LTI key retrieve user data, and give it the custom field canvas_user_id=$Canvas.user.id. ${THEN_CHECK}`,
  ],
  TEACHER_REFUSED: [
    "Canvas does not let the teacher who connected this activity do that.",
    "Check that the student is enrolled and that the grading period is open. If that teacher has left, another who may grade the whole class need only open the activity here.",
  ],
  WORK_REPLACED: [
    "The student has since changed this work or taken it back, so its mark was not sent.",
    "Mark the new work when it comes in.",
  ],
};
