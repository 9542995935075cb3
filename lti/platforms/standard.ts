import type { Dialect } from "./dialect.js";

/** An LMS of which we know only that it follows the specifications. */
export const standard: Dialect = {
  concurrency: 4,
  countsAttempts: false,
  appendsComments: false,
  listsEmptiedCells: false,
  keepsOverrides: false,
  promotesAdministrators: false,
  sendsSiteRolesEverywhere: false,
  listsTeachersAsLearners: false,
  listsGroups: false,
  sendsDueDates: false,
  deploysPerCourse: false,
  grantsTokensAtOnce: false,
  canTieColumnToAnyLink: true,
  updatesColumnsInPart: false,
  activationSteps: "Enable Comarker in the LMS's list of external tools.",
  servicesRemedy:
    "Ask the LMS administrator to allow Comarker the Assignment and Grade Services and the " +
    "Names and Role Provisioning Services, then open the activity again.",
  groupsRemedy:
    "Comarker reads them only from Moodle and Canvas. You can still allocate by question.",
  excusalSteps: "Excuse them in the LMS's gradebook too, so that it does not count as a zero.",
  endpoints: () => undefined,
  columnMaximum: (points) => points,
  toolConfiguration: () => ({}),
  scoreExtension: () => ({}),
  meaningOf: () => undefined,
  isBudgetLow: () => false,
};
