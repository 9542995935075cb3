import type { LmsErrorCode } from "../lms-error.js";
import { TOOL_DESCRIPTION, TOOL_NAME, toolUrls } from "../tool.js";
import {
  CUSTOM_PARAMETERS,
  GROUP_PARAMETERS,
  parameterLines,
  WANTED_SCOPES,
} from "../vocabulary.js";
import type { Dialect } from "./dialect.js";
import { standard } from "./standard.js";

const EXTENSION = "https://canvas.instructure.com/lti";
const PLACEMENTS = ["assignment_selection", "link_selection"];
/** Canvas holds back 50 units for each call under way, from a budget of about 700. */
const LOW_BUDGET = 150;

/** Canvas tells its refusals apart only by their wording. */
const REFUSALS: [RegExp, LmsErrorCode][] = [
  [/rate limit exceeded/i, "THROTTLED"],
  [/number of allowed attempts/i, "ATTEMPTS_EXHAUSTED"],
  [/not a student|user not found/i, "NOT_GRADABLE"],
  [/unpublished/i, "UNPUBLISHED"],
  [/course has concluded/i, "COURSE_ENDED"],
  [/before last updated timestamp|submitted_at .* in the future/i, "STALE_TIMESTAMP"],
];

const privacyLevel = (anonymous: boolean) => (anonymous ? "anonymous" : "name_only");

/** Canvas, from its documentation and source. */
export const canvas: Dialect = {
  ...standard,
  // The budget allows about twelve calls at once for a client id. Rosters need some of them.
  concurrency: 8,
  countsAttempts: true,
  appendsComments: true,
  listsEmptiedCells: true,
  keepsOverrides: false,
  sendsSiteRolesEverywhere: true,
  listsGroups: true,
  sendsDueDates: true,
  deploysPerCourse: true,
  // Only a link that belongs to an assignment may have columns, and that one has its own already.
  canTieColumnToAnyLink: false,
  // A label or a maximum that is sent also rewrites the assignment (line_items_controller.rb).
  updatesColumnsInPart: true,
  activationSteps:
    'Confirm the settings that Canvas shows next, switch the key on under "Developer Keys", and ' +
    'add the app by its client id under the account\'s "Settings", "Apps".',
  servicesRemedy:
    "Ask the Canvas administrator to edit Comarker's developer key and, under \"LTI Advantage " +
    'Services", allow it to manage line items, view and create results, and retrieve user data. ' +
    "Then open the assignment again.",
  groupsRemedy:
    "Until it does, an assistant whom Canvas limits to a section may see the whole class. Ask the " +
    'Canvas administrator to edit Comarker\'s developer key and add these lines to "Custom Fields". ' +
    `Then open the assignment again.\n${parameterLines(GROUP_PARAMETERS.canvas)}`,
  excusalSteps: 'To have Canvas show "Excused", type EX in their cell of the gradebook.',
  gradingCaution:
    'In Canvas, do not set "Display Grade as" to Complete/Incomplete. Canvas would give full ' +
    "credit for any score above zero, and Comarker cannot see that setting.",

  endpoints(site) {
    // Instructure's own sites share one issuer and sign-in host for each environment.
    const hosted = /(\.beta|\.test)?\.instructure\.com$/.exec(new URL(site).hostname);
    const environment = hosted?.[1] ?? "";
    const signIn = hosted ? `https://sso${environment}.canvaslms.com` : site;
    return {
      issuer: `https://canvas${environment}.instructure.com`,
      authorizationUrl: `${signIn}/api/lti/authorize_redirect`,
      // A token from the school's own host is refused under any other name that the school has.
      tokenUrl: `${signIn}/login/oauth2/token`,
      keysUrl: `${signIn}/api/lti/security/jwks`,
    };
  },

  toolConfiguration: ({ launchUrl, anonymous }) => ({
    [`${EXTENSION}/privacy_level`]: privacyLevel(anonymous),
    messages: [
      {
        type: "LtiDeepLinkingRequest",
        label: TOOL_NAME,
        target_link_uri: launchUrl,
        placements: PLACEMENTS.map((placement) => `${EXTENSION}/${placement}`),
      },
    ],
  }),

  scoreExtension: ({ progress, isNewAttempt, keepsGrade, reviewUrl, submittedAt, hasWork }) => ({
    [`${EXTENSION}/submission`]: {
      new_submission: isNewAttempt,
      preserve_score: progress === "submitted",
      prioritize_non_tool_grade: keepsGrade,
      ...(hasWork && {
        submission_type: "basic_lti_launch",
        submission_data: reviewUrl,
        // Older versions read only this one.
        submitted_at: submittedAt,
      }),
    },
  }),

  meaningOf: ({ status, text }) =>
    status < 500 ? REFUSALS.find(([wording]) => wording.test(text))?.[1] : undefined,

  isBudgetLow: ({ headers }) => Number(headers["x-rate-limit-remaining"]) < LOW_BUDGET,
};

/**
 * Why Canvas may refuse to give its configuration. It builds that URL on its issuer, so a site that
 * has kept the default one sends us to Instructure, which does not know the site's token.
 */
export function configurationAdvice(configurationUrl: string): string | undefined {
  const { host, pathname } = new URL(configurationUrl);
  if (!pathname.endsWith("/api/lti/security/openid-configuration")) return undefined;
  return (
    `If you host Canvas yourself, and not at ${host}, it has kept another site's issuer. Set ` +
    "lti_iss in config/security.yml to its own URL, or register it with the output of " +
    '"comarker platform canvas-json".'
  );
}

/** What an administrator pastes into a new LTI developer key. */
export function developerKeyConfiguration(publicUrl: string, anonymous: boolean): object {
  const { loginUrl, launchUrl, keysUrl } = toolUrls(publicUrl);
  const placements = PLACEMENTS.map((placement) => ({
    placement,
    message_type: "LtiDeepLinkingRequest",
    target_link_uri: launchUrl,
    selection_width: 900,
    selection_height: 700,
  }));
  return {
    title: TOOL_NAME,
    description: TOOL_DESCRIPTION,
    oidc_initiation_url: loginUrl,
    target_link_uri: launchUrl,
    public_jwk_url: keysUrl,
    scopes: WANTED_SCOPES,
    custom_fields: CUSTOM_PARAMETERS,
    extensions: [
      {
        platform: "canvas.instructure.com",
        domain: new URL(publicUrl).host,
        privacy_level: privacyLevel(anonymous),
        settings: { text: TOOL_NAME, placements },
      },
    ],
  };
}
