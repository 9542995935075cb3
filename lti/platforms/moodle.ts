import { GROUP_PARAMETERS, parameterLines } from "../vocabulary.js";
import type { Dialect } from "./dialect.js";
import { standard } from "./standard.js";

/** Moodle's mod/lti, as of 5.1. */
export const moodle: Dialect = {
  ...standard,
  concurrency: 8,
  keepsOverrides: true,
  listsEmptiedCells: true,
  promotesAdministrators: true,
  // A launch tests mod/lti:manage, and the roster a capability that non-editing teachers lack.
  listsTeachersAsLearners: true,
  grantsTokensAtOnce: true,
  activationSteps:
    'Under "Manage tools", activate Comarker. Then edit it, and set "Tool configuration usage" ' +
    'to "Show in activity chooser and as a preconfigured tool".',
  servicesRemedy:
    'Ask the Moodle administrator to edit Comarker under "Manage tools" and, under "Services", ' +
    'set "IMS LTI Assignment and Grade Services" to "Use this service for grade sync and column ' +
    'management" and switch on "IMS LTI Names and Role Provisioning". Then open the activity again.',
  groupsRemedy:
    'Ask the Moodle administrator to edit Comarker under "Manage tools" and add this line to ' +
    `"Custom parameters". Then open the activity again.\n${parameterLines(GROUP_PARAMETERS.moodle)}`,
  excusalSteps:
    "Moodle leaves an empty grade out of the total, unless its category has " +
    '"Exclude empty grades" off. In that case, edit the grade in the gradebook and tick "Excluded".',

  endpoints: (site) => ({
    issuer: site,
    authorizationUrl: `${site}/mod/lti/auth.php`,
    tokenUrl: `${site}/mod/lti/token.php`,
    keysUrl: `${site}/mod/lti/certs.php`,
  }),

  // The activity's form takes only a whole number from 1 to 100. Scores are scaled to the column.
  columnMaximum: (points) =>
    Number.isInteger(points) && points >= 1 && points <= 100 ? points : 100,

  meaningOf({ status, text }, purpose) {
    // token.php crashes when Moodle could not fetch our keys, and its error page names the function.
    if (purpose === "token") return text.includes("fix_jwks_alg") ? "KEYS_UNREACHABLE" : undefined;
    // scores.php answers its own refusals with an empty list, and keeps the reason out of the body.
    if (purpose !== "score" || text.trim() !== "[]") return undefined;
    // Our scores are well formed, which leaves one cause for a 400: the user has no grades.
    if (status === 400) return "NOT_GRADABLE";
    return status === 500 ? "GRADE_LOCKED" : undefined;
  },
};
