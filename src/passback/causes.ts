import type { LmsErrorCode } from "../../lti/lms-error.js";
import { COURSEWORK_CAUSES, type CourseworkCause } from "./coursework-causes.js";

export type Cause =
  | LmsErrorCode
  | CourseworkCause
  | "COLUMN_PENDING"
  | "EDITED_IN_LMS"
  | "EMPTIED_IN_LMS"
  | "GRADE_KEPT"
  | "GRADEBOOK_UNREADABLE"
  | "INTERNAL_ERROR"
  | "LATE_ATTEMPT"
  | "NO_COLUMN"
  | "NOT_ENROLLED"
  | "NOTHING_TO_GRADE"
  | "PREVIEW"
  | "SENT_UNCHECKED"
  | "SENT_WITHOUT_ATTEMPT"
  | "SERVICES_OFF";

const DOCTOR = 'Whoever runs Comarker can learn more from "comarker doctor".';
const IF_IT_LASTS = `This often passes by itself. If it lasts, tell your LMS administrator. ${DOCTOR}`;
const ALLOW_READING =
  "Your LMS administrator can let Comarker read results, and it then checks for itself.";
const NOTHING = "Nothing needs doing.";

/** For each cause: what happened, and what the person who reads it can do. */
const CAUSES: Record<Cause, [message: string, remedy: string]> = {
  ...COURSEWORK_CAUSES,
  ADDRESS_REFUSED: [
    "The LMS is at a private address, or does not use HTTPS.",
    "Whoever runs Comarker must add its host to COMARKER_PRIVATE_LMS_HOSTS.",
  ],
  ATTEMPTS_EXHAUSTED: [
    "The LMS allows this student no more attempts.",
    "Retry to send the grade without a new attempt, and give the assignment the same attempt limit in both places.",
  ],
  BAD_REPLY: ["The LMS's answer could not be understood.", IF_IT_LASTS],
  COLUMN_PENDING: ["The gradebook column is being made.", NOTHING],
  COURSE_ENDED: ["The course has ended in the LMS.", "Reopen the course there, then retry."],
  EDITED_IN_LMS: [
    "Someone gave this student another grade in the LMS.",
    "Keep the LMS's grade, or send Comarker's over it.",
  ],
  EMPTIED_IN_LMS: [
    "Someone removed this student's grade in the LMS, or excused the student.",
    "Leave it so, or send Comarker's grade, which ends an excusal.",
  ],
  GRADE_KEPT: ["The gradebook may hold a grade, which reporting new work would disturb.", NOTHING],
  GRADE_LOCKED: [
    "The LMS keeps failing on this grade, as it does when the grade or its column is locked.",
    "Unlock it in the gradebook, then retry.",
  ],
  GRADEBOOK_UNREADABLE: [
    "This would replace a grade, and the LMS does not let Comarker see whether someone has changed that grade.",
    `Look at it in the LMS. Then keep it, or replace it. ${ALLOW_READING}`,
  ],
  INTERNAL_ERROR: [
    "Comarker failed while sending the grade.",
    `The server's log has the error. ${DOCTOR}`,
  ],
  KEYS_UNREACHABLE: [
    "The LMS could not fetch Comarker's public keys.",
    "The LMS's server must be able to reach Comarker's /lti/keys. Moodle blocks private addresses " +
      "and unusual ports: see its settings curlsecurityblockedhosts and curlsecurityallowedport. " +
      'Or give the LMS the key that "comarker platform pem" prints.',
  ],
  LATE_ATTEMPT: [
    "This attempt is late, and the LMS would penalise an earlier attempt's grade for it.",
    "It is reported if it becomes the attempt that counts.",
  ],
  LMS_ERROR: ["The LMS answered with an error of its own.", IF_IT_LASTS],
  NO_COLUMN: [
    "This activity has no gradebook column, and Comarker is not allowed to make one.",
    "Let the activity accept grades in its LMS settings, then open it again.",
  ],
  NOT_AUTHORIZED: [
    "The LMS does not allow Comarker to do this.",
    `Ask your LMS administrator whether the tool and its services are switched on, then retry. ${DOCTOR}`,
  ],
  NOT_ENROLLED: [
    "This person is no longer a student of the course.",
    "The grade is sent if they come back.",
  ],
  NOT_FOUND: [
    "The LMS cannot find the gradebook column. Either the course has ended, or the column was deleted.",
    "If the course has ended, reopen it and retry. Otherwise give the activity a grade again in the LMS and open it once, or retry to have a new column made. A new column gets every grade.",
  ],
  NOT_GRADABLE: [
    "The LMS keeps no grades for this person: they have left the course, or are not a student in it.",
    "If they should have a grade, enrol them as a student, then retry.",
  ],
  NOTHING_TO_GRADE: ["The assignment is worth no points.", NOTHING],
  OVERRIDDEN_IN_LMS: [
    "The LMS goes on showing a teacher's override, whatever is sent.",
    "Keep the LMS's grade, or clear \"Overridden\" for this student in the gradebook and send Comarker's again.",
  ],
  PREVIEW: [
    "This was a test student or a teacher's preview, which the LMS does not grade.",
    NOTHING,
  ],
  REFUSED: [
    "The LMS refused the request.",
    "Check that the assignment can be graded there, for example that its grading period is open, then retry. The server's log has the LMS's words.",
  ],
  SENT_UNCHECKED: [
    "The LMS took this, but does not let Comarker read the gradebook. A grade that was already there may still stand.",
    ALLOW_READING,
  ],
  SENT_WITHOUT_ATTEMPT: [
    "The LMS allows this student no more attempts, so this went without a new one. The LMS judges lateness by the last attempt that it took.",
    "Check any late penalty there, and give the assignment the same attempt limit in both places.",
  ],
  SERVICES_OFF: [
    "The LMS does not let Comarker send grades for this activity.",
    "Ask your LMS administrator to switch on the tool's grade services (in Moodle, \"IMS LTI " +
      'Assignment and Grade Services" under "Manage tools"; in Canvas, "LTI Advantage Services" on ' +
      "the developer key). Then open the activity again, and the waiting grades are sent.",
  ],
  STALE_TIMESTAMP: [
    "The LMS refused the grade's time, so its clock and Comarker's disagree.",
    IF_IT_LASTS,
  ],
  THROTTLED: ["The LMS asked Comarker to slow down.", NOTHING],
  TIMEOUT: ["The LMS did not answer in time.", IF_IT_LASTS],
  TOKEN_REFUSED: [
    "The LMS refused to give Comarker an access token.",
    "The LMS administrator must check that the tool is switched on and that the LMS can reach its " +
      "keys. The client id, token URL, token audience and scopes must match exactly: " +
      '"comarker platform update" changes them.',
  ],
  UNPUBLISHED: ["The assignment is unpublished in the LMS.", "Publish it there, then retry."],
  UNREACHABLE: ["The connection to the LMS failed.", IF_IT_LASTS],
};

export function describeCause(cause: string): { message: string; remedy: string } {
  // During an upgrade, a newer worker may store a cause that this process does not know.
  const [message, remedy] =
    CAUSES[Object.hasOwn(CAUSES, cause) ? (cause as Cause) : "INTERNAL_ERROR"];
  return { message, remedy };
}
