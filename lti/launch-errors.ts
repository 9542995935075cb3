const AGAIN = "Go back to the course and open the activity again.";
const REPORT = "Send this page to your LMS administrator.";
const CHECK = `${REPORT} Whoever runs Comarker can check the registration with "comarker doctor".`;

/** For each refusal: what happened, and what the person can do. */
const REFUSALS = {
  INVALID_LOGIN: [
    "This is not a complete LTI login.",
    "Open Comarker from an activity in your course.",
  ],
  UNKNOWN_PLATFORM: [
    "This LMS is not registered with Comarker.",
    `${REPORT} They need a link from "comarker platform invite".`,
  ],
  AMBIGUOUS_PLATFORM: [
    "Several registrations share this LMS's issuer, and the login did not say which it is for.",
    `${REPORT} The LMS must send its client id.`,
  ],
  PLATFORM_DISABLED: [
    "Comarker has been switched off for this LMS.",
    `${REPORT} "comarker platform enable" switches it on again.`,
  ],
  LMS_REFUSED_LOGIN: ["The LMS did not confirm who you are.", `Sign in to the LMS. ${AGAIN}`],
  INVALID_STATE: ["This launch was used already, took too long, or did not begin here.", AGAIN],
  BROWSER_MISMATCH: [
    "This browser cannot show that it began the launch. It may be blocking cookies.",
    `Allow cookies for this site, or have the activity open in a new window. ${AGAIN}`,
  ],
  INVALID_NONCE: ["This launch was used already, or belongs to another login.", AGAIN],
  INVALID_TOKEN: ["The LMS's message is not a signed LTI 1.3 launch.", CHECK],
  MISSING_KEY_ID: ["The LMS did not say which key signed the launch.", CHECK],
  UNKNOWN_KEY: ["The launch was signed with a key that the LMS does not publish.", CHECK],
  KEYS_UNAVAILABLE: ["Comarker could not fetch the LMS's keys.", `Try again in a minute. ${CHECK}`],
  BAD_SIGNATURE: ["The launch's signature is wrong.", CHECK],
  WRONG_ISSUER: ["The launch comes from another LMS than the login did.", CHECK],
  WRONG_AUDIENCE: ["The launch is meant for another tool.", CHECK],
  TOKEN_EXPIRED: [
    "The launch has expired.",
    `${AGAIN} If this keeps happening, the LMS's clock or Comarker's is wrong.`,
  ],
  CLOCK_SKEW: [
    "The LMS's clock is ahead of Comarker's.",
    `${REPORT} Both servers must keep the right time.`,
  ],
  WRONG_VERSION: ["The launch does not say that it is LTI 1.3.0.", REPORT],
  WRONG_MESSAGE_TYPE: ["Comarker does not handle this kind of LTI message.", REPORT],
  MISSING_DEPLOYMENT: ["The launch names no deployment.", REPORT],
  UNKNOWN_DEPLOYMENT: [
    "This installation of the tool has not been allowed.",
    `${REPORT} "comarker platform deployments" can allow it.`,
  ],
  MISSING_RESOURCE_LINK: ["The launch names no activity.", REPORT],
  MISSING_USER: ["The launch does not say who you are.", `Sign in to the LMS. ${AGAIN}`],
  MISSING_ROLES: ["The launch does not say what role you have.", REPORT],
  INVALID_CLAIMS: ["Part of the launch is missing or malformed.", REPORT],
  NOT_AN_INSTRUCTOR: [
    "Only a course's teachers and the LMS's administrators can add a Comarker activity.",
    "Ask for the teacher's role in this course.",
  ],
  UNKNOWN_SUBMISSION: [
    "That submission is not yours to open, or is no longer stored.",
    "Open the activity from the course to see the work that is there.",
  ],
} as const;

export type LaunchErrorCode = keyof typeof REFUSALS;

/** A refused login or launch. */
export class LaunchError extends Error {
  override readonly name = "LaunchError";
  readonly remedy: string;

  constructor(
    readonly code: LaunchErrorCode,
    /** What was seen, for the administrator. */
    readonly detail?: string,
  ) {
    const [message, remedy] = REFUSALS[code];
    super(message);
    this.remedy = remedy;
  }
}
