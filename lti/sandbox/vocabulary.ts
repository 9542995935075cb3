/** The names that the LTI specifications fix, written out apart from the tool's own copy. */

const SPEC = "https://purl.imsglobal.org/spec";

export const claim = (name: string) => `${SPEC}/lti/claim/${name}`;
export const deepLinkingClaim = (name: string) => `${SPEC}/lti-dl/claim/${name}`;
export const role = (name: string) => `http://purl.imsglobal.org/vocab/lis/v2/${name}`;

export const GRADES_CLAIM = `${SPEC}/lti-ags/claim/endpoint`;
export const ROSTER_CLAIM = `${SPEC}/lti-nrps/claim/namesroleservice`;
export const TOOL_CONFIGURATION = `${SPEC}/lti-tool-configuration` as const;
export const PLATFORM_CONFIGURATION = `${SPEC}/lti-platform-configuration`;

export const SCOPES = {
  lineItems: `${SPEC}/lti-ags/scope/lineitem`,
  readLineItems: `${SPEC}/lti-ags/scope/lineitem.readonly`,
  results: `${SPEC}/lti-ags/scope/result.readonly`,
  score: `${SPEC}/lti-ags/scope/score`,
  roster: `${SPEC}/lti-nrps/scope/contextmembership.readonly`,
};

export const MEDIA_TYPES = {
  lineItem: "application/vnd.ims.lis.v2.lineitem+json",
  lineItems: "application/vnd.ims.lis.v2.lineitemcontainer+json",
  results: "application/vnd.ims.lis.v2.resultcontainer+json",
  score: "application/vnd.ims.lis.v1.score+json",
  roster: "application/vnd.ims.lti-nrps.v2.membershipcontainer+json",
};
